"""The Walks and Footprints types."""

from typing import ClassVar

from tilewalk.errors import LimitError
from tilewalk.inputs import one_of, shown, thread_count, whole_number
from tilewalk.paths.enumeration import listed_counts
from tilewalk.tiling import TOUCHES, Tiling, TilingLike
from tilewalk.value import Value

MAX_COUNTED_STEPS = 120


class _Paths(Value):
    _fields = ("n", "tiling", "start", "touch")
    _are_footprints: ClassVar[bool]
    n: int
    tiling: Tiling
    start: int
    touch: str

    def __init__(
        self, n: int, tiling: TilingLike = "square", start: int = 0, touch: str = "edge"
    ) -> None:
        tiling = Tiling.load(tiling)
        self._set(n=whole_number(n, "the number of steps", 0), tiling=tiling)
        self._set(start=tiling.kind(start, "start"), touch=one_of(touch, "touch", TOUCHES))

    def count(self, *, threads: int | None = None) -> int:
        """How many there are, exactly."""
        return self.counts(threads=threads)[-1]

    def counts(self, *, threads: int | None = None) -> list[int]:
        """The counts for 0, 1, ..., n steps. They cost no more than the last alone."""
        threads = thread_count(threads)
        self.require_countable()
        steps = self.tiling.steps(self.touch)
        if counts := listed_counts(steps, self.start, self.n, self._are_footprints):
            return counts

        from tilewalk.paths.counting import swept_counts

        footprints = self._are_footprints
        return swept_counts(self.tiling, self.start, self.touch, self.n, footprints, threads)

    def require_countable(self) -> None:
        if self.n > MAX_COUNTED_STEPS:
            raise LimitError(
                f"cannot count to n = {shown(self.n)}: the limit is {MAX_COUNTED_STEPS} steps"
            )


class Walks(_Paths):
    """The self-avoiding walks of `n` steps from tile `start` of the unit cell.

    A step goes to a tile that shares an "edge", or with `touch="corner"` an edge or a corner.
    """

    _are_footprints = False


class Footprints(_Paths):
    """The different sets of tiles that the `Walks` with the same arguments cover."""

    _are_footprints = True
