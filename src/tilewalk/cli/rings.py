"""tilewalk rings"""

from argparse import Namespace

from tilewalk.cli.numbers import integers
from tilewalk.cli.output import Table
from tilewalk.cli.parser import Parser
from tilewalk.cli.spiral_options import add_spiral, answer, make_spiral
from tilewalk.cli.stream import Stream

EXAMPLES = """
tilewalk rings --tiling floret 0..4
tilewalk rings --tiling cairo --ring edge --format bfile 0..100
"""


def add_arguments(parser: Parser) -> None:
    parser.add_values("K", "ring numbers from 0, or ranges A..B")
    add_spiral(parser)
    parser.add_format("bfile")


def run(options: Namespace) -> None:
    spiral, table = make_spiral(options), Table(options.format, "ring", "tiles")
    stream = Stream(lambda text: integers(text, "a ring number", 0), spiral.ring_size, table, 0)
    answer(options, spiral, stream, spiral.ring_numbers)
