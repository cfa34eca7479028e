"""From tiles to numbers, in constant time.

The rays cut the plane into sectors. A tile lies in the side that crosses its sector, or before or
after that side in a corner, or else in the core. Zone 2s is corner s, and zone 2s + 1 is side s.

A zone repeats every few rings, moved out along its ray; a side also repeats along each ring.
Dividing a tile's position by those two vectors leaves a remainder, which picks the *slot* of the
only letter that the tile can be. The quotients then give its ring, and its index in the zone.
"""

from collections.abc import Sequence
from math import gcd, lcm
from typing import NamedTuple

from tilewalk.runtime.kernels import divided, kernel, unsigned
from tilewalk.spiral.laps import Laps, Pattern, assemble, is_within, moved, require, run_start
from tilewalk.tiling import Tile
from tilewalk.tiling.plane import Vector, cross, dot

IN_CORE = -1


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


@kernel
def slot_of(zone: Zone, tile: Tile) -> tuple[int, int, int]:
    """Return a tile's slot, and its quotients by the zone's two vectors."""
    i, j, kind = tile
    periods, out = divided(zone.out_i * i + zone.out_j * j, zone.out_per_period)
    along = zone.along_i * i + zone.along_j * j - zone.along_per_period * periods
    repeats, along = divided(along, zone.along_per_repeat)
    slot = zone.first_slot + (kind * zone.out_per_period + out) * zone.along_per_repeat + along
    return slot, periods, repeats


@kernel
def place_in(zone: Zone, slots: Sequence[Slot], tile: Tile) -> tuple[int, int]:
    """The ring and index that a tile would have if the zone went on for ever; else ring -1."""
    at, periods, repeats = slot_of(zone, tile)
    slot = slots[unsigned(at)]
    if not slot.length:
        return -1, 0
    return slot.ring + zone.period * periods, slot.index_ + slot.length * repeats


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
            at, periods, repeats = slot_of(zone, tile)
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


class Compass(NamedTuple):
    """The rays, in the spiral's order. Opposite each ray lies another."""

    normals: Sequence[Vector]  # positive for the half turn after each ray
    homes: Sequence[Vector]  # for each kind, where its rays begin


class Zones(NamedTuple):
    laps: Laps
    compass: Compass
    zones: Sequence[Zone]
    slots: Sequence[Slot]


@kernel
def sector_of(compass: Compass, tile: Tile) -> int:
    """Sector s lies between ray s and the next."""
    i, j, kind = tile
    home_i, home_j = compass.homes[unsigned(kind)]
    i, j, half = i - home_i, j - home_j, len(compass.normals) // 2
    normal_i, normal_j = compass.normals[0]
    sector = first = 0 if normal_i * i + normal_j * j >= 0 else half
    for ray in range(1, half):
        normal_i, normal_j = compass.normals[unsigned(first + ray)]
        sector += normal_i * i + normal_j * j >= 0
    return sector


@kernel
def number_in_zone(zones: Zones, zone: int, tile: Tile) -> tuple[int, int]:
    """A tile's number if it is in the zone, else IN_CORE; and its index if the zone went on."""
    ring, index = place_in(zones.zones[unsigned(zone)], zones.slots, tile)
    if ring >= 0:
        lap, ring = divided(ring, zones.laps.period)
        run = zones.laps.runs[unsigned(ring * len(zones.zones) + zone)]
        if is_within(run, lap, index, 0, 0):
            return run_start(zones.laps, run, lap) + index, index
    return IN_CORE, index


@kernel
def number_in_sector(zones: Zones, tile: Tile, sector: int) -> int:
    n, index = number_in_zone(zones, 2 * sector + 1, tile)
    if n == IN_CORE:
        corner, last = 2 * sector + (0 if index < 0 else 2), len(zones.zones) - 1
        n, _ = number_in_zone(zones, corner, tile)
        if n == IN_CORE and corner % last == 0:  # rings begin and end on the same ray
            n, _ = number_in_zone(zones, last - corner, tile)
    return n


@kernel
def tile_number(zones: Zones, tile: Tile) -> int:
    """Return a tile's number, or IN_CORE."""
    return number_in_sector(zones, tile, sector_of(zones.compass, tile))


def zone_start(zones: Zones, ring: int, zone: int) -> int:
    """The number at which a ring's part of a zone begins. Rings count from the end of the core."""
    lap, ring = divmod(ring, zones.laps.period)
    return run_start(zones.laps, zones.laps.runs[ring * len(zones.zones) + zone], lap)


def build_zones(patterns: Sequence[Pattern], compass: Compass, first: int) -> Zones:
    """Index the patterns, and number their tiles from `first`."""
    slots: list[Slot] = []
    steps = [patterns[min(zone | 1, len(patterns) - 2)].along for zone in range(len(patterns))]
    zones = [add_zone(*pair, len(compass.homes), slots) for pair in zip(patterns, steps)]
    period = lcm(*(zone.period for zone in zones))
    sizes = [
        _side_sizes(pattern, patterns[index + 1], zones[index], slots, period)
        if index % 2
        else [(len(pattern.words[ring % len(pattern.words)]), 0) for ring in range(period)]
        for index, pattern in enumerate(patterns)
    ]
    return Zones(assemble(patterns, sizes, first), compass, zones, slots)


def _side_sizes(
    side: Pattern, corner: Pattern, zone: Zone, slots: list[Slot], period: int
) -> list[tuple[int, int]]:
    """A side begins on its own ray, and ends on the next corner's. It must suit them both."""
    own, theirs = len(side.words), len(corner.words)
    require(len(side.last_tiles) == theirs, "a side does not end at its corner")
    for ring, word in enumerate(side.words):
        tiles = *word, moved(word[0], side.along)
        places = [place_in(zone, slots, moved(tile, corner.outwards)) for tile in tiles]
        expected = [(ring + theirs, places[0][1] + index) for index in range(len(tiles))]
        require(places == expected, "a side does not repeat along the next ray")

    both, sizes = lcm(own, theirs), []
    for ring in range(2 * both):
        last = moved(side.last_tiles[ring % theirs], corner.outwards, ring // theirs)
        its_ring, index = place_in(zone, slots, last)
        require(its_ring == ring and index >= 0, "a side ends outside its ring")
        sizes.append(index + 1)
    for gap in own, theirs:
        require(all(a <= b for a, b in zip(sizes, sizes[gap:])), "a side shrinks")
    gains = [later - size for size, later in zip(sizes, sizes[both:])]
    return [
        (sizes[phase] + gains[phase] * times, gains[phase] * (period // both))
        for times in range(period // both)
        for phase in range(both)
    ]
