"""What the spiral commands share."""

from argparse import Namespace

from tilewalk.cli.parser import Parser
from tilewalk.spiral import Spiral


def add_spiral(parser: Parser) -> None:
    parser.add_tiling()
    parser.add_choice("--ring", ("corner", "edge"), "what a tile must share with those it numbers")
    parser.add_argument(
        "--direction",
        type=int,
        default=0,
        metavar="D",
        help="which neighbour of the first tile comes second, anticlockwise from 0 (default: 0)",
    )
    parser.add_argument("--clockwise", action="store_true", help="turn the other way")
    parser.add_argument(
        "--first", type=int, default=1, metavar="0|1", help="the first number (default: 1)"
    )


def make_spiral(options: Namespace) -> Spiral:
    names = "tiling", "start", "ring", "touch", "direction", "clockwise", "first"
    return Spiral(**{name: getattr(options, name) for name in names if hasattr(options, name)})


def tile_columns(spiral: Spiral) -> list[str]:
    return ["i", "j", "k"][: len(spiral.locate(spiral.first))]
