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
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.extending import register_jitable
from platformdirs import user_cache_dir

from tilewalk import kernels
from tilewalk.instructions import jit_options

_lock = threading.Lock()
_registered: set[Callable[..., Any]] = set()
_dispatchers: dict[Callable[..., Any], Any] = {}


def dispatcher(function: Callable[..., Any]) -> Any:
    """Return Numba's callable for a kernel; it compiles or loads on its first call."""
    if function not in _dispatchers:
        with _lock:
            for helper in set(kernels.marked) - _registered:
                register_jitable(forceinline=True, **jit_options(helper))(helper)
                _registered.add(helper)
            _dispatchers.setdefault(function, _cached(function))
    return _dispatchers[function]


class _QuickCache(FunctionCache):
    """Numba's own spends a tenth of a second importing its compiler before it looks on disk."""

    def load_overload(self: Any, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


def _cached(function: Callable[..., Any]) -> Any:
    jitted: Any = numba.njit(nogil=True, **jit_options(function))(function)
    # Numba takes the folder from its settings at this moment only, so other code is not affected.
    config: Any = numba.config
    chosen = config.CACHE_DIR
    config.CACHE_DIR = os.path.join(
        chosen or user_cache_dir("tilewalk"), _source_hash(function.__module__)
    )
    try:
        jitted._cache = _QuickCache(function)  # type: ignore[no-untyped-call]
    except RuntimeError:
        pass  # nowhere to write: compile in every run
    finally:
        config.CACHE_DIR = chosen
    return jitted


@cache
def _source_hash(module: str) -> str:
    """Numba notices changes to a kernel's own file only, so the cache is keyed on its package."""
    root = Path(__file__).parent
    files = sorted([*root.glob("*.py"), *root.glob(f"{module.split('.')[1]}/**/*.py")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


class _Announcer(event.Listener):
    """Says, once in a process, why an answer is taking so long."""

    announced = False

    def on_start(self, started: Any) -> None:
        function = started.data["dispatcher"].py_func
        if not self.announced and function in _dispatchers:
            self.announced = True
            logging.getLogger("tilewalk").warning(
                "tilewalk: compiling for this kind of question; that takes up to 30 seconds, once"
            )

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
