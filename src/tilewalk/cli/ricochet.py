"""tilewalk ricochet"""

import json
import re
from argparse import Namespace

from tilewalk.cli.numbers import integer
from tilewalk.cli.parser import Parser
from tilewalk.drawing.route_text import route_text
from tilewalk.errors import InputError
from tilewalk.inputs import shown
from tilewalk.ricochet import Room, Route, Solution
from tilewalk.ricochet.puzzle import FORBIDDABLE, VISITS

EXAMPLES = """
tilewalk ricochet 4x4
tilewalk ricochet 4x4 --visit at-least-once --format json
"""
UNPROVED = 3


def add_rules(parser: Parser) -> None:
    parser.add_choice("--visit", VISITS, "how often the route passes each tile")
    door = "a wall (left, right, bottom, top) and a tile along it, from 0 at the bottom left"
    parser.add_argument("--entrance", metavar="WALL:TILE", help=f"{door} (default: top of left)")
    parser.add_argument("--exit", metavar="WALL:TILE", help="the same (default: right:0)")
    parser.add_argument(
        "--forbid",
        action="extend",
        type=lambda text: text.split(","),
        default=[],
        metavar="WHAT",
        help=f"any of {', '.join(FORBIDDABLE)}, with commas between",
    )


def add_arguments(parser: Parser) -> None:
    parser.add_argument("size", metavar="WxH", help="the room's width and height, such as 4x4")
    add_rules(parser)
    parser.add_format()
    parser.add_threads()


def run(options: Namespace) -> int:
    room = Room(*_size(options.size), options.entrance, options.exit)
    best = room.solve(options.visit, forbid=options.forbid, threads=options.threads)
    print({"text": _text, "json": _json, "csv": _csv}[options.format](best))
    return 0 if best.proved else UNPROVED


def _size(text: str) -> tuple[int, int]:
    parts = re.split("[xX\N{MULTIPLICATION SIGN}\N{FULLWIDTH LATIN SMALL LETTER X}]", text)
    if len(parts) != 2:
        raise InputError(f"a room must be WIDTHxHEIGHT, such as 4x4, not {shown(text.strip())}")
    return integer(parts[0], "the width"), integer(parts[1], "the height")


def bounces(count: int) -> str:
    return f"{count} bounce{'s' * (count != 1)}"


def _text(best: Solution) -> str:
    if best.route is None:
        return f"no route exists (proved){f': {best.reason}' if best.reason else ''}"
    return f"{bounces(best.route.bounces)} (proved least)\n{_route(best.route)}"


def _route(route: Route) -> str:
    return " -> ".join(f"({x}, {y})" for x, y in route.points) + "\n" + route_text(route)


def _facts(best: Solution) -> dict[str, object]:
    return {
        "width": best.room.width,
        "height": best.room.height,
        "visit": best.visit,
        "entrance": best.room.entrance,
        "exit": best.room.exit,
        "forbid": best.forbid,
        "bounces": best.bounces,
        "lower_bound": best.lower_bound,
        "proved": best.proved,
    }


def _json(best: Solution) -> str:
    points = best.route and [[str(x), str(y)] for x, y in best.route.points]
    return json.dumps(_facts(best) | {"points": points, "reason": best.reason})


def _csv(best: Solution) -> str:
    """No field can hold a comma or a quote."""
    points = best.route and " ".join(f"({x} {y})" for x, y in best.route.points)
    facts = _facts(best) | {"forbid": " ".join(best.forbid), "points": points}
    fields = ("" if value is None else str(value).lower() for value in facts.values())
    return f"{','.join(facts)}\n{','.join(fields)}"
