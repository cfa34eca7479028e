"""tilewalk number"""

from argparse import Namespace

from tilewalk.cli.common.output import Table
from tilewalk.cli.common.parser import Parser
from tilewalk.cli.common.questions import integer
from tilewalk.cli.common.spiral_answers import answer
from tilewalk.cli.common.spiral_options import add_spiral, make_spiral
from tilewalk.cli.common.stream import Stream
from tilewalk.errors import InputError
from tilewalk.inputs import shown
from tilewalk.tiling.tiles import ShortTile, checked_tile, tile_parts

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

    def parse(text: str) -> list[ShortTile]:
        parts = _split(text.strip())
        if len(parts) not in (len(columns), 3):
            raise InputError(f"a tile must be {','.join(columns)}, not {shown(text.strip())}")
        return [checked_tile(spiral.tiling, [integer(x, "each part of a tile") for x in parts])]

    table = Table(options.format, "tile", "n", [*columns, "n"])
    stream = Stream(spiral, parse, spiral.number, table, len(columns))
    answer(options, stream, lambda tile: [spiral.number(tile)])


def _split(tile: str) -> list[str]:
    """As it is typed, printed by Python, or copied from a spreadsheet."""
    if tile[:1] + tile[-1:] in ("()", "[]"):
        tile = tile[1:-1]
    tile = tile.replace("\N{MINUS SIGN}", "-").replace(";", ",")
    return tile.split("," if "," in tile else None)
