"""tilewalk check"""

import json
from argparse import Namespace

from tilewalk.cli.numbers import standard_input
from tilewalk.cli.parser import Parser
from tilewalk.cli.pictures import deliver, wants_picture
from tilewalk.cli.ricochet import add_rules
from tilewalk.errors import RouteError, TilewalkError
from tilewalk.inputs import read_text
from tilewalk.ricochet import Route

EXAMPLES = """
tilewalk ricochet 4x4 --format json | tilewalk check
tilewalk check route.json --visit at-least-once
"""
BROKEN = 1


def add_arguments(parser: Parser) -> None:
    meaning = "a route as JSON (default: standard input); the options override its keys"
    parser.add_argument("file", nargs="?", default="-", metavar="FILE", help=meaning)
    add_rules(parser)
    parser.set_defaults(visit=None)
    parser.add_choice("--format", ("text", "json"), "how to print")
    parser.add_pictures()


def run(options: Namespace) -> int:
    rules = {key: getattr(options, key) for key in ("entrance", "exit", "visit", "forbid")}
    rules = {key: value for key, value in rules.items() if value}
    from_input, is_drawn = options.file == "-", wants_picture(options)
    try:
        route = Route.from_json(
            read_text(standard_input() if from_input else options.file), **rules
        )
    except TilewalkError as error:
        raise type(error)(f"{'standard input' if from_input else options.file}: {error}") from None
    verdict = _verdict(route)
    plain = verdict["bounces"] if verdict["valid"] else f"invalid: {verdict['error']}"
    print(json.dumps(verdict) if options.format == "json" else plain)
    if is_drawn:
        deliver(options, route)
    return 0 if verdict["valid"] else BROKEN


def _verdict(route: Route) -> dict[str, object]:
    try:
        return {"valid": True, "bounces": route.check()}
    except RouteError as error:
        return {"valid": False, "error": str(error), "chord": error.chord, "tile": error.tile}
