"""Kernels: functions that run as plain Python, or compiled by Numba once the work is worth it.

A plain call starts at once and takes integers of any size. `compiled(function)` takes arrays and
64-bit integers. Nothing here imports Numba until then.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
# A list when a kernel runs plain, and a NumPy array when it runs compiled.
Array: TypeAlias = Any

marked: list[Callable[..., Any]] = []
allocating: set[Callable[..., Any]] = set()


def kernel(function: Function) -> Function:
    """Let compiled code call `function`. It may not allocate, so it counts no references."""
    marked.append(function)
    return function


def allocating_kernel(function: Function) -> Function:
    """A kernel that makes lists or arrays."""
    allocating.add(function)
    return kernel(function)


def compiled(function: Function) -> Function:
    """Return the machine code for a kernel. It releases the GIL, and is cached on disk."""
    from tilewalk.compiler import dispatcher

    return cast(Function, dispatcher(function))


class Backend:
    """Lets one driver run its kernels either way."""

    def __init__(self, is_compiled: bool) -> None:
        self.is_compiled = is_compiled

    def __call__(self, function: Function) -> Function:
        return compiled(function) if self.is_compiled else function

    def array(self, values: Sequence[float], dtype: str = "int64") -> Array:
        if not self.is_compiled:
            return list(values)
        import numpy as np

        return np.array(values, dtype)

    def zeros(self, size: int, dtype: str = "int64") -> Array:
        if not self.is_compiled:
            return [0] * size
        import numpy as np

        return np.zeros(size, dtype)


# The compiler gives each of these a machine instruction of its own.


def unsigned(index: int) -> int:
    """An index that is not negative, which spares compiled code the test for that."""
    return index


def divided(value: int, divisor: int) -> tuple[int, int]:
    """`divmod` for a positive divisor. Compiled, a power of two costs only a shift."""
    return divmod(value, divisor)


def count_bits(word: int) -> int:
    return word.bit_count()


def lowest_bit(word: int) -> int:
    """The position of the lowest set bit; `word` is not 0."""
    return (word & -word).bit_length() - 1


def prefetch(array: Array, index: int) -> None:
    """Say that `array[index]` will be read soon."""


BLOCK = 8


def copy_block(target: Array, to: int, source: Array, start: int) -> None:
    """Copy BLOCK items at one stroke. Copying too many is quicker than finding where to stop."""
    target[to : to + BLOCK] = source[start : start + BLOCK]
