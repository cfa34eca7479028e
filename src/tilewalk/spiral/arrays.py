"""Answer a whole array: in compiled code where that is exact and worth it, and else one by one."""

from collections.abc import Callable
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tilewalk.errors import OUT_OF_MEMORY, InputError, LimitError
from tilewalk.inputs import thread_count
from tilewalk.runtime.kernels import Int64s
from tilewalk.runtime.machine import require_memory
from tilewalk.runtime.runner import Runner, can_compile, compiled, is_worth_compiling
from tilewalk.spiral.numbering import PADDING, Numbering
from tilewalk.tiling.tiling import tile_labels

if TYPE_CHECKING:
    from tilewalk.spiral.array_kernels import Lookup

SECONDS_PER_ELEMENT = 1.5e-6  # by scalar calls
CHUNK = 1 << 18


class ArrayCalls:
    """The array forms of one spiral's calls: "locate", "number", and each order of neighbours."""

    def __init__(self, numbering: Numbering, tile_parts: tuple[str, ...]) -> None:
        self._numbering, self._parts = numbering, tile_parts
        self._answered = 0  # elements, so that many small calls come to run compiled too
        self._lookups: dict[str, Lookup] = {}

    def answer(
        self, call: str, scalar: Callable[[Any], Any], values: Any, threads: int | None
    ) -> NDArray[Any]:
        """`scalar` answers one element, and names any fault in it."""
        threads, axes = thread_count(threads), call == "number"
        given = self._tiles(values) if axes else _integers(values)
        shape, answer_shape = given.shape[: given.ndim - axes], self._answer_shape(call)
        require_memory(8 * prod(shape) * prod(answer_shape), "the answer")
        try:
            elements = given.reshape(prod(shape), *given.shape[len(shape) :])
            if hasattr(given, "mask"):
                is_known = ~np.ma.getmaskarray(elements).any(axis=tuple(range(1, elements.ndim)))
                known = self._answer_rows(call, scalar, np.ma.getdata(elements)[is_known], threads)
                rows = np.full((len(elements), *answer_shape), PADDING, known.dtype)
                rows = np.ma.masked_array(rows, True)
                rows[is_known] = known
            else:
                rows = self._answer_rows(call, scalar, elements, threads)
            return rows.reshape(shape + answer_shape)
        except MemoryError:
            raise LimitError(OUT_OF_MEMORY) from None

    def all_compiled(self, call: str, elements: Int64s) -> "Int64s | None":
        """For a caller who has chosen to compile: the answers, if the kernel can give them all."""
        out = np.empty((len(elements), *self._answer_shape(call)), np.int64)
        return None if len(self._run_compiled(call, elements, out, 1)) else out

    def _answer_shape(self, call: str) -> tuple[int, ...]:
        shapes = {"number": (), "locate": (len(self._parts),)}
        return shapes[call] if call in shapes else (max(map(len, self._numbering.steps)),)

    def _tiles(self, values: Any) -> NDArray[Any]:
        """An array with i, j and perhaps k on its last axis."""
        if isinstance(values, list | tuple) and _may_be_columns(values):
            raise InputError(
                "these may be tiles or columns; join columns with np.stack(..., axis=-1), and "
                "give tiles in a list"
            )
        if hasattr(values, "columns"):
            values = values[tile_labels(values.columns)]
        tiles, width = _integers(values), len(self._parts)
        tiles = tiles.reshape(0, width) if tiles.shape == (0,) else tiles
        if tiles.shape[-1] not in (width, 3):
            parts = ",".join(self._parts)
            raise InputError(f"the last axis must hold {parts}, but the shape is {tiles.shape}")
        return tiles

    def _answer_rows(
        self, call: str, scalar: Callable[[Any], Any], elements: NDArray[Any], threads: int | None
    ) -> NDArray[Any]:
        """The answers are int64, or Python integers if they must be."""
        out: NDArray[Any] = np.empty((len(elements), *self._answer_shape(call)), np.int64)
        self._answered += len(elements)
        if elements.dtype.kind in "iu" and is_worth_compiling(self._answered * SECONDS_PER_ELEMENT):
            left = self._run_compiled(call, elements, out, threads)
        else:
            left = np.arange(len(elements))
        for start in range(0, len(left), CHUNK):
            rows = left[start : start + CHUNK]
            asked = elements[rows].tolist()
            answers = list(map(scalar, map(tuple, asked) if call == "number" else asked))
            if call not in ("number", "locate"):
                answers = [own + (PADDING,) * (out.shape[1] - len(own)) for own in answers]
            try:
                out[rows] = np.array(answers, out.dtype)
            except OverflowError:
                out = out.astype(object)
                out[rows] = np.array(answers, object)
        return out

    def _run_compiled(
        self, call: str, elements: NDArray[Any], out: Int64s, threads: int | None
    ) -> NDArray[np.intp]:
        """Return the rows that are left to do."""
        tables = self._numbering.tables()
        if not (tables and can_compile()):
            return np.arange(len(elements))
        from tilewalk.spiral.array_kernels import lookup_for, new_places

        if call not in self._lookups:
            self._lookups[call] = lookup_for(self._numbering, tables, call)
        function, table = self._lookups[call]
        kernel, left = compiled(function), np.zeros(len(elements), np.bool_)

        def run(start: int) -> int:
            part = slice(start, start + CHUNK)
            return kernel(table, _as_int64(elements[part]), out[part], left[part], new_places())

        starts = range(0, len(elements), CHUNK)
        if len(starts) == 1 and getattr(kernel, "signatures", None):  # it will not stop to compile
            skipped = run(0)
        else:
            with Runner(threads) as runner:
                skipped = sum(runner.map(run, starts))
        return np.flatnonzero(left) if skipped else np.arange(0)


def _may_be_columns(parts: list[Any] | tuple[Any, ...]) -> bool:
    """As in `(xs, ys)` or `[df.i, df.j]`. Two columns of two rows would pass for two tiles."""
    if isinstance(parts, tuple):
        return not all(isinstance(part, tuple) for part in parts)
    return len(parts) <= 3 and any(hasattr(part, "to_numpy") for part in parts)


def _integers(values: Any) -> NDArray[Any]:
    """An array of some integer type, or of objects that each scalar call will check."""
    if isinstance(values, range):
        length = max(0, -((values.start - values.stop) // values.step))
        require_memory(8 * length, "this range")
        if max(map(abs, (values.start, values.stop, values.step))) < 2**62:
            return values.start + values.step * np.arange(length)
    is_list = isinstance(values, list | tuple | range)
    is_masked = is_list and any(hasattr(kind, "filled") for kind in set(map(type, values)))
    try:
        array = np.ma.stack(values) if is_masked else np.asanyarray(values)
    except ValueError:
        raise InputError("the rows of an array must all have the same length") from None
    except (MemoryError, OverflowError):
        raise LimitError(OUT_OF_MEMORY) from None
    array = array if hasattr(array, "mask") else np.asarray(array)
    if array.dtype.kind in "iuO" or array.size == 0:
        return array
    if not (is_masked or isinstance(values, np.ndarray)):  # a mix of integers may turn into floats
        return np.array(values.astype(object) if hasattr(values, "iloc") else values, object)
    raise InputError(f"an array must hold whole numbers, not {array.dtype}")


def _as_int64(values: NDArray[Any]) -> Int64s:
    """What int64 cannot hold becomes its largest value, which the kernels leave alone."""
    if values.dtype.kind == "u" and values.dtype.itemsize == 8:
        values = np.minimum(values, 2**63 - 1)
    return np.require(values, np.int64, ["C", "A", "W"])
