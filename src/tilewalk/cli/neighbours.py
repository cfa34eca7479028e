"""tilewalk neighbours"""

from argparse import Namespace

from tilewalk.cli.output import Table
from tilewalk.cli.parser import Parser
from tilewalk.cli.spiral_options import add_spiral, answer_numbers, make_spiral

EXAMPLES = """
tilewalk neighbours --tiling floret 12
tilewalk neighbours --touch corner 1..9
"""


def add_arguments(parser: Parser) -> None:
    parser.add_values("N", "tile numbers, or ranges A..B")
    add_spiral(parser)
    parser.add_touch()
    parser.add_format()


def run(options: Namespace) -> None:
    spiral = make_spiral(options)
    most = max(map(len, spiral.tiling.steps(spiral.touch)))
    columns = ["n", *(f"neighbour{k + 1}" for k in range(most))]
    table = Table(options.format, "n", "neighbours", columns)
    answer_numbers(options.values, "a tile number", 1, spiral.neighbours, table)
