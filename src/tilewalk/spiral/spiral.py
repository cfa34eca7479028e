"""The Spiral type."""

from collections.abc import Sequence

from tilewalk.inputs import one_of, whole_number
from tilewalk.spiral.numbering import Numbering
from tilewalk.spiral.simulation import Simulation
from tilewalk.tiling import TOUCHES, Tiling, TilingLike
from tilewalk.tiling.plane import cross
from tilewalk.value import Value


class Spiral(Value):
    """The tiles of a tiling, numbered from 1 in an anticlockwise spiral.

    Tile 1 is tile `start` of the unit cell. `ring` says which tiles a tile numbers on its round,
    and `touch` which tiles `neighbours` returns: those that share an "edge", or also a "corner".
    Every call takes a constant number of arithmetic steps, for integers of any size.
    """

    _fields = ("tiling", "start", "ring", "touch")
    tiling: Tiling
    start: int
    ring: str
    touch: str
    _numbering: Numbering

    def __init__(
        self,
        tiling: TilingLike = "square",
        start: int = 0,
        ring: str = "corner",
        touch: str = "edge",
    ) -> None:
        tiling = Tiling.load(tiling)
        start = tiling.kind(start, "start")
        ring, touch = one_of(ring, "ring", TOUCHES), one_of(touch, "touch", TOUCHES)
        simulation = Simulation(tiling.steps(ring), start, 0, 1)
        numbering = Numbering(simulation, cross(*tiling.periods) > 0, tiling.steps(touch))
        self._set(tiling=tiling, start=start, ring=ring, touch=touch, _numbering=numbering)

    def neighbours(self, n: int) -> tuple[int, ...]:
        """The numbers of the tiles that touch tile `n`, ascending."""
        return tuple(sorted(self._numbering.neighbours(whole_number(n, "a tile number", 1))))

    def locate(self, n: int) -> tuple[int, ...]:
        """Tile `n` as (i, j, kind), or as (i, j) if the unit cell has one tile."""
        return self.tiling.shorten(self._numbering.locate(whole_number(n, "a tile number", 1)))

    def number(self, tile: Sequence[int]) -> int:
        """The number of a tile: the inverse of `locate`."""
        return self._numbering.number(self.tiling.tile(tile))

    def ring_size(self, ring: int) -> int:
        """How many tiles a ring has. Ring 0 is the start tile."""
        ring = whole_number(ring, "a ring number", 0)
        return self._numbering.ring_start(ring + 1) - self._numbering.ring_start(ring)
