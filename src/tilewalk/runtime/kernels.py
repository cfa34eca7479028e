"""Kernels: functions that run as plain Python, or compiled by Numba once the work is worth it.

A plain call starts at once and takes integers of any size. `runner.compiled(function)` takes arrays
and 64-bit integers. The types below say how wide an array's items are once it is compiled; plain
code has a list in its place.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Scalar = TypeVar("Scalar", bound="np.generic")

Flags: TypeAlias = "NDArray[np.bool_]"
Bytes: TypeAlias = "NDArray[np.uint8]"
Int8s: TypeAlias = "NDArray[np.int8]"
Int16s: TypeAlias = "NDArray[np.int16]"
Int32s: TypeAlias = "NDArray[np.int32]"
Int64s: TypeAlias = "NDArray[np.int64]"
Integers: TypeAlias = "Sequence[int] | Int64s"  # a list that plain code reads, or its compiled copy
Floats: TypeAlias = "NDArray[np.float64]"
Records: TypeAlias = "NDArray[np.void]"  # of named int64 fields


class Width(str, Generic[Scalar]):
    """NumPy's name for a type of item, which lets us ask for one without importing NumPy."""


INT8: "Width[np.int8]" = Width("int8")
INT16: "Width[np.int16]" = Width("int16")
INT32: "Width[np.int32]" = Width("int32")
INT64: "Width[np.int64]" = Width("int64")
FLOAT: "Width[np.float64]" = Width("float64")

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


# `intrinsics` gives each of these a machine instruction of its own.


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


def prefetch(array: "NDArray[Scalar]", index: int) -> None:
    """Say that `array[index]` will be read soon."""


BLOCK = 8


def copy_block(target: "NDArray[Scalar]", to: int, source: "NDArray[Scalar]", start: int) -> None:
    """Copy BLOCK items at one stroke. Copying too many is quicker than finding where to stop."""
    target[to : to + BLOCK] = source[start : start + BLOCK]
