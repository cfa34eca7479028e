"""tilewalk check"""

import json
import sys
from argparse import Namespace

from tilewalk.cli.parser import Parser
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


def run(options: Namespace) -> int:
    rules = {key: getattr(options, key) for key in ("entrance", "exit", "visit", "forbid")}
    rules = {key: value for key, value in rules.items() if value}
    from_input = options.file == "-"
    try:
        route = Route.from_json(
            read_text(sys.stdin.fileno() if from_input else options.file), **rules
        )
    except TilewalkError as error:
        raise type(error)(f"{'standard input' if from_input else options.file}: {error}") from None
    try:
        bounces = route.check()
    except RouteError as error:
        verdict = {"valid": False, "error": str(error), "chord": error.chord, "tile": error.tile}
        print(json.dumps(verdict) if options.format == "json" else f"invalid: {error}")
        return BROKEN
    print(json.dumps({"valid": True, "bounces": bounces}) if options.format == "json" else bounces)
    return 0
