"""tilewalk number"""

from argparse import Namespace

from tilewalk.cli.numbers import integer
from tilewalk.cli.output import Table
from tilewalk.cli.parser import Parser
from tilewalk.cli.spiral_options import add_spiral, answer, make_spiral, tile_columns
from tilewalk.cli.stream import Stream

EXAMPLES = """
tilewalk number 2,1 -3,4
tilewalk number --tiling floret 0,1,3
"""


def add_arguments(parser: Parser) -> None:
    parser.add_values("TILE", "tiles as i,j,k, or as i,j if the unit cell has one tile")
    add_spiral(parser)
    parser.add_format()


def run(options: Namespace) -> None:
    spiral = make_spiral(options)
    columns = tile_columns(spiral)

    def parse(text: str) -> list[tuple[int, ...]]:
        parts = [integer(part, "each part of a tile") for part in text.split(",")]
        return [spiral.tiling.shorten(spiral.tiling.tile(parts))]

    table = Table(options.format, "tile", "n", [*columns, "n"])
    stream = Stream(parse, spiral.number, table, len(columns))
    answer(options, spiral, stream, lambda tile: [spiral.number(tile)])
