"""Find certified tables for a spiral, by reading ever further out until the certificate holds."""

from math import lcm
from typing import NamedTuple

from tilewalk.runtime.kernels import kernel
from tilewalk.spiral.certificate import certify
from tilewalk.spiral.conjecture import MAX_RUNS, Conjecture, conjectures
from tilewalk.spiral.laps import UncertifiedError, place_of_number, require, run_start, tile_at
from tilewalk.spiral.simulation import Simulation
from tilewalk.spiral.zones import IN_CORE, build_zones, place_in, tile_number, zone_start
from tilewalk.tiling import Steps, Tile


class Form(NamedTuple):
    """Gives one neighbour of all the tiles that are the same letter of the same side."""

    offset: int
    per_lap: int
    per_repeat: int


@kernel
def neighbour_by(form: Form, n: int, lap: int, repeat: int) -> int:
    return n + form.offset + form.per_lap * lap + form.per_repeat * repeat


class Tables:
    """Making them proves them, or raises UncertifiedError."""

    def __init__(self, simulation: Simulation, conjecture: Conjecture, neighbours: Steps) -> None:
        self.first_ring, compass, patterns = conjecture
        period = lcm(*(len(pattern.words) for pattern in patterns))
        require(period * len(patterns) <= MAX_RUNS, "too long a lap")
        self.zones = build_zones(patterns, compass, simulation.ring_start(self.first_ring))
        self.laps, self._steps = self.zones.laps, neighbours
        self._margins = certify(simulation, patterns, self.zones, self.first_ring, neighbours)
        self.forms_from = self.ring_start(self.first_ring + self._margins.first_ring)

    def locate(self, n: int) -> Tile:
        return tile_at(self.laps, *place_of_number(self.laps, n))

    def number(self, tile: Tile) -> int | None:
        """None for a tile of the core."""
        n = tile_number(self.zones, tile)
        return None if n == IN_CORE else n

    def ring_start(self, ring: int) -> int:
        return zone_start(self.zones, ring - self.first_ring, 0)

    def margins(self, run: int) -> tuple[int, int]:
        """How many tiles at each end of a side its `forms` do not hold for."""
        return self._margins.by_zone[run % len(self.zones.zones)]

    def forms(self, index: int, letter: int, is_ascending: bool) -> list[Form]:
        """The neighbours of a letter of a side, from the number `forms_from` on."""
        laps, count, run = self.laps, len(self.zones.zones), self.laps.runs[index]
        i, j, kind = tile_at(laps, index, 0, 0, letter)
        zone, found = self.zones.zones[index % count], []
        for di, dj, to in self._steps[kind]:
            place = place_in(zone, self.zones.slots, (i + di, j + dj, to))
            later, ring = divmod(place[0], laps.period)
            other = laps.runs[ring * count + index % count]
            offset = run_start(laps, other, later) + place[1] - run.first - letter
            per_lap = 2 * laps.quadratic * later + other.linear - run.linear
            found.append((place, Form(offset, per_lap, other.length - run.length)))
        return [form for _, form in (sorted(found) if is_ascending else found)]


def find_tables(simulation: Simulation, anticlockwise: bool, neighbours: Steps) -> Tables | None:
    """`anticlockwise` is how the spiral turns in the coordinates (i, j)."""
    for conjecture in conjectures(simulation, anticlockwise):
        try:
            return Tables(simulation, conjecture, neighbours)
        except UncertifiedError:
            continue
    return None
