"""What compiled code runs in place of a plain function: another function, or LLVM instructions."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from tilewalk import kernels


def jit_options(function: Callable[..., Any]) -> dict[str, Any]:
    counts_references = function in kernels.allocating
    return {"_nrt": counts_references, "error_model": "numpy", "no_cfunc_wrapper": True}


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
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}")
    return builder.call(function, operands)


@instruction(kernels.unsigned)
def _unsigned(typing: Any, index: Any) -> Any:
    return types.uint64(types.int64), lambda context, builder, signature, values: values[0]


@alternative(kernels.divided)
def _divided(value: int, divisor: int) -> tuple[int, int]:
    if divisor & (divisor - 1) == 0:
        return value >> kernels.lowest_bit(divisor), value & (divisor - 1)
    quotient = value // divisor
    return quotient, value - quotient * divisor


@instruction(kernels.count_bits)
def _count_bits(typing: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), emit


@instruction(kernels.lowest_bit)
def _lowest_bit(typing: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.true_bit)

    return types.int64(types.int64), emit


def _item(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    return builder.gep(context.make_array(array_type)(context, builder, array).data, [index])


@instruction(kernels.copy_block)
def _copy_block(typing: Any, target: Any, to: Any, source: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        ends = (
            _item(context, builder, target, *values[:2]),
            _item(context, builder, source, *values[2:]),
        )
        cgutils.raw_memcpy(
            builder, *ends, cgutils.intp_t(kernels.BLOCK), target.dtype.bitwidth // 8
        )
        return context.get_dummy_value()

    return types.void(target, types.int64, source, types.int64), emit


@instruction(kernels.prefetch)
def _prefetch(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.bitcast(_item(context, builder, array, *values), cgutils.voidptr_t)
        read, keep_in_all_caches, as_data = map(cgutils.int32_t, (0, 3, 1))
        call(builder, "prefetch.p0", ir.VoidType(), [address, read, keep_in_all_caches, as_data])
        return context.get_dummy_value()

    return types.void(array, types.int64), emit
