"""tilewalk locate"""

from argparse import Namespace

from tilewalk.cli.common.output import Table
from tilewalk.cli.common.parser import Parser
from tilewalk.cli.common.spiral_answers import answer
from tilewalk.cli.common.spiral_options import add_spiral, make_spiral, tile_numbers
from tilewalk.cli.common.stream import Stream
from tilewalk.tiling.tiles import tile_parts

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
    table = Table(options.format, "n", "tile", ["n", *tile_parts(spiral.tiling)])
    stream = Stream(spiral, tile_numbers(spiral), spiral.locate, table)
    answer(options, stream)
