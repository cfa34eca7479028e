"""Compile kernels with Numba, and keep the machine code on disk."""

import hashlib
import logging
import os
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils, event
from numba.extending import intrinsic, overload, register_jitable
from platformdirs import user_cache_dir

from tilewalk import kernels

_lock = threading.Lock()
_registered: set[Callable[..., Any]] = set()
_dispatchers: dict[Callable[..., Any], Any] = {}


def dispatcher(function: Callable[..., Any]) -> Any:
    """Return Numba's callable for a kernel; it compiles or loads on its first call."""
    if function not in _dispatchers:
        with _lock:
            for helper in set(kernels.marked) - _registered:
                register_jitable(forceinline=True, **_options(helper))(helper)
                _registered.add(helper)
            _dispatchers.setdefault(function, _cached(function))
    return _dispatchers[function]


def _options(function: Callable[..., Any]) -> dict[str, Any]:
    counts_references = function in kernels.allocating
    return {"_nrt": counts_references, "error_model": "numpy", "no_cfunc_wrapper": True}


def _cached(function: Callable[..., Any]) -> Any:
    jitted = numba.njit(nogil=True, **_options(function))(function)
    # Numba takes the folder from its settings at this moment only, so other code is not affected.
    config: Any = numba.config
    chosen = config.CACHE_DIR
    config.CACHE_DIR = os.path.join(
        chosen or user_cache_dir("tilewalk"), _source_hash(function.__module__)
    )
    try:
        jitted.enable_caching()
    except RuntimeError:
        pass  # nowhere to write: compile in every run
    finally:
        config.CACHE_DIR = chosen
    return jitted


@cache
def _source_hash(module: str) -> str:
    """Numba notices changes to a kernel's own file only, so the cache is keyed on its package."""
    root = Path(__file__).parent
    files = sorted([*root.glob("*.py"), *root.glob(f"{module.split('.')[1]}/*.py")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


class _Announcer(event.Listener):
    """Says, once in a process, why an answer is taking so long."""

    announced = False

    def on_start(self, started: Any) -> None:
        function = started.data["dispatcher"].py_func
        if not self.announced and function in _dispatchers:
            self.announced = True
            logging.getLogger("tilewalk").warning(
                "tilewalk: compiling its %s code; this takes up to 30 seconds, once",
                function.__module__.split(".")[1],
            )

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())


def alternative(plain: Callable[..., Any]) -> Callable[[Any], None]:
    """Make compiled calls of `plain` run the decorated function in its place."""

    def register(function: Any) -> None:
        options: Any = {"forceinline": True, **_options(function)}
        overload(plain, strict=False, jit_options=options)(lambda *arguments: function)

    return register


def instruction(plain: Callable[..., Any]) -> Callable[[Any], None]:
    """Make compiled calls of `plain` emit what the decorated function builds."""

    def register(typer: Any) -> None:
        built = intrinsic(typer)
        alternative(plain)(lambda *arguments: built(*arguments))

    return register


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
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        read, keep_in_all_caches, as_data = map(cgutils.int32_t, (0, 3, 1))
        builder.call(function, [address, read, keep_in_all_caches, as_data])
        return context.get_dummy_value()

    return types.void(array, types.int64), emit
