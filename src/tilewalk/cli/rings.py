"""tilewalk rings"""

from argparse import Namespace

from tilewalk.cli.common.output import Table
from tilewalk.cli.common.parser import Parser
from tilewalk.cli.common.questions import integers
from tilewalk.cli.common.spiral_answers import answer
from tilewalk.cli.common.spiral_options import add_spiral, make_spiral
from tilewalk.cli.common.stream import Stream

EXAMPLES = """
tilewalk rings --tiling floret 0..4
tilewalk rings --tiling cairo --ring edge --format bfile 0..100
"""


def add_arguments(parser: Parser) -> None:
    parser.add_values("K", "ring numbers from 0, or ranges A..B")
    add_spiral(parser)
    parser.add_format("bfile")


def run(options: Namespace) -> None:
    def parse(text: str) -> range:
        return integers(text, "a ring number", 0)

    spiral, table = make_spiral(options), Table(options.format, "ring", "tiles")
    stream = Stream(spiral, parse, spiral.ring_size, table, takes_arrays=False)
    answer(options, stream, spiral.ring_numbers)
