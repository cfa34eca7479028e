"""What a long count tells its caller."""

from typing import NamedTuple

# Each in seconds, its name, and how many of it are too many.
UNITS = (1, "s", 120), (60, "min", 120), (3600, "hours", 48), (86400, "days", 730)


class Estimate(NamedTuple):
    """Extrapolated from smaller n. `memory` is in bytes. Both are 0 for a very small count."""

    seconds: float
    memory: int

    def __str__(self) -> str:
        from tilewalk.memory import amount

        if not self.memory:
            return "under a second"
        return f"about {_duration(self.seconds)} and {amount(self.memory)} of memory"


class Progress(NamedTuple):
    """What a count's `progress` function is given."""

    done: float  # the share of the work, from 0 to 1
    estimate: Estimate  # made before this run began


def _duration(seconds: float) -> str:
    for unit, name, most in UNITS:
        if seconds < unit * most:
            return f"{max(seconds / unit, 1):.0f} {name}"
    return f"{seconds / 31_557_600:.3g} years"
