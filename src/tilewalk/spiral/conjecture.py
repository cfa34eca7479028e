"""Read the zones off a simulation. What is read is a conjecture until it is certified."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import gcd, lcm
from typing import NamedTuple

from tilewalk.spiral.laps import Pattern, UncertifiedError, moved
from tilewalk.spiral.simulation import Simulation
from tilewalk.spiral.zones import Compass, sector_of
from tilewalk.tiling import Tile
from tilewalk.tiling.plane import Vector, cross, minus
from tilewalk.tiling.reach import Velocity, velocity_hull

FIRST_RING = 8
MAX_CORE = 1_000_000
MAX_RUNS = 500_000
# The order of a corner's tiles may take this many times as long to repeat as its shape.
MAX_MULTIPLE = 6


class Conjecture(NamedTuple):
    first_ring: int
    compass: Compass
    patterns: Sequence[Pattern]


def conjectures(simulation: Simulation, anticlockwise: bool) -> Iterator[Conjecture]:
    hull = velocity_hull(simulation.steps)[:: 1 if anticlockwise else -1]
    if lcm(*(velocity.length for velocity in hull)) * 2 * len(hull) > MAX_RUNS:
        return
    homes, ring = _homes(simulation), FIRST_RING
    while simulation.ring_start(ring) <= MAX_CORE:
        reader = ZoneReader(simulation, hull, homes, ring)
        try:
            patterns = reader.patterns()
        except UncertifiedError:
            patterns = []
        if patterns:
            yield Conjecture(ring, reader.compass, patterns)
        ring += ring // 3


def _homes(simulation: Simulation) -> list[Vector]:
    """Where each kind first appears: a file may put its tiles far from one another."""
    homes: dict[int, Vector] = {}
    n = simulation.first
    while len(homes) < len(simulation.steps):
        i, j, kind = simulation.locate(n)
        homes.setdefault(kind, (i, j))
        n += 1
    return [homes[kind] for kind in sorted(homes)]


class ZoneReader:
    """Reads from ring `first` on. `hull` runs the way that the spiral turns."""

    def __init__(
        self, simulation: Simulation, hull: Sequence[Velocity], homes: Sequence[Vector], first: int
    ) -> None:
        self._simulation, self._first, self._homes = simulation, first, homes
        self._turn = 1 if cross(hull[0][:2], hull[1][:2]) > 0 else -1
        self._aim(hull)
        start = simulation.locate(self._start(0))
        sector = sector_of(self.compass, start)
        seam = sector + self._is_past_middle(start, sector)
        self._aim([*hull[seam:], *hull[:seam]])

    def _aim(self, hull: Sequence[Velocity]) -> None:
        self._rays = [*hull, hull[0]]
        normals = [(-self._turn * dj, self._turn * di) for di, dj, _ in hull]
        self.compass = Compass(normals, self._homes)

    def patterns(self) -> list[Pattern]:
        periods = list(map(self._period, range(len(self._rays))))
        periods[0] = periods[-1] = lcm(periods[0], periods[-1])
        outwards = [_travel(ray, period) for ray, period in zip(self._rays, periods)]
        tile, rings = self._simulation.locate, range(max(periods))
        done, patterns = [self._start(ring) for ring in rings], []

        for sector, period in enumerate(periods[:-1]):
            along, sides = self._sides(sector, lcm(period, periods[sector + 1]), rings)
            starts = [side.start for side in sides]
            seconds = [self._number(moved(tile(start), along)) for start in starts]
            lasts = tuple(tile(side[-1]) for side in sides[: periods[sector + 1]])
            patterns.append(Pattern(self._words(period, done, starts), outwards[sector]))
            patterns.append(
                Pattern(self._words(period, starts, seconds), outwards[sector], along, lasts)
            )
            done = [side.stop for side in sides]
        stops = [self._start(ring + 1) for ring in rings]
        return [*patterns, Pattern(self._words(periods[-1], done, stops), outwards[-1])]

    def _words(
        self, period: int, starts: list[int], stops: list[int]
    ) -> tuple[tuple[Tile, ...], ...]:
        spans = map(range, starts[:period], stops)
        return tuple(tuple(map(self._simulation.locate, span)) for span in spans)

    def _start(self, ring: int) -> int:
        return self._simulation.ring_start(self._first + ring)

    def _number(self, tile: Tile) -> int:
        return self._simulation.numbers.get(tile, -1)

    def _is_past_middle(self, tile: Tile, sector: int) -> bool:
        near, far = self._rays[sector : sector + 2]
        middle = (
            near.di * far.length + far.di * near.length,
            near.dj * far.length + far.dj * near.length,
        )
        return self._turn * cross(middle, minus(tile[:2], self._homes[tile[2]])) > 0

    def _middle(self, ring: int, sector: int) -> int:
        """The number of a tile half way along a side; before and after all, the ring's ends."""
        numbers = range(self._start(ring), self._start(ring + 1))
        sectors = len(self._rays) - 1
        if not 0 <= sector < sectors:
            return numbers[0 if sector < 0 else -1]

        def progress(n: int) -> tuple[int, bool]:
            tile = self._simulation.locate(n)
            own = sector_of(self.compass, tile)
            share = (n - numbers.start) / len(numbers)
            is_past = self._is_past_middle(tile, own)
            # A ring may begin a little before its first ray, and end a little after it.
            if own == sectors - 1 and share < 0.25:
                return -1, is_past
            return sectors if own == 0 and share > 0.75 else own, is_past

        return numbers[min(bisect_left(numbers, (sector, True), key=progress), len(numbers) - 1)]

    def _period(self, corner: int) -> int:
        """After how many rings the stretch round a corner comes again, moved along its ray."""
        length = self._rays[corner].length
        for period in range(length, length * MAX_MULTIPLE + 1, length):
            if all(self._recurs(corner, ring, period) for ring in range(period)):
                return period
        raise UncertifiedError("a corner does not repeat")

    def _recurs(self, corner: int, ring: int, period: int) -> bool:
        later = range(self._start(ring + period), self._start(ring + period + 1))
        vector, tile = _travel(self._rays[corner], period), self._simulation.locate
        stretch = range(self._middle(ring, corner - 1), self._middle(ring, corner) + 1)
        images = [self._number(moved(tile(n), vector)) for n in stretch]
        return all(n in later for n in images) and all(b == a + 1 for a, b in pairwise(images))

    def _sides(self, sector: int, period: int, rings: range) -> tuple[Vector, list[range]]:
        """The shortest step by which a side repeats, and its numbers in each ring."""
        growth = minus(_travel(self._rays[sector + 1], period), _travel(self._rays[sector], period))
        most = gcd(*growth)
        for times in (times for times in range(most, 0, -1) if most % times == 0):
            step = growth[0] // times, growth[1] // times
            sides = [self._stretch(ring, sector, step) for ring in rings]
            if all(sides):
                return step, sides
        raise UncertifiedError("a side does not repeat")

    def _stretch(self, ring: int, sector: int, step: Vector) -> range:
        """The longest stretch through a side's middle that repeats by `step` and leaves corners."""
        middle, tile = self._middle(ring, sector), self._simulation.locate
        bounds = range(self._start(ring) + 1, self._start(ring + 1) - 1)
        ahead, behind = (self._number(moved(tile(middle), step, way)) for way in (1, -1))
        length = ahead - middle
        if length <= 0 or middle - behind != length or ahead not in bounds or behind not in bounds:
            return range(0)

        def extent(way: int) -> int:
            n = middle
            while (
                n + way in bounds
                and self._number(moved(tile(n + way), step, -way)) == n + way - way * length
                and sector_of(self.compass, tile(n + way)) == sector
            ):
                n += way
            return n

        side = range(extent(-1) + 1, extent(1))
        return side if len(side) > 2 * length else range(0)


def _travel(ray: Velocity, rings: int) -> Vector:
    return ray.di * rings // ray.length, ray.dj * rings // ray.length
