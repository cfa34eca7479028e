"""Read the runs of a lap off a simulation. What is read is a conjecture until it is certified."""

from collections.abc import Sequence
from itertools import groupby
from math import gcd

from tilewalk.spiral.laps import Pattern
from tilewalk.spiral.simulation import Simulation
from tilewalk.spiral.zones import Compass, UncertifiedError, sector_of
from tilewalk.tiling import Tile
from tilewalk.tiling.plane import Vector, cross, dot, minus, round_pairs
from tilewalk.tiling.reach import Velocity


class Outline:
    """The polygon by which a spiral grows in a lap of `period` rings.

    `hull` runs the way that the spiral turns. The rays begin with the one on which `ring` starts.
    """

    def __init__(
        self, hull: Sequence[Velocity], period: int, homes: Sequence[Vector], ring: Sequence[Tile]
    ) -> None:
        self.period = period
        rays = [(di * period // length, dj * period // length) for di, dj, length in hull]
        turn = 1 if cross(rays[0], rays[1]) > 0 else -1
        self.rays, self.compass = rays, Compass([(-turn * j, turn * i) for i, j in rays], homes)
        sector, after, before = self.bearing(ring[0])
        seam = sector + (before < after)
        self.rays = rays[seam:] + rays[:seam]
        self.compass = Compass(self.compass.normals[seam:] + self.compass.normals[:seam], homes)

    def bearing(self, tile: Tile) -> tuple[int, int, int]:
        """A tile's sector, and how far it lies from its two rays, in rings' growth of the side."""
        sector = sector_of(self.compass, tile)
        following = (sector + 1) % len(self.rays)
        near, far = self.compass.normals[sector], self.compass.normals[following]
        offset = minus(tile[:2], self.compass.homes[tile[2]])
        area = dot(near, self.rays[following])
        after, before = dot(near, offset), -dot(far, offset)
        return sector, after * self.period // area, before * self.period // area


def read_lap(
    simulation: Simulation, outline: Outline, first_ring: int, depth: int
) -> list[Pattern]:
    """Cut each ring of a lap into corners, `depth` wide on both hands, and the sides between."""
    rings = [list(simulation.ring(first_ring + k)) for k in range(outline.period)]
    stretches = [_stretches(ring, outline, depth) for ring in rings]
    repeats = [
        _least_repeat([ring[own[sector]] for ring, own in zip(rings, stretches)], minus(far, near))
        for sector, (near, far) in enumerate(round_pairs(outline.rays))
    ]
    patterns = []
    for ring, own in zip(rings, stretches):
        done = 0
        for ray, stretch, (step, growth) in zip(outline.rays, own, repeats):
            side = ring[stretch]
            length = side.index(moved(side[0], step))
            count = len(side) // length
            patterns.append(Pattern(tuple(ring[done : stretch.start]), ray))
            patterns.append(Pattern(tuple(side[:length]), ray, step, count, growth))
            done = stretch.start + count * length
        patterns.append(Pattern(tuple(ring[done:]), outline.rays[0]))
    return patterns


def widen(patterns: Sequence[Pattern], period: int, depth: int) -> tuple[int, list[Pattern]]:
    """Give the corners `depth` more of each side, and skip laps until the sides can spare that.

    Returns the number of laps skipped, and the same spiral from there on.
    """
    margins = [-(-depth * pattern.growth // period) for pattern in patterns]
    skipped = -(-depth // period)
    for pattern, margin in zip(patterns, margins):
        while pattern.repeats + pattern.growth * skipped <= 2 * margin:
            skipped += 1

    def tiles(pattern: Pattern, repeats: range) -> tuple[Tile, ...]:
        word = [moved(tile, pattern.per_lap, skipped) for tile in pattern.word]
        return tuple(moved(tile, pattern.per_repeat, repeat) for repeat in repeats for tile in word)

    wide: list[Pattern] = []
    spilled: tuple[Tile, ...] = ()
    for pattern, margin in zip(patterns, margins):
        if not pattern.growth:
            wide.append(pattern._replace(word=spilled + tiles(pattern, range(1))))
            spilled = ()
            continue
        count = pattern.repeats + pattern.growth * skipped
        wide[-1] = wide[-1]._replace(word=wide[-1].word + tiles(pattern, range(margin)))
        word = tiles(pattern, range(margin, margin + 1))
        wide.append(pattern._replace(word=word, repeats=count - 2 * margin))
        spilled = tiles(pattern, range(count - margin, count))
    return skipped, wide


def moved(tile: Tile, vector: Vector, times: int = 1) -> Tile:
    return tile[0] + vector[0] * times, tile[1] + vector[1] * times, tile[2]


def _stretches(ring: Sequence[Tile], outline: Outline, depth: int) -> list[slice]:
    """For each sector, the longest stretch of a ring that keeps `depth` away from its rays."""
    sectors = [
        sector if min(after, before) >= depth else None
        for sector, after, before in map(outline.bearing, ring)
    ]
    longest = [slice(0, 0)] * len(outline.rays)
    start = 0
    for sector, group in groupby(sectors):
        size = len(list(group))
        if sector is not None and size > longest[sector].stop - longest[sector].start:
            longest[sector] = slice(start, start + size)
        start += size
    ends = [end for stretch in longest for end in (stretch.start, stretch.stop)]
    if ends != sorted(ends) or any(stretch.stop == 0 for stretch in longest):
        raise UncertifiedError("a ring does not pass the sectors in order")
    return longest


def _least_repeat(sides: Sequence[Sequence[Tile]], growth: Vector) -> tuple[Vector, int]:
    """The shortest step by which all the sides repeat, and how many of them make up `growth`."""
    most = gcd(*growth)
    for times in range(most, 0, -1):
        step = growth[0] // times, growth[1] // times
        if most % times == 0 and all(_repeats_by(side, step) for side in sides):
            return step, times
    raise UncertifiedError("a side does not repeat")


def _repeats_by(side: Sequence[Tile], step: Vector) -> bool:
    if moved(side[0], step) not in side:
        return False
    length = side.index(moved(side[0], step))
    return all(moved(tile, step) == later for tile, later in zip(side, side[length:]))
