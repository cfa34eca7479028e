"""What `footprints` and `walks` share."""

from argparse import Namespace
from itertools import chain

from tilewalk.cli.numbers import batches, integers
from tilewalk.cli.output import Table
from tilewalk.cli.parser import Parser
from tilewalk.paths import Footprints, Walks
from tilewalk.tiling import Tiling


def add_arguments(parser: Parser) -> None:
    parser.add_values("N", "numbers of steps, or ranges A..B")
    parser.add_tiling()
    parser.add_touch()
    parser.add_format("bfile")
    parser.add_threads()


def answer(options: Namespace, kind: type[Footprints | Walks]) -> None:
    """One sweep gives all smaller counts too, so each batch needs at most one."""
    tiling = Tiling.load(options.tiling)
    table = Table(options.format, "n", kind.__name__.lower())

    def paths(n: int) -> Footprints | Walks:
        return kind(n, tiling, options.start, options.touch)

    def parse(text: str) -> range:
        numbers = integers(text, "the number of steps", 0)
        paths(numbers[-1]).require_countable()
        return numbers

    counts = paths(0).counts(threads=options.threads)
    for batch in batches(options.values, parse):
        most = max(numbers[-1] for numbers in batch)
        if most >= len(counts):
            counts = paths(most).counts(threads=options.threads)
        for n in chain.from_iterable(batch):
            table.write_one(n, counts[n])
