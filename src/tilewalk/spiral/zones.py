"""From tiles to numbers, in constant time.

The rays cut the plane into sectors. A tile lies in the side that crosses its sector, or before or
after that side in a corner, or else in the core. Zone 2s is corner s, and zone 2s + 1 is side s.
"""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from tilewalk.kernels import Array, divided, kernel, unsigned
from tilewalk.spiral.laps import Laps, assemble, run_size, run_start
from tilewalk.spiral.patterns import Pattern, Slot, Zone, add_zone, moved, place_in, require
from tilewalk.tiling import Tile

IN_CORE = -1


class Compass(NamedTuple):
    """The rays, in the spiral's order. Opposite each ray lies another."""

    normals: Array  # positive for the half turn after each ray
    homes: Array  # for each kind, where its rays begin


class Zones(NamedTuple):
    laps: Laps
    compass: Compass
    zones: Array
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
def _number_in(zones: Zones, zone: int, tile: Tile) -> tuple[int, int]:
    """A tile's number if it is in the zone, else IN_CORE; and its index if the zone went on."""
    ring, index = place_in(zones.zones[unsigned(zone)], zones.slots, tile)
    if ring >= 0:
        lap, ring = divided(ring, zones.laps.period)
        run = zones.laps.runs[unsigned(ring * len(zones.zones) + zone)]
        if 0 <= index < run_size(run, lap):
            return run_start(zones.laps, run, lap) + index, index
    return IN_CORE, index


@kernel
def number_in_sector(zones: Zones, tile: Tile, sector: int) -> int:
    n, index = _number_in(zones, 2 * sector + 1, tile)
    if n == IN_CORE:
        corner, last = 2 * sector + (0 if index < 0 else 2), len(zones.zones) - 1
        n, _ = _number_in(zones, corner, tile)
        if n == IN_CORE and corner % last == 0:  # rings begin and end on the same ray
            n, _ = _number_in(zones, last - corner, tile)
    return n


@kernel
def find_tile(zones: Zones, tile: Tile) -> int:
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
