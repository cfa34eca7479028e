"""Answer the questions of `footprints` or `walks`, and draw them."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from tilewalk.cli.common.path_counts import Paths, print_counts, print_estimates
from tilewalk.cli.common.path_options import chosen_job
from tilewalk.cli.common.pictures import deliver, wants_picture
from tilewalk.cli.common.questions import batches, integers
from tilewalk.paths import Footprint, Walk
from tilewalk.paths.collection import require_steps
from tilewalk.tiling import Tiling
from tilewalk.tiling.tiles import ShortTile, tile_parts, tile_text

Shapes = Iterable[Walk | Footprint]


def answer(options: Namespace, kind: type[Paths]) -> None:
    job, tiling = chosen_job(options), Tiling.load(options.tiling)
    paths = partial(kind, tiling=tiling, start=options.start, touch=options.touch)
    paths(0).counts(threads=options.threads)  # a bad option is named before any input is awaited
    is_drawn = wants_picture(options)
    # A checkpoint holds one count, so we wait for the largest; a sheet is drawn all at once.
    questions = _questions(options.values, job, is_drawn or options.checkpoint is not None)
    lists: Iterable[tuple[int, Shapes]]
    lists = ((n, _shapes(options, paths(n))) for n in chain.from_iterable(questions))
    if is_drawn:
        lists = _gathered(lists)

    if job != "count":
        _print_shapes(options.format, tiling, lists)
    elif options.estimate:
        print_estimates(options, map(paths, chain.from_iterable(questions)))
    else:
        print_counts(options, paths, questions)
    if is_drawn and lists:
        deliver(options, chain.from_iterable(shapes for _, shapes in lists))


def _questions(arguments: list[str], job: str, in_one_batch: bool) -> Iterable[list[int]]:
    def parse(text: str) -> range:
        numbers = integers(text, "the number of steps", 0)
        require_steps(numbers[-1], job)
        return numbers

    found = (list(chain.from_iterable(batch)) for batch in batches(arguments, parse))
    return list(filter(None, [list(chain.from_iterable(found))])) if in_one_batch else found


def _shapes(options: Namespace, paths: Paths) -> Iterator[Walk | Footprint]:
    if options.sample is None:
        return islice(paths, options.limit)
    return islice(paths.samples(options.seed), options.sample)


def _gathered(lists: Iterable[tuple[int, Shapes]]) -> list[tuple[int, Shapes]]:
    """Before anything is printed, so that too large a sheet is refused at once."""
    from tilewalk.drawing.subjects import sheet_items

    found: list[tuple[int, Shapes]] = []
    for n, shapes in lists:
        found.append((n, sheet_items(shapes)))
        sheet_items(chain.from_iterable(own for _, own in found))
    return found


class _TileTexts(dict[ShortTile, str]):
    def __missing__(self, tile: ShortTile) -> str:
        return self.setdefault(tile, tile_text(tile))


def _print_shapes(style: str, tiling: Tiling, lists: Iterable[tuple[int, Shapes]]) -> None:
    text_of = _TileTexts().__getitem__
    for index, (n, shapes) in enumerate(lists):
        if style == "csv" and index == 0:
            print("n,item,step", *tile_parts(tiling), sep=",")
        for item, shape in enumerate(shapes, 1):
            tiles = map(text_of, shape if isinstance(shape, Walk) else shape.walk())
            sys.stdout.write(_shape_lines(style, n, item, tiles))


def _shape_lines(style: str, n: int, item: int, tiles: Iterable[str]) -> str:
    if style == "json":
        return f'{{"n": {n}, "tiles": [[{"], [".join(tiles)}]]}}\n'
    if style == "csv":
        return "".join([f"{n},{item},{step},{tile}\n" for step, tile in enumerate(tiles)])
    return f"{' '.join(tiles)}\n"
