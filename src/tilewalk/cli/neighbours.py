"""tilewalk neighbours"""

from argparse import Namespace

from tilewalk.cli.common.output import Table
from tilewalk.cli.common.parser import Parser
from tilewalk.cli.common.spiral_answers import answer
from tilewalk.cli.common.spiral_options import add_spiral, make_spiral, tile_numbers
from tilewalk.cli.common.stream import Stream
from tilewalk.cli.common.tiling_options import add_touch
from tilewalk.spiral.spiral import ORDERS

EXAMPLES = """
tilewalk neighbours --tiling floret 12
tilewalk neighbours --touch corner 1..9
tilewalk neighbours --tiling floret 12 --svg twelve.svg
"""


def add_arguments(parser: Parser) -> None:
    parser.add_values("N", "tile numbers, or ranges A..B")
    add_spiral(parser)
    add_touch(parser)
    parser.add_choice("--order", ORDERS, "how to list them; anticlockwise is from the first edge")
    parser.add_format()


def run(options: Namespace) -> None:
    spiral = make_spiral(options)
    sizes = set(map(len, spiral.tiling.steps(spiral.touch)))
    columns = ["n", *(f"neighbour{k + 1}" for k in range(max(sizes)))]
    stream = Stream(
        spiral,
        tile_numbers(spiral),
        lambda n: spiral.neighbours(n, options.order),
        Table(options.format, "n", "neighbours", columns, ragged=len(sizes) > 1),
    )
    answer(options, stream)
