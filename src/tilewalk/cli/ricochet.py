"""tilewalk ricochet"""

import json
import re
from argparse import Namespace

from tilewalk.cli.numbers import integer
from tilewalk.cli.parser import Parser
from tilewalk.cli.pictures import deliver, wants_picture
from tilewalk.cli.progress import Bar
from tilewalk.drawing import draw
from tilewalk.errors import InputError
from tilewalk.inputs import shown
from tilewalk.ricochet import Room, Route, Solution
from tilewalk.ricochet.puzzle import FORBIDDABLE, VISITS

EXAMPLES = """
tilewalk ricochet 4x4 --svg route.svg
tilewalk ricochet 4x4 --visit at-least-once --format json
tilewalk ricochet 4x3 --entrance bottom:1 --exit top:2 --forbid joints --all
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
        help=f"any of {', '.join(FORBIDDABLE)}, with commas between; or nothing",
    )


def add_arguments(parser: Parser) -> None:
    parser.add_argument("size", metavar="WxH", help="the room's width and height, such as 4x4")
    add_rules(parser)
    parser.add_argument("--all", action="store_true", help="list every best route")
    parser.add_argument(
        "--time-limit", type=float, metavar="SECONDS", help="then print the best so far, unproved"
    )
    parser.add_format()
    parser.add_svg()
    parser.add_threads()


def run(options: Namespace) -> int:
    room = Room(*_size(options.size), options.entrance, options.exit)
    show = {"text": _text, "json": _json, "csv": _csv}[options.format]
    is_drawn = wants_picture(options)
    latest: Solution | None = None

    def progress(so_far: Solution) -> None:
        nonlocal latest
        latest = so_far
        best = "no route yet" if so_far.route is None else f"best so far {so_far.bounces}"
        bar.show(
            "listing them" if so_far.proved else f"at least {so_far.lower_bound} bounces, {best}"
        )

    try:
        with Bar("{desc}: {elapsed}") as bar:
            rules = {
                name: getattr(options, name) for name in ("forbid", "all", "time_limit", "threads")
            }
            best = room.solve(options.visit, progress=progress, **rules)
    except KeyboardInterrupt:
        if latest:
            print(
                show(latest._replace(reason=None if latest.proved else "interrupted"), options.all)
            )
        raise
    print(show(best, options.all))
    if is_drawn:
        deliver(options, best)
    return 0 if best.proved and not (options.all and best.routes is None) else UNPROVED


def _size(text: str) -> tuple[int, int]:
    parts = re.split("[xX\N{MULTIPLICATION SIGN}\N{FULLWIDTH LATIN SMALL LETTER X}]", text)
    if len(parts) != 2:
        raise InputError(f"a room must be WIDTHxHEIGHT, such as 4x4, not {shown(text.strip())}")
    return integer(parts[0], "the width"), integer(parts[1], "the height")


def _text(best: Solution, want_all: bool) -> str:
    heading = best.verdict() + (f": {best.reason}" if best.reason else "")
    if not best.proved:
        heading += f"; any route needs at least {best.lower_bound} bounces"
    elif want_all and best.routes is None:
        heading += "; the list of all was not finished"
    if best.routes:
        return "\n\n".join([heading, *map(_route, best.routes)])
    return f"{heading}\n{_route(best.route)}" if best.route else heading


def _route(route: Route) -> str:
    return " -> ".join(f"({x}, {y})" for x, y in route.points) + "\n" + str(draw(route))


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


def _json(best: Solution, want_all: bool) -> str:
    def points(route: Route) -> list[list[str]]:
        return [[str(x), str(y)] for x, y in route.points]

    facts = _facts(best) | {"points": best.route and points(best.route), "reason": best.reason}
    if want_all:
        facts["routes"] = None if best.routes is None else list(map(points, best.routes))
    return json.dumps(facts)


def _csv(best: Solution, want_all: bool) -> str:
    """A row for each route. No field can hold a comma or a quote."""
    facts = _facts(best) | {"forbid": " ".join(best.forbid)}
    fields = ",".join("" if value is None else str(value).lower() for value in facts.values())
    routes = [route.points if route else () for route in best.routes or [best.route]]
    rows = (f"{fields},{' '.join(f'({x} {y})' for x, y in points)}" for points in routes)
    return "\n".join([f"{','.join(facts)},points", *rows])
