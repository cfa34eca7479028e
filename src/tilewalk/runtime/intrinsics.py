"""What compiled code runs in place of a plain function: another function, or LLVM instructions."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload

from tilewalk.runtime import kernels
from tilewalk.runtime.compiler import SETTINGS, item_address, jit_options

BYTE, INDEX = ir.IntType(8), ir.IntType(32)
NOT_ZERO = ir.IntType(1)(True)  # a promise to LLVM


def alternative(plain: Callable[..., Any]) -> Callable[[Any], None]:
    """Make compiled calls of `plain` run the decorated function in its place."""

    def register(function: Any) -> None:
        options: Any = {"forceinline": True, **jit_options(function)}
        overload(plain, strict=False, jit_options=options)(lambda *arguments: function)

    return register


def instruction(plain: Callable[..., Any]) -> Callable[[Any], None]:
    """Make compiled calls of `plain` emit what the decorated function builds."""

    def register(typer: Any) -> None:
        built = intrinsic(typer)
        alternative(plain)(lambda *arguments: built(*arguments))

    return register


def call(builder: Any, name: str, result: Any, operands: list[Any]) -> Any:
    """Emit a call of one of LLVM's own functions."""
    shape = ir.FunctionType(result, [operand.type for operand in operands])
    return builder.call(builder.module.declare_intrinsic(f"llvm.{name}", fnty=shape), operands)


def _on_one_word(plain: Callable[[int], int], result: Any, emit: Callable[..., Any]) -> None:
    @instruction(plain)
    def typer(typing: Any, word: Any) -> Any:
        return result(types.int64), lambda context, builder, _, values: emit(builder, values[0])


_on_one_word(kernels.unsigned, types.uint64, lambda builder, word: word)
_on_one_word(kernels.count_bits, types.int64, lambda builder, word: builder.ctpop(word))
_on_one_word(kernels.lowest_bit, types.int64, lambda builder, word: builder.cttz(word, NOT_ZERO))


@alternative(kernels.divided)
def _divided(value: int, divisor: int) -> tuple[int, int]:
    if divisor & (divisor - 1) == 0:
        return value >> kernels.lowest_bit(divisor), value & (divisor - 1)
    quotient = value // divisor
    return quotient, value - quotient * divisor


def _copy_block(typing: Any, target: Any, to: Any, source: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        size = target.dtype.bitwidth // 8
        block = ir.VectorType(ir.IntType(8 * size), kernels.BLOCK).as_pointer()
        old = builder.bitcast(item_address(context, builder, source, *values[2:]), block)
        new = builder.bitcast(item_address(context, builder, target, *values[:2]), block)
        builder.store(builder.load(old, align=size), new, align=size)

    return types.void(target, types.int64, source, types.int64), emit


def _copy_each(target: Any, to: int, source: Any, start: int) -> None:
    for index in range(kernels.BLOCK):
        target[to + index] = source[start + index]


if SETTINGS.BOUNDSCHECK:  # Numba cannot check an instruction of ours
    alternative(kernels.copy_block)(_copy_each)
else:
    instruction(kernels.copy_block)(_copy_block)


@instruction(kernels.prefetch)
def _prefetch(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = builder.bitcast(item_address(context, builder, array, *values), BYTE.as_pointer())
        read, keep_in_all_caches, as_data = map(INDEX, (0, 3, 1))
        call(builder, "prefetch.p0", ir.VoidType(), [address, read, keep_in_all_caches, as_data])

    return types.void(array, types.int64), emit
