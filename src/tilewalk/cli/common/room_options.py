"""The options that `ricochet` and `check` share."""

from tilewalk.cli.common.parser import Parser
from tilewalk.ricochet.puzzle import FORBIDDABLE, VISITS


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
