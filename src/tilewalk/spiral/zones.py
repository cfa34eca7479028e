"""From tiles to numbers, in constant time.

The rays through the spiral's corners cut the plane into sectors. Each sector has a zone for the
sides that cross it, and each ray a zone for its corners. All the runs of a zone move by the same
two vectors, one per lap and one per repeat. Dividing a tile's position by those vectors gives a
lap and a repeat, and the remainder picks the slot of the only letter that the tile can be.
"""

from collections.abc import Sequence
from math import gcd
from typing import NamedTuple

from tilewalk.kernels import Array, divided, kernel, unsigned
from tilewalk.spiral.laps import Laps, number_at, repeats_in
from tilewalk.tiling import Tile
from tilewalk.tiling.plane import Vector, cross, dot

NO_RUN = -1


class UncertifiedError(Exception):
    """These tables cannot be shown to describe the spiral."""


class Zone(NamedTuple):
    """Integer coordinates: `out` is constant along a repeat, and `along` completes the basis."""

    out_i: int
    out_j: int
    out_per_lap: int
    along_i: int
    along_j: int
    along_per_lap: int
    along_per_repeat: int
    first_slot: int


class Slot(NamedTuple):
    """A letter, and the quotients that its tile gives in lap 0 and repeat 0."""

    run: int
    letter: int
    lap: int
    repeat: int


class Compass(NamedTuple):
    """The rays, in the spiral's order. Opposite each ray lies another."""

    normals: Array  # positive for the half turn after each ray
    homes: Array  # for each kind, where its rays begin


class Zones(NamedTuple):
    laps: Laps
    compass: Compass
    zones: Array  # corner 0, side 0, corner 1, ..., and corner 0 again
    slots: Array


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
def divide(zone: Zone, tile: Tile) -> tuple[int, int, int]:
    """Return a tile's slot, and its quotients by the zone's lap and repeat."""
    i, j, kind = tile
    lap, out = divided(zone.out_i * i + zone.out_j * j, zone.out_per_lap)
    along = zone.along_i * i + zone.along_j * j - zone.along_per_lap * lap
    repeat, along = divided(along, zone.along_per_repeat)
    slot = zone.first_slot + (kind * zone.out_per_lap + out) * zone.along_per_repeat + along
    return slot, lap, repeat


def find_tile(zones: Zones, tile: Tile) -> tuple[int, int, int]:
    """Return a tile's (slot, run, number). The run is NO_RUN for a tile of the core."""
    return find_in_sector(zones, tile, sector_of(zones.compass, tile))


@kernel
def find_in_sector(zones: Zones, tile: Tile, sector: int) -> tuple[int, int, int]:
    side = index = 2 * sector + 1
    while True:
        at, lap, repeat = divide(zones.zones[unsigned(index)], tile)
        slot = zones.slots[unsigned(at)]
        if slot.run == NO_RUN:
            return at, NO_RUN, 0
        run = zones.laps.runs[unsigned(slot.run)]
        lap, repeat = lap - slot.lap, repeat - slot.repeat
        in_line = 0 <= repeat < repeats_in(run, lap)
        if in_line and lap >= 0:
            return at, slot.run, number_at(zones.laps, run, lap, repeat) + slot.letter
        if in_line or index != side:
            return at, NO_RUN, 0
        index += -1 if repeat < 0 else 1


def build_zones(laps: Laps, compass: Compass) -> Zones:
    """Invert the laps. Distinct tiles get distinct numbers, since each letter has one slot."""
    count = 2 * len(compass.normals)
    members: list[list[int]] = [[] for _ in range(count)]
    for index in range(len(laps.runs)):
        members[index % (count + 1) % count].append(index)  # a ring ends in its first corner

    zones: list[Zone] = []
    slots: list[Slot] = []
    for place, indices in enumerate(members):
        runs = [laps.runs[index] for index in indices]
        letters = [
            (index, letter, laps.letters[run.first_letter + letter])
            for index, run in zip(indices, runs)
            for letter in range(run.length)
        ]
        side = laps.runs[place | 1]
        per_lap, per_repeat = (side.lap_i, side.lap_j), (side.repeat_i, side.repeat_j)
        if any((run.lap_i, run.lap_j) != per_lap for run in runs):
            raise UncertifiedError("a run moves away from its zone")
        if place % 2 == 0:
            per_repeat = _wider_than([tile for _, _, tile in letters], per_lap, per_repeat)
        elif any((run.repeat_i, run.repeat_j) != per_repeat for run in runs):
            raise UncertifiedError("the sides of a zone repeat unlike")

        zone = _zone(per_lap, per_repeat, len(slots))
        size = len(compass.homes) * zone.out_per_lap * zone.along_per_repeat
        slots += [Slot(NO_RUN, 0, 0, 0)] * size
        for index, letter, tile in letters:
            at, lap, repeat = divide(zone, tile)
            if slots[at].run != NO_RUN:
                raise UncertifiedError("two letters share a slot")
            slots[at] = Slot(index, letter, lap, repeat)
        zones.append(zone)
    return Zones(laps, compass, [*zones, zones[0]], slots)


def _wider_than(tiles: Sequence[Tile], per_lap: Vector, step: Vector) -> Vector:
    """A multiple of `step` that clears a corner, so that its letters fall in different slots."""
    least: dict[int, int] = {}
    offsets = [(kind, cross(per_lap, (i, j))) for i, j, kind in tiles]
    for kind, offset in sorted(offsets):
        least.setdefault(kind, offset)
    width = max(offset - least[kind] for kind, offset in offsets)
    times = width // max(abs(cross(per_lap, step)), 1) + 1
    return step[0] * times, step[1] * times


def _zone(per_lap: Vector, per_repeat: Vector, first_slot: int) -> Zone:
    if cross(per_lap, per_repeat) == 0:
        raise UncertifiedError("a side runs along its ray")
    multiple = gcd(*per_repeat)
    i, j = per_repeat[0] // multiple, per_repeat[1] // multiple
    out = (j, -i) if cross(per_lap, per_repeat) > 0 else (-j, i)
    inverse = pow(i, -1, abs(j)) if j else i
    along = inverse, (1 - inverse * i) // j if j else 0
    return Zone(*out, dot(out, per_lap), *along, dot(along, per_lap), multiple, first_slot)
