"""What `footprints` and `walks` share."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from tilewalk.cli.numbers import batches, integers
from tilewalk.cli.output import Table
from tilewalk.cli.parser import Parser
from tilewalk.cli.pictures import deliver, wants_picture
from tilewalk.errors import InputError, LimitError
from tilewalk.inputs import whole_number
from tilewalk.paths import Footprint, Footprints, Progress, Walk, Walks
from tilewalk.paths.collection import require_steps
from tilewalk.tiling import Tiling

Paths = Footprints | Walks
# A count that is estimated to take longer says so first, on a terminal or anywhere.
LONG_ON_A_TERMINAL, LONG = 5, 60


def add_arguments(parser: Parser) -> None:
    parser.add_values("N", "numbers of steps, or ranges A..B")
    parser.add_tiling()
    parser.add_touch()
    parser.add_format("bfile")
    parser.add_pictures()

    shapes = parser.add_argument_group("in place of the count")
    one = shapes.add_mutually_exclusive_group().add_argument
    one("--list", action="store_true", help="print them all, as the tiles of a walk")
    one("--sample", type=int, metavar="K", help="print K of them, drawn uniformly")
    one("--estimate", action="store_true", help="print the time and memory that it would take")
    shapes.add_argument("--limit", type=int, metavar="K", help="stop the list after K")
    shapes.add_argument("--seed", type=int, metavar="S", help="draw the same sample each time")

    parser.add_threads()
    long = parser.add_argument_group("long counts").add_argument
    long("--checkpoint", metavar="DIR", help="save as it goes; the same command resumes")
    long("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    long("--frame", type=int, metavar="F", help="sweep in geometry 0, 1, ..., to confirm a count")
    long("--insist", action="store_true", help="start even if it seems not to fit in memory")


def answer(options: Namespace, kind: type[Paths]) -> None:
    job = "list" if options.list else "count" if options.sample is None else "sample"
    _check_options(options, job)
    tiling = Tiling.load(options.tiling)

    def paths(n: int) -> Paths:
        return kind(n, tiling, options.start, options.touch)

    def parse(text: str) -> range:
        numbers = integers(text, "the number of steps", 0)
        require_steps(numbers[-1], job)
        return numbers

    paths(0).counts(threads=options.threads)  # a bad option is named before any input is awaited
    questions: Iterator[list[int]]
    questions = (list(chain.from_iterable(batch)) for batch in batches(options.values, parse))
    if options.checkpoint is not None:  # it holds one count, so wait to see the largest
        questions = filter(None, [list(chain.from_iterable(questions))])
    drawn: list[list[Walk | Footprint]] = []
    if wants_picture(options):
        from tilewalk.drawing.shapes import sheet_items

        # What is to be drawn is gathered first, so that too large a sheet is refused at once.
        questions = iter([asked := list(chain.from_iterable(questions))])
        for n in asked:
            drawn.append(sheet_items(_shapes(options, paths(n))))
            sheet_items(chain.from_iterable(drawn))
    if job != "count":
        numbers = chain.from_iterable(questions)
        lists = zip(numbers, drawn) if drawn else ((n, _shapes(options, paths(n))) for n in numbers)
        _print_shapes(options.format, tiling, lists)
    elif options.estimate:
        _print_estimates(options, map(paths, chain.from_iterable(questions)))
    else:
        _print_counts(options, paths, questions)
    if drawn:
        deliver(options, chain.from_iterable(drawn))


def _check_options(options: Namespace, job: str) -> None:
    needs = {"limit": "list", "seed": "sample", "checkpoint": "count", "scheduler": "count"}
    for option, its_job in needs.items():
        if getattr(options, option) is not None and job != its_job:
            goes_with = "a count" if its_job == "count" else f"--{its_job}"
            raise InputError(f"--{option} goes only with {goes_with}")
    if options.format == "bfile" and (job != "count" or options.estimate):
        raise InputError("--format bfile goes only with a count")
    for option in "limit", "sample":
        whole_number(getattr(options, option) or 0, f"--{option}", 0, sys.maxsize)


def _print_counts(
    options: Namespace, paths: Callable[[int], Paths], questions: Iterator[list[int]]
) -> None:
    """One sweep gives all smaller counts too, so each batch needs at most one."""
    table, counts = Table(options.format, "n", type(paths(0)).__name__.lower()), [1]
    for batch in questions:
        if max(batch) >= len(counts):
            counts = _count(options, paths(max(batch)))
        for n in batch:
            table.write_one(n, counts[n])


def _count(options: Namespace, paths: Paths) -> list[int]:
    from tilewalk.cli.progress import Bar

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


def _print_estimates(options: Namespace, questions: Iterator[Paths]) -> None:
    if options.format == "csv":
        print("n,seconds,memory")
    for paths in questions:
        estimate = paths.estimate(threads=options.threads, frame=options.frame)
        seconds, memory = round(estimate.seconds), estimate.memory
        lines = {
            "text": str(estimate),
            "csv": f"{paths.n},{seconds},{memory}",
            "json": f'{{"n": {paths.n}, "seconds": {seconds}, "memory": {memory}}}',
        }
        print(lines[options.format])


def _shapes(options: Namespace, paths: Paths) -> Iterator[Walk | Footprint]:
    if options.sample is None:
        return islice(paths, options.limit)
    return islice(paths.samples(options.seed), options.sample)


def _print_shapes(
    style: str, tiling: Tiling, lists: Iterable[tuple[int, Iterable[Walk | Footprint]]]
) -> None:
    for index, (n, shapes) in enumerate(lists):
        if style == "csv" and index == 0:
            print("n,item,step," + ("i,j,k" if len(tiling.tiles) > 1 else "i,j"))
        for item, shape in enumerate(shapes, 1):
            print(_shape_text(style, n, item, shape))


def _shape_text(style: str, n: int, item: int, shape: Walk | Footprint) -> str:
    tiles = [",".join(map(str, t)) for t in (shape if isinstance(shape, Walk) else shape.walk())]
    if style == "json":
        return f'{{"n": {n}, "tiles": [[{"], [".join(tiles)}]]}}'
    if style == "csv":
        return "\n".join(f"{n},{item},{step},{tile}" for step, tile in enumerate(tiles))
    return " ".join(tiles)
