"""How much memory work may use."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from tilewalk.errors import LimitError

NEGLIGIBLE = 1 << 26
# In a container, the machine's memory is not ours to use.
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@cache
def memory_limit() -> int:
    """The least of the machine's memory, the container's, and the process's own limit."""
    import psutil

    limits = [psutil.virtual_memory().total]
    if hasattr(psutil, "RLIMIT_AS"):
        limits.append(psutil.Process().rlimit(psutil.RLIMIT_AS)[0])
    for file in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(file).read_text()))
    return int(min(limit for limit in limits if limit > 0))


def require_memory(size: float, what: str) -> None:
    if size > NEGLIGIBLE and size > memory_limit():
        raise LimitError(
            f"{what} needs about {amount(size)} of memory, past the limit of "
            f"{amount(memory_limit())} here"
        )


def amount(size: float) -> str:
    for unit, name in (1 << 20, "MiB"), (1 << 30, "GiB"), (1 << 40, "TiB"):
        if size < 1000 * unit:
            return f"{size / unit:.3g} {name}"
    return "1000 TiB or more"
