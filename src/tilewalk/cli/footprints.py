"""tilewalk footprints"""

from argparse import Namespace

from tilewalk.cli.common.path_answers import answer
from tilewalk.cli.common.path_options import add_arguments
from tilewalk.paths import Footprints

__all__ = ["add_arguments", "run"]

EXAMPLES = """
tilewalk footprints 3
tilewalk footprints --tiling hexagon --format bfile 0..8
tilewalk footprints 30 --tiling cairo --sample 12 --seed 1 --svg sample.svg
"""


def run(options: Namespace) -> None:
    answer(options, Footprints)
