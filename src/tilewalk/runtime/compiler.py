"""Compile kernels with Numba, and keep the machine code on disk.

This is the only file that uses Numba's private names, which is why `pyproject.toml` caps its
version. They are `_nrt`, `_cache`, `_reduce`, `_rebuild`, `magic_tuple`, `make_array`, and the
three imports from `numba.core`.
"""

import hashlib
import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.compiler import CompileResult
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps
from numba.extending import register_jitable
from platformdirs import user_cache_dir

from tilewalk.errors import warn
from tilewalk.runtime import kernels
from tilewalk.runtime.storage import DamagedError, read_checked, source_hash, write_checked

SETTINGS: Any = numba.config
_lock = threading.Lock()
_registered: set[Callable[..., Any]] = set()
_dispatchers: dict[Callable[..., Any], Any] = {}


def jit_options(function: Callable[..., Any]) -> dict[str, Any]:
    counts_references = function in kernels.allocating
    return {"_nrt": counts_references, "error_model": "numpy", "no_cfunc_wrapper": True}


def item_address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    """For an intrinsic: a pointer to `array[index]`."""
    return builder.gep(context.make_array(array_type)(context, builder, array).data, [index])


def dispatcher(function: Callable[..., Any]) -> Any:
    """Return Numba's callable for a kernel; it compiles or loads on its first call."""
    if function not in _dispatchers:
        with _lock:
            for helper in set(kernels.marked) - _registered:
                register_jitable(forceinline=True, **jit_options(helper))(helper)
                _registered.add(helper)
            jitted: Any = numba.njit(nogil=True, **jit_options(function))(function)
            jitted._cache = _DiskCache(function)
            _dispatchers.setdefault(function, jitted)
    return _dispatchers[function]


class _DiskCache:
    """Stands in for Numba's, which has no checksum and notices changes to one source file only.

    There is a file for each *key*: all that the machine code depends on. It holds that key and a
    checksum, and is never shared with another key, so a file that is wrong in any way is a miss.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(OSError, DamagedError):
            path, key = self._entry(signature, context)
            stored_key, code = read_checked(path)
            if stored_key == key:
                rtsys.initialize(context)
                return CompileResult._rebuild(context, *pickle.loads(code))
        _announce()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(OSError, DamagedError):  # the next run will compile again
            path, key = self._entry(signature, result.target_context)
            if not result.library.has_dynamic_globals:  # addresses that hold in this process only
                path.parent.mkdir(parents=True, exist_ok=True)
                write_checked(path, key, [dumps(result._reduce())])

    def _entry(self, signature: Any, context: Any) -> tuple[Path, bytes]:
        function, source = self._function, source_hash()
        name = f"{function.__module__}.{function.__name__}"
        tools = sys.version, numba.__version__, llvmlite.__version__, np.__version__
        target = context.codegen().magic_tuple(), SETTINGS.BOUNDSCHECK, int(SETTINGS.OPT)
        key = repr((source, name, list(map(str, signature)), tools, target)).encode()
        folder = os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("tilewalk")
        return Path(folder, source, f"{name}-{hashlib.sha256(key).hexdigest()[:16]}"), key


@cache
def _announce() -> None:
    warn("compiling for this kind of question; that takes up to 30 seconds, once")
