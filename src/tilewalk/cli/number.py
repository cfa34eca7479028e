"""tilewalk number"""

from argparse import Namespace

from tilewalk.cli.numbers import batches, integer
from tilewalk.cli.output import Table
from tilewalk.cli.parser import Parser
from tilewalk.cli.spiral_options import add_spiral, make_spiral, tile_columns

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
    table = Table(options.format, "tile", "n", [*tile_columns(spiral), "n"])

    def parse(text: str) -> tuple[int, ...]:
        parts = [integer(part, "each part of a tile") for part in text.split(",")]
        return spiral.tiling.shorten(spiral.tiling.tile(parts))

    for tiles in batches(options.values, parse):
        table.write((tile, spiral.number(tile)) for tile in tiles)
