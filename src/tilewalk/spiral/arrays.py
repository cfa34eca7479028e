"""Answer a whole array: in compiled code where that is exact and worth it, and else one by one."""

from collections.abc import Callable
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from tilewalk.errors import InputError
from tilewalk.inputs import thread_count
from tilewalk.kernels import Array, compiled
from tilewalk.memory import require_memory
from tilewalk.spiral.numbering import PADDING, Numbering

if TYPE_CHECKING:
    from tilewalk.spiral.spiral import Spiral

# So many scalar calls take about as long as loading the compiled code.
MAX_LOOPED = 200_000
CHUNK = 1 << 18


def neighbours_array(
    spiral: "Spiral", numbering: Numbering, values: Any, is_ascending: bool, threads: int | None
) -> Array:
    width, order = max(map(len, numbering.steps)), "ascending" if is_ascending else "anticlockwise"

    def one(n: int) -> tuple[int, ...]:
        around = spiral.neighbours(n, order)
        return around + (PADDING,) * (width - len(around))

    return _answer(numbering, order, _integers(values), 0, (width,), one, threads)


def locate_array(spiral: "Spiral", numbering: Numbering, values: Any, threads: int | None) -> Array:
    width = len(spiral.locate(spiral.first))
    return _answer(numbering, "locate", _integers(values), 0, (width,), spiral.locate, threads)


def number_array(spiral: "Spiral", numbering: Numbering, values: Any, threads: int | None) -> Array:
    tiles, width = _integers(values), len(spiral.locate(spiral.first))
    tiles = tiles.reshape(0, width) if tiles.shape == (0,) else tiles
    if tiles.shape[-1] not in (width, 3):
        parts = ",".join("ijk"[:width])
        raise InputError(f"the last axis must hold {parts}, but the shape is {tiles.shape}")
    return _answer(numbering, "number", tiles, 1, (), lambda t: spiral.number(tuple(t)), threads)


def _integers(values: Any) -> Array:
    """An array of some integer type, or of objects that each scalar call will check."""
    if isinstance(values, range):
        length = max(0, -((values.start - values.stop) // values.step))
        require_memory(8 * length, "this range")
        if max(map(abs, (values.start, values.stop, values.step))) < 2**62:
            return values.start + values.step * np.arange(length)
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError("the rows of an array must all have the same length") from None
    if array.dtype.kind in "iuO" or array.size == 0:
        return array
    if isinstance(values, list | tuple | range):  # NumPy turns a mix of large integers into floats
        return np.array(values, object)
    raise InputError(f"an array must hold whole numbers, not {array.dtype}")


def _answer(
    numbering: Numbering,
    job: str,
    given: Array,
    axes_in: int,
    shape_out: tuple[int, ...],
    one: Callable[[Any], Any],
    threads: int | None,
) -> Array:
    """Each element has `axes_in` axes of its own, and gets an answer of `shape_out`."""
    threads, shape = thread_count(threads), given.shape[: given.ndim - axes_in]
    require_memory(8 * prod(shape) * prod(shape_out), "the answer")
    elements = given.reshape(prod(shape), *given.shape[len(shape) :])
    out, rows = np.empty((len(elements), *shape_out), np.int64), None
    is_worth_it = numbering.looped + len(elements) > MAX_LOOPED
    if is_worth_it and given.dtype.kind in "iu" and numbering.tables():
        rows = _run_kernel(numbering, job, elements, out, threads)
    numbering.looped += len(elements)
    rows = np.arange(len(elements)) if rows is None else rows
    for start in range(0, len(rows), CHUNK):
        chosen = rows[start : start + CHUNK]
        answers = list(map(one, elements[chosen].tolist()))
        try:
            out[chosen] = np.array(answers, out.dtype)
        except OverflowError:
            out = out.astype(object)
            out[chosen] = np.array(answers, object)
    return out.reshape(shape + shape_out)


def _run_kernel(
    numbering: Numbering, job: str, elements: Array, out: Array, threads: int | None
) -> Array:
    """Return the rows that are left to do."""
    from tilewalk.spiral.array_kernels import BLOCK
    from tilewalk.spiral.array_tables import kernel_for
    from tilewalk.threads import Workers

    kernel, table = kernel_for(numbering, job)
    left = np.zeros(len(elements), np.bool_)

    def run(start: int) -> int:
        part = slice(start, start + CHUNK)
        if (
            elements.dtype == np.uint64
        ):  # what int64 cannot hold must stay out of the kernel's range
            given = np.minimum(elements[part], 2**63 - 1).astype(np.int64, order="C")
        else:
            given = np.require(elements[part], np.int64, ["C", "A", "W"])
        return int(
            compiled(kernel)(table, given, out[part], left[part], np.empty((4, BLOCK), np.int64))
        )

    starts = range(0, len(elements), CHUNK)
    if len(starts) == 1 and compiled(kernel).signatures:
        skipped = run(0)
    else:
        with Workers(threads) as workers:
            skipped = sum(workers.map(run, starts, workers.poll))
    return np.flatnonzero(left) if skipped else np.arange(0)
