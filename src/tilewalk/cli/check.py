"""tilewalk check"""

import json
from argparse import Namespace

from tilewalk.cli.common.parser import Parser
from tilewalk.cli.common.pictures import add_pictures, deliver, wants_picture
from tilewalk.cli.common.questions import standard_input
from tilewalk.cli.common.room_options import add_rules
from tilewalk.errors import RouteError, TilewalkError, located
from tilewalk.loading import read_text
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
    add_pictures(parser)


def run(options: Namespace) -> int:
    rules = {key: getattr(options, key) for key in ("entrance", "exit", "visit", "forbid")}
    rules = {key: value for key, value in rules.items() if value}
    from_input, is_drawn = options.file == "-", wants_picture(options)
    try:
        text = read_text(standard_input() if from_input else options.file)
        route = Route.from_json(text, **rules)
    except TilewalkError as error:
        raise located("standard input" if from_input else options.file, error) from None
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
