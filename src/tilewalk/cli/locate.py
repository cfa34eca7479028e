"""tilewalk locate"""

from argparse import Namespace

from tilewalk.cli.numbers import integers
from tilewalk.cli.output import Table
from tilewalk.cli.parser import Parser
from tilewalk.cli.spiral_options import add_spiral, answer, make_spiral, tile_columns
from tilewalk.cli.stream import Stream

EXAMPLES = """
tilewalk locate 12
tilewalk locate --tiling floret --format csv 1..9
tilewalk locate --tiling hexagon 1..19 --picture
"""


def add_arguments(parser: Parser) -> None:
    parser.add_values("N", "tile numbers, or ranges A..B")
    add_spiral(parser)
    parser.add_format()


def run(options: Namespace) -> None:
    spiral = make_spiral(options)
    table = Table(options.format, "n", "tile", ["n", *tile_columns(spiral)])
    stream = Stream(
        lambda text: integers(text, "a tile number", spiral.first), spiral.locate, table
    )
    answer(options, spiral, stream)
