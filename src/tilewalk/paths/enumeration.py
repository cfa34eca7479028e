"""Count short walks and their footprints by listing them all. This needs nothing compiled."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import log

from tilewalk.tiling import Steps, Tile
from tilewalk.tiling.tiles import neighbours

# Listing this many walks takes about as long as loading the compiled sweep.
MAX_LISTED = 1_000_000
SAMPLE = 3000  # so many walks show how fast their number grows


def listed_counts(steps: Steps, start: int, n: int, footprints: bool) -> list[int]:
    """Return the counts for 0..n steps."""
    levels = islice(_levels(steps, start), n + 1)
    return [len({used for used, _ in walks}) if footprints else len(walks) for walks in levels]


def is_listable(steps: Steps, start: int, n: int) -> bool:
    most = max(map(len, steps))
    return most * (most - 1) ** n <= MAX_LISTED or n <= steps_for(steps, start, log(MAX_LISTED))


def steps_for(steps: Steps, start: int, log_walks: float) -> int:
    """Roughly the most steps with no more than so many walks."""
    n, log_known, per_step = _growth(steps, start)
    return int(n + (log_walks - log_known) / per_step)


def log_growth(steps: Steps, start: int) -> float:
    """Roughly how much each step adds to the logarithm of the number of walks."""
    return _growth(steps, start)[2]


@lru_cache(16)
def _growth(steps: Steps, start: int) -> tuple[int, float, float]:
    logs: list[float] = []
    for walks in _levels(steps, start):
        logs.append(log(len(walks)))
        if len(walks) > SAMPLE and len(logs) > 2:
            break
    return len(logs) - 1, logs[-1], (logs[-1] - logs[-3]) / 2


def _levels(steps: Steps, start: int) -> Iterator[list[tuple[int, int]]]:
    """Yield the walks of 0, 1, ... steps. Each is the bits of all its tiles, and of its last."""
    bits: dict[Tile, int] = {(0, 0, start): 1}
    around: dict[int, list[int]] = {}
    walks = [(1, 1)]
    while True:
        yield walks
        for tile, bit in list(bits.items())[len(around) :]:
            around[bit] = [bits.setdefault(to, 1 << len(bits)) for to in neighbours(steps, tile)]
        walks = [(used | to, to) for used, last in walks for to in around[last] if not used & to]
