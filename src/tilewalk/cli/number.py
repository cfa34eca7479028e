"""tilewalk number"""

from argparse import Namespace

from tilewalk.cli.common.output import Table
from tilewalk.cli.common.parser import Parser
from tilewalk.cli.common.questions import integer
from tilewalk.cli.common.spiral_answers import answer
from tilewalk.cli.common.spiral_options import add_spiral, make_spiral
from tilewalk.cli.common.stream import Stream
from tilewalk.tiling.tiles import checked_tile, tile_parts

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
    columns = tile_parts(spiral.tiling)

    def parse(text: str) -> list[tuple[int, ...]]:
        parts = [integer(part, "each part of a tile") for part in text.split(",")]
        return [checked_tile(spiral.tiling, parts)]

    table = Table(options.format, "tile", "n", [*columns, "n"])
    stream = Stream(spiral, parse, spiral.number, table, len(columns))
    answer(options, stream, lambda tile: [spiral.number(tile)])
