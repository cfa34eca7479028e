"""The options that choose a tiling, and which of its tiles are neighbours."""

from tilewalk.cli.common.parser import Parser
from tilewalk.tiling import TOUCHES


def add_tiling(parser: Parser) -> None:
    parser.add_argument(
        "--tiling",
        default="square",
        metavar="NAME_OR_FILE",
        help="a name from `tilewalk tilings`, or a TOML file (default: square)",
    )
    parser.add_argument(
        "--start",
        type=int,
        default=0,
        metavar="K",
        help="the first tile, among those of the unit cell (default: 0)",
    )


def add_touch(parser: Parser) -> None:
    parser.add_choice("--touch", TOUCHES, "what neighbours must share")
