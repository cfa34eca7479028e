"""Print counts of walks or footprints, or estimates of their cost."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from math import ceil

from tilewalk.cli.common.output import Table
from tilewalk.cli.common.progress import Bar
from tilewalk.errors import LimitError
from tilewalk.paths import Footprints, Progress, Walks

Paths = Footprints | Walks
# A count that is estimated to take longer says so first, on a terminal or anywhere.
LONG_ON_A_TERMINAL, LONG = 5, 60


def print_counts(
    options: Namespace, paths: Callable[[int], Paths], questions: Iterable[list[int]]
) -> None:
    """One sweep gives all smaller counts too, so each batch needs at most one."""
    table, counts = Table(options.format, "n", type(paths(0)).__name__.lower()), [1]
    for batch in questions:
        if max(batch) >= len(counts):
            counts = _count(options, paths(max(batch)))
        table.write(batch, [counts[n] for n in batch])


def _count(options: Namespace, paths: Paths) -> list[int]:
    announced = False

    def show(progress: Progress) -> None:
        nonlocal announced
        is_long = progress.estimate.seconds > (LONG_ON_A_TERMINAL if sys.stderr.isatty() else LONG)
        if is_long and not announced:
            print(f"tilewalk: this will take {progress.estimate}", file=sys.stderr, flush=True)
        announced = True
        bar.show(f"n = {paths.n}", progress.done)

    try:
        with Bar("{desc} {percentage:3.0f}% |{bar}| {elapsed} so far, {remaining} left") as bar:
            return paths.counts(
                threads=options.threads,
                progress=show,
                checkpoint=options.checkpoint,
                cluster=options.scheduler,
                frame=options.frame,
                insist=options.insist,
            )
    except LimitError as error:
        raise LimitError(error if announced else f"{error}; --insist starts it anyway") from None


def print_estimates(options: Namespace, questions: Iterable[Paths]) -> None:
    if options.format == "csv":
        print("n,seconds,memory")
    for paths in questions:
        estimate = paths.estimate(threads=options.threads, frame=options.frame)
        seconds, memory = ceil(estimate.seconds), estimate.memory
        lines = {
            "text": str(estimate),
            "csv": f"{paths.n},{seconds},{memory}",
            "json": f'{{"n": {paths.n}, "seconds": {seconds}, "memory": {memory}}}',
        }
        print(lines[options.format])
