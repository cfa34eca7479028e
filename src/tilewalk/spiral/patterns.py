"""A zone as it is read off the spiral, and the integer coordinates that find a tile in it.

A zone repeats every few rings, moved out along its ray; a side also repeats along each ring.
Dividing a tile's position by those two vectors leaves a remainder, which picks the *slot* of the
only letter that the tile can be. The quotients then give its ring, and its index in the zone.
"""

from math import gcd
from typing import NamedTuple

from tilewalk.kernels import Array, divided, kernel, unsigned
from tilewalk.tiling import Tile
from tilewalk.tiling.plane import Vector, cross, dot


class UncertifiedError(Exception):
    """These tables cannot be shown to describe the spiral."""


def require(condition: object, failure: str) -> None:
    if not condition:
        raise UncertifiedError(failure)


class Pattern(NamedTuple):
    """Rings count from the first that is not in the core. Ring r + len(words) is ring r, moved."""

    words: tuple[tuple[Tile, ...], ...]
    outwards: Vector
    along: Vector = (0, 0)  # by which a side repeats
    last_tiles: tuple[Tile, ...] = ()  # of a side, for the rings of the next corner's period


class Zone(NamedTuple):
    """The coordinate `out` is constant along a side, and `along` completes the basis."""

    period: int
    out_i: int
    out_j: int
    out_per_period: int
    along_i: int
    along_j: int
    along_per_period: int
    along_per_repeat: int
    first_slot: int


class Slot(NamedTuple):
    """The ring and index of a letter's tile whose quotients are 0. An empty slot has no length."""

    ring: int
    index_: int
    length: int


EMPTY = Slot(-1, 0, 0)


def moved(tile: Tile, vector: Vector, times: int = 1) -> Tile:
    return tile[0] + vector[0] * times, tile[1] + vector[1] * times, tile[2]


@kernel
def divide(zone: Zone, tile: Tile) -> tuple[int, int, int]:
    """Return a tile's slot, and its quotients by the zone's two vectors."""
    i, j, kind = tile
    periods, out = divided(zone.out_i * i + zone.out_j * j, zone.out_per_period)
    along = zone.along_i * i + zone.along_j * j - zone.along_per_period * periods
    repeats, along = divided(along, zone.along_per_repeat)
    slot = zone.first_slot + (kind * zone.out_per_period + out) * zone.along_per_repeat + along
    return slot, periods, repeats


@kernel
def ring_and_index(zone: Zone, slot: Slot, periods: int, repeats: int) -> tuple[int, int]:
    return slot.ring + zone.period * periods, slot.index_ + slot.length * repeats


@kernel
def place_in(zone: Zone, slots: Array, tile: Tile) -> tuple[int, int]:
    """The ring and index that a tile would have if the zone went on for ever; else ring -1."""
    at, periods, repeats = divide(zone, tile)
    slot = slots[unsigned(at)]
    return ring_and_index(zone, slot, periods, repeats) if slot.length else (-1, 0)


def add_zone(pattern: Pattern, side_step: Vector, kinds: int, slots: list[Slot]) -> Zone:
    """Append a pattern's slots. A corner borrows the step of a side next to it."""
    require(pattern.words and all(pattern.words), "a word is empty")
    require(cross(pattern.outwards, side_step), "a side runs along its ray")
    step = side_step if pattern.last_tiles else _wider_than(pattern, side_step)
    multiple = gcd(*step)
    i, j = step[0] // multiple, step[1] // multiple
    out = (j, -i) if cross(pattern.outwards, step) > 0 else (-j, i)
    inverse = pow(i, -1, abs(j)) if j else i
    along = inverse, (1 - inverse * i) // j if j else 0
    out_gain, along_gain = dot(out, pattern.outwards), dot(along, pattern.outwards)
    zone = Zone(len(pattern.words), *out, out_gain, *along, along_gain, multiple, len(slots))

    slots += [EMPTY] * (kinds * zone.out_per_period * multiple)
    for ring, word in enumerate(pattern.words):
        for index, tile in enumerate(word):
            at, periods, repeats = divide(zone, tile)
            require(slots[at] is EMPTY, "two letters share a slot")
            slots[at] = Slot(ring - zone.period * periods, index - len(word) * repeats, len(word))
    require(not pattern.last_tiles or EMPTY not in slots[zone.first_slot :], "a side has a hole")
    return zone


def _wider_than(corner: Pattern, step: Vector) -> Vector:
    """A multiple of `step` that clears a corner, so that its letters fall in different slots."""
    least: dict[int, int] = {}
    offsets = [(k, cross(corner.outwards, (i, j))) for word in corner.words for i, j, k in word]
    for kind, offset in sorted(offsets):
        least.setdefault(kind, offset)
    width = max(offset - least[kind] for kind, offset in offsets)
    times = width // abs(cross(corner.outwards, step)) + 1
    return step[0] * times, step[1] * times
