"""What the spiral commands share."""

from argparse import Namespace
from collections.abc import Callable

from tilewalk.cli.numbers import batches, integers
from tilewalk.cli.output import Table, Value
from tilewalk.cli.parser import Parser
from tilewalk.spiral import Spiral


def add_spiral(parser: Parser) -> None:
    parser.add_tiling()
    parser.add_choice("--ring", ("corner", "edge"), "what a tile must share with those it numbers")


def make_spiral(options: Namespace) -> Spiral:
    return Spiral(options.tiling, options.start, options.ring, getattr(options, "touch", "edge"))


def tile_columns(spiral: Spiral) -> list[str]:
    return ["i", "j", "k"][: len(spiral.locate(1))]


def answer_numbers(
    values: list[str], what: str, least: int, answer: Callable[[int], Value], table: Table
) -> None:
    for batch in batches(values, lambda text: integers(text, what, least)):
        table.write((n, answer(n)) for numbers in batch for n in numbers)
