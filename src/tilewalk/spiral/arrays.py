"""Answer a whole array: in compiled code where that is exact and worth it, and else one by one."""

from collections.abc import Callable
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tilewalk.errors import InputError
from tilewalk.inputs import thread_count
from tilewalk.kernels import Array, compiled
from tilewalk.memory import require_memory
from tilewalk.spiral.numbering import PADDING, Numbering
from tilewalk.tiling.tiles import tile_parts

if TYPE_CHECKING:
    from tilewalk.spiral.array_tables import Lookup
    from tilewalk.spiral.spiral import Spiral

# So many scalar calls take about as long as loading the compiled code.
MAX_LOOPED = 200_000
CHUNK = 1 << 18


class Call(NamedTuple):
    name: str  # see `array_tables.lookup_for`
    scalar: Callable[[Any], Any]
    axes_in: int  # of one element
    shape_out: tuple[int, ...]  # of its answer


class ArrayCalls:
    """The array forms of one spiral's calls."""

    def __init__(self, spiral: "Spiral", numbering: Numbering) -> None:
        self._spiral, self._numbering, self._parts = spiral, numbering, tile_parts(spiral.tiling)
        self.elements = 0  # answered so far, or expected
        self._lookups: dict[str, Lookup] = {}

    def neighbours(self, values: Any, order: str, threads: int | None) -> Array:
        width = max(map(len, self._numbering.steps))

        def padded(n: int) -> tuple[int, ...]:
            around = self._spiral.neighbours(n, order)
            return around + (PADDING,) * (width - len(around))

        return self._answer(Call(order, padded, 0, (width,)), _integers(values), threads)

    def locate(self, values: Any, threads: int | None) -> Array:
        call = Call("locate", self._spiral.locate, 0, (len(self._parts),))
        return self._answer(call, _integers(values), threads)

    def number(self, values: Any, threads: int | None) -> Array:
        if isinstance(values, tuple) and any(isinstance(part, np.ndarray) for part in values):
            raise InputError(
                "a tuple of arrays is ambiguous; join them with np.stack(..., axis=-1)"
            )
        tiles, width = _integers(values), len(self._parts)
        tiles = tiles.reshape(0, width) if tiles.shape == (0,) else tiles
        if tiles.shape[-1] not in (width, 3):
            parts = ",".join(self._parts)
            raise InputError(f"the last axis must hold {parts}, but the shape is {tiles.shape}")
        call = Call("number", lambda tile: self._spiral.number(tuple(tile)), 1, ())
        return self._answer(call, tiles, threads)

    def _answer(self, call: Call, given: Array, threads: int | None) -> Array:
        threads, shape = thread_count(threads), given.shape[: given.ndim - call.axes_in]
        require_memory(8 * prod(shape) * prod(call.shape_out), "the answer")
        elements = given.reshape(prod(shape), *given.shape[len(shape) :])
        out = np.empty((len(elements), *call.shape_out), np.int64)
        self.elements += len(elements)
        if self.elements > MAX_LOOPED and given.dtype.kind in "iu" and self._numbering.tables():
            left = _run_compiled(self._lookup(call.name), elements, out, threads)
        else:
            left = np.arange(len(elements))
        return _run_singly(call, elements, left, out).reshape(shape + call.shape_out)

    def _lookup(self, name: str) -> "Lookup":
        if name not in self._lookups:
            from tilewalk.spiral.array_tables import lookup_for

            self._lookups[name] = lookup_for(self._numbering, name)
        return self._lookups[name]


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


def _run_singly(call: Call, elements: Array, rows: Array, out: Array) -> Array:
    """Fill in these rows. Return `out`, or a copy that holds Python integers if it must."""
    for start in range(0, len(rows), CHUNK):
        chosen = rows[start : start + CHUNK]
        answers = list(map(call.scalar, elements[chosen].tolist()))
        try:
            out[chosen] = np.array(answers, out.dtype)
        except OverflowError:
            out = out.astype(object)
            out[chosen] = np.array(answers, object)
    return out


def _run_compiled(lookup: "Lookup", elements: Array, out: Array, threads: int | None) -> Array:
    """Return the rows that are left to do."""
    from tilewalk.spiral.array_kernels import new_places
    from tilewalk.threads import Workers

    kernel, left = compiled(lookup.kernel), np.zeros(len(elements), np.bool_)

    def run(start: int) -> int:
        part = slice(start, start + CHUNK)
        return kernel(lookup.table, _as_int64(elements[part]), out[part], left[part], new_places())

    starts = range(0, len(elements), CHUNK)
    if len(starts) == 1 and getattr(kernel, "signatures", None):  # it will not stop to compile
        skipped = run(0)
    else:
        with Workers(threads) as workers:
            skipped = sum(workers.map(run, starts, workers.poll))
    return np.flatnonzero(left) if skipped else np.arange(0)


def _as_int64(values: Array) -> Array:
    """What int64 cannot hold becomes its largest value, which the kernels leave alone."""
    if values.dtype.kind == "u" and values.dtype.itemsize == 8:
        values = np.minimum(values, 2**63 - 1)
    return np.require(values, np.int64, ["C", "A", "W"])
