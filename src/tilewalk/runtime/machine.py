"""The cores and memory that this process may use, which in a container or a batch job are few."""

import os
from functools import cache
from math import ceil

from tilewalk.errors import LimitError

NEGLIGIBLE = 1 << 26  # bytes


def usable_cores() -> int:
    import proclimits

    own = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return ceil(min(own, proclimits.get_cpu_limit() or own))


@cache
def memory_limit() -> int:
    """The least of the machine's memory, the cgroup's or job's, `ulimit -v` and `ulimit -d`."""
    import proclimits

    budget = proclimits.get_memory_budget()
    limits = [proclimits.get_machine_memory_bytes(), budget.limit if budget else None]
    if os.name == "posix":
        import resource

        limits += [resource.getrlimit(own)[0] for own in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min((limit for limit in limits if limit and limit > 0), default=1 << 40)


def require_memory(size: float, what: str, remedy: str = "") -> None:
    if size > NEGLIGIBLE and size > memory_limit():
        raise LimitError(
            f"{what} needs about {memory_text(size)} of memory, past the limit of "
            f"{memory_text(memory_limit())} here{remedy}"
        )


def memory_text(size: float) -> str:
    for unit, name in (1 << 20, "MiB"), (1 << 30, "GiB"), (1 << 40, "TiB"):
        if size < 1000 * unit:
            return f"{size / unit:.3g} {name}"
    return "1000 TiB or more"
