"""tilewalk neighbours"""

from argparse import Namespace

from tilewalk.cli.numbers import integers
from tilewalk.cli.output import Table
from tilewalk.cli.parser import Parser
from tilewalk.cli.spiral_options import add_spiral, answer, make_spiral
from tilewalk.cli.stream import Stream
from tilewalk.spiral.spiral import ORDERS

EXAMPLES = """
tilewalk neighbours --tiling floret 12
tilewalk neighbours --touch corner 1..9
tilewalk neighbours --tiling floret 12 --svg twelve.svg
"""


def add_arguments(parser: Parser) -> None:
    parser.add_values("N", "tile numbers, or ranges A..B")
    add_spiral(parser)
    parser.add_touch()
    parser.add_choice("--order", ORDERS, "how to list them; anticlockwise is from the first edge")
    parser.add_format()


def run(options: Namespace) -> None:
    spiral = make_spiral(options)
    sizes = set(map(len, spiral.tiling.steps(spiral.touch)))
    columns = ["n", *(f"neighbour{k + 1}" for k in range(max(sizes)))]
    stream = Stream(
        lambda text: integers(text, "a tile number", spiral.first),
        lambda n: spiral.neighbours(n, options.order),
        Table(options.format, "n", "neighbours", columns, ragged=len(sizes) > 1),
    )
    answer(options, spiral, stream)
