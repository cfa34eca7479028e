"""The options of the spiral commands."""

from argparse import Namespace
from collections.abc import Callable

from tilewalk.cli.common.parser import Parser
from tilewalk.cli.common.pictures import add_pictures
from tilewalk.cli.common.questions import integers
from tilewalk.cli.common.tiling_options import add_tiling
from tilewalk.inputs import thread_count
from tilewalk.spiral import Spiral
from tilewalk.tiling import TOUCHES


def add_spiral(parser: Parser) -> None:
    add_tiling(parser)
    parser.add_choice("--ring", TOUCHES[::-1], "what a tile must share with those it numbers")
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
    parser.add_threads()
    add_pictures(parser)
    parser.add_argument(
        "--colour", "--color", metavar="FILE", help="numbers to colour in the picture, one a line"
    )


def make_spiral(options: Namespace) -> Spiral:
    thread_count(options.threads)  # only checked: one thread keeps up with any pipe
    names = "tiling", "start", "ring", "touch", "direction", "clockwise", "first"
    return Spiral(**{name: getattr(options, name) for name in names if hasattr(options, name)})


def tile_numbers(spiral: Spiral) -> Callable[[str], range]:
    """The parser for a question that is a tile's number, or a range of them."""
    return lambda text: integers(text, "a tile number", spiral.first)
