"""tilewalk locate"""

from argparse import Namespace

from tilewalk.cli.output import Table
from tilewalk.cli.parser import Parser
from tilewalk.cli.spiral_options import add_spiral, answer_numbers, make_spiral, tile_columns

EXAMPLES = """
tilewalk locate 12
tilewalk locate --tiling floret --format csv 1..9
"""


def add_arguments(parser: Parser) -> None:
    parser.add_values("N", "tile numbers, or ranges A..B")
    add_spiral(parser)
    parser.add_format()


def run(options: Namespace) -> None:
    spiral = make_spiral(options)
    table = Table(options.format, "n", "tile", ["n", *tile_columns(spiral)])
    answer_numbers(options.values, "a tile number", 1, spiral.locate, table)
