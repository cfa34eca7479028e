"""What passes between a sweep and whoever runs it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from tilewalk.kernels import Array
from tilewalk.paths.sweep.tally import Modulus

Item = TypeVar("Item")

# Work is counted, not timed, so that it is the same on every machine. A unit is about 1 ns.
PER_WORD, PER_SIGNATURE, PER_TILE = 7, 90, 25_000


class Snapshot(NamedTuple):
    """A sweep between two tiles, or after the last if `tile` is None."""

    tile: int | None
    totals: Sequence[int]
    arrays: Sequence[Array] = ()


class Meter:
    """Follows the sweeps of one strip. `poll` is called often, and may raise to stop them."""

    def __init__(self, poll: Callable[[], None] = lambda: None) -> None:
        self.poll = poll
        self.work = self.overhead = self.peak_bytes = 0

    def polling(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            self.poll()
            yield item

    def crossed(self, work: int, held_bytes: int) -> None:
        """One tile has been swept."""
        self.work, self.overhead = self.work + int(work), self.overhead + PER_TILE
        self.peak_bytes = max(self.peak_bytes, int(held_bytes))

    # A plain meter keeps no snapshots; one from a checkpoint does.

    def is_due(self) -> bool:
        return False

    def save(self, modulus: Modulus, snapshot: Snapshot) -> None:
        pass

    def load(self, modulus: Modulus) -> Snapshot | None:
        """Where an earlier run got to. This restores the modulus's flag too."""
        return None
