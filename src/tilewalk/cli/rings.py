"""tilewalk rings"""

from argparse import Namespace

from tilewalk.cli.output import Table
from tilewalk.cli.parser import Parser
from tilewalk.cli.spiral_options import add_spiral, answer_numbers, make_spiral

EXAMPLES = """
tilewalk rings --tiling floret 0..4
tilewalk rings --tiling floret --ring edge --format bfile 0..100
"""


def add_arguments(parser: Parser) -> None:
    parser.add_values("K", "ring numbers from 0, or ranges A..B")
    add_spiral(parser)
    parser.add_format("bfile")


def run(options: Namespace) -> None:
    table = Table(options.format, "ring", "tiles")
    answer_numbers(options.values, "a ring number", 0, make_spiral(options).ring_size, table)
