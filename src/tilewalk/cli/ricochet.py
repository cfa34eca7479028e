"""tilewalk ricochet and check."""

import re
import sys
from contextlib import closing
from dataclasses import replace

from tilewalk.cli.input import Parser, integer, standard_input
from tilewalk.cli.output import Bar, csv_lines, deliver, json_line, wants_picture
from tilewalk.errors import InputError, RouteError, TilewalkError, located
from tilewalk.inputs import quoted, read_small_file
from tilewalk.ricochet import Room, Route, Solution
from tilewalk.ricochet.puzzle import FORBIDDABLE, VISITS

BROKEN, UNPROVED = 1, 3


def ricochet(parser: Parser) -> int:
    """
    tilewalk ricochet 4x4 --svg route.svg
    tilewalk ricochet 4x4 --visit at-least-once --format json
    tilewalk ricochet 4x3 --entrance bottom:1 --exit top:2 --forbid joints --all
    """
    parser.add_argument("size", nargs="+", metavar="WxH", help="the room's width and height")
    _add_rules(parser)
    parser.add_argument("--all", action="store_true", help="list every best route")
    meaning = "then print the best so far, unproved"
    parser.add_argument("--time-limit", type=float, metavar="SECONDS", help=meaning)
    parser.add_output(("csv",), has_text_picture=False)
    parser.add_threads()
    options = parser.parse("WxH")
    room = Room(*_size(" ".join(options.size)), options.entrance, options.exit)
    is_drawn = wants_picture(options)
    text_of = {"text": _text, "json": _json, "csv": _csv}[options.format]
    latest: Solution | None = None

    def progress(so_far: Solution) -> None:
        nonlocal latest
        latest = so_far
        found = "no route yet" if so_far.route is None else f"best so far {so_far.bounces}"
        bounds = f"at least {so_far.lower_bound} bounces, {found}"
        bar.show("listing them" if so_far.proved else bounds)

    try:
        with closing(Bar("{desc}: {elapsed}")) as bar:
            best = room.solve(
                options.visit,
                forbid=options.forbid or (),
                all=options.all,
                time_limit=options.time_limit,
                progress=progress,
                threads=options.threads,
            )
    except KeyboardInterrupt:
        if latest:
            reason = None if latest.proved else "interrupted"
            sys.stdout.write(text_of(replace(latest, reason=reason), options.all))
        raise
    sys.stdout.write(text_of(best, options.all))
    if is_drawn:
        deliver(options, best)
    return 0 if best.proved and not (options.all and best.routes is None) else UNPROVED


def check(parser: Parser) -> int:
    """
    tilewalk ricochet 4x4 --format json | tilewalk check
    tilewalk check route.json --visit at-least-once
    """
    meaning = "a route as JSON (default: standard input); the options override its keys"
    parser.add_argument("file", nargs="?", default="-", metavar="FILE", help=meaning)
    _add_rules(parser)
    parser.set_defaults(visit=None)
    parser.add_output(())
    own = parser.parse("[FILE]")
    from_input, is_drawn = own.file == "-", wants_picture(own, own.file)
    try:
        data = read_small_file(standard_input() if from_input else own.file)
        route = Route.from_json(
            data, entrance=own.entrance, exit=own.exit, visit=own.visit, forbid=own.forbid
        )
    except TilewalkError as error:
        raise located("standard input" if from_input else own.file, error) from None
    verdict: dict[str, object]
    try:
        verdict = {"valid": True, "bounces": route.check()}
    except RouteError as error:
        verdict = {"valid": False, "error": str(error), "chord": error.chord, "tile": error.tile}
    plain = verdict["bounces"] if verdict["valid"] else f"invalid: {verdict['error']}"
    sys.stdout.write(json_line(verdict) if own.format == "json" else f"{plain}\n")
    if is_drawn:
        deliver(own, route)
    return 0 if verdict["valid"] else BROKEN


def _add_rules(parser: Parser) -> None:
    parser.add_choice("--visit", VISITS, "how often the route passes each tile")
    door = "a wall (left, right, bottom, top) and a tile along it, from 0 at the bottom left"
    parser.add_argument("--entrance", metavar="WALL:TILE", help=f"{door} (default: top of left)")
    parser.add_argument("--exit", metavar="WALL:TILE", help="the same (default: right:0)")
    meaning = f"any of {', '.join(FORBIDDABLE)}, with commas between; or nothing"
    parser.add_argument(
        "--forbid", action="extend", type=lambda text: text.split(","), metavar="WHAT", help=meaning
    )


def _size(text: str) -> tuple[int, int]:
    parts = re.split("[xX\N{MULTIPLICATION SIGN}\N{FULLWIDTH LATIN SMALL LETTER X}]", text)
    if len(parts) != 2:
        raise InputError(f"a room must be WIDTHxHEIGHT, such as 4x4, not {quoted(text.strip())}")
    return integer(parts[0], "the width"), integer(parts[1], "the height")


def _text(best: Solution, want_all: bool) -> str:
    from tilewalk.drawing.routes import routes_picture

    heading = best.verdict() + (f": {best.reason}" if best.reason else "")
    if not best.proved:
        heading += f"; any route needs at least {best.lower_bound} bounces"
    elif want_all and best.routes is None:
        heading += "; the list of all was not finished"
    drawn = [
        " -> ".join(f"({x}, {y})" for x, y in route.points) + f"\n{routes_picture([route])}"
        for route in filter(None, best.routes or [best.route])
    ]
    return ("\n\n" if best.routes else "\n").join([heading, *drawn]) + "\n"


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
    facts = _facts(best) | {"points": best.route and best.route.points, "reason": best.reason}
    if want_all:
        facts["routes"] = None if best.routes is None else [route.points for route in best.routes]
    return json_line(facts)


def _csv(best: Solution, want_all: bool) -> str:
    """A row for each route."""
    facts = _facts(best) | {"forbid": " ".join(best.forbid), "proved": str(best.proved).lower()}
    routes = [route.points if route else () for route in best.routes or [best.route]]
    rows = ([*facts.values(), " ".join(f"({x} {y})" for x, y in points)] for points in routes)
    return csv_lines([[*facts, "points"], *rows])
