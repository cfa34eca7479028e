"""Find certified tables for a spiral, by reading ever further out until the certificate holds."""

from collections.abc import Iterator, Sequence
from math import lcm
from typing import NamedTuple

from tilewalk.spiral.certificate import Form, certify
from tilewalk.spiral.laps import Laps, Pattern, assemble, find_number, number_at, tile_at
from tilewalk.spiral.reading import Outline, read_lap, widen
from tilewalk.spiral.simulation import Simulation
from tilewalk.spiral.zones import NO_RUN, UncertifiedError, Zones, build_zones, find_tile
from tilewalk.tiling import Steps, Tile
from tilewalk.tiling.plane import Vector, cross, round_pairs
from tilewalk.tiling.reach import Velocity, velocity_hull

MAX_TILES_READ = 1_000_000
DEPTHS = (3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
# A ring's order can take several of the hull's periods to repeat.
MULTIPLES = range(1, 13)


class Conjecture(NamedTuple):
    """The spiral cut twice. The wide corners are wide enough to hold all that is irregular."""

    outline: Outline
    narrow: list[Pattern]
    narrow_ring: int
    wide: list[Pattern]
    wide_ring: int


class Tables(NamedTuple):
    laps: Laps
    zones: Zones
    forms: list[list[Form]]
    first_ring: int
    period: int

    def locate(self, n: int) -> Tile:
        return tile_at(self.laps, *find_number(self.laps, n))

    def number(self, tile: Tile) -> int | None:
        """None for a tile of the core."""
        _, run, n = find_tile(self.zones, tile)
        return None if run == NO_RUN else n

    def neighbours(self, n: int) -> list[int]:
        run, lap, repeat, letter = find_number(self.laps, n)
        return _applied(self._forms(run, letter), n, lap, repeat)

    def ascending_at(self, run: int, letter: int, n: int, lap: int, repeat: int) -> list[int]:
        return _applied(sorted(self._forms(run, letter)), n, lap, repeat)

    def tile_at(self, run: int, letter: int, n: int, lap: int, repeat: int) -> Tile:
        return tile_at(self.laps, run, lap, repeat, letter)

    def _forms(self, run: int, letter: int) -> list[Form]:
        return self.forms[self.laps.runs[run].first_letter + letter]

    def ring_start(self, ring: int) -> int:
        lap, index = divmod(ring - self.first_ring, self.period)
        run = self.laps.runs[index * len(self.laps.runs) // self.period]
        return number_at(self.laps, run, lap, 0)


def _applied(forms: list[Form], n: int, lap: int, repeat: int) -> list[int]:
    return [
        n + offset + per_lap * lap + per_repeat * repeat for offset, per_lap, per_repeat in forms
    ]


def find_tables(simulation: Simulation, anticlockwise: bool, neighbours: Steps) -> Tables | None:
    """`anticlockwise` is how the spiral turns in the coordinates (i, j)."""
    for conjecture in conjectures(simulation, anticlockwise):
        try:
            return prove(simulation, conjecture, neighbours)
        except UncertifiedError:
            continue
    return None


def prove(simulation: Simulation, conjecture: Conjecture, neighbours: Steps) -> Tables:
    outline, narrow, narrow_ring, wide, wide_ring = conjecture
    if not all(pattern.word for pattern in (*narrow, *wide)):
        raise UncertifiedError("a run is empty")
    zones = build_zones(assemble(narrow, simulation.ring_start(narrow_ring)), outline.compass)
    laps = assemble(wide, simulation.ring_start(wide_ring))
    forms = certify(simulation, laps, zones, neighbours)
    return Tables(laps, zones, forms, wide_ring, outline.period)


def conjectures(simulation: Simulation, anticlockwise: bool) -> Iterator[Conjecture]:
    """Yield readings of the spiral, those that need the fewest rings first."""
    hull = velocity_hull(simulation.steps)[:: 1 if anticlockwise else -1]
    least_period = lcm(*(velocity.length for velocity in hull))
    homes = _homes(simulation)
    plans = [(depth, least_period * multiple) for depth in DEPTHS for multiple in MULTIPLES]
    for depth, period in sorted(plans, key=lambda plan: 4 * plan[0] + 2 * plan[1]):
        ring = 4 * depth
        if _tiles_within(hull, len(homes), ring + depth + period) > MAX_TILES_READ:
            continue
        outline = Outline(hull, period, homes, list(simulation.ring(ring)))
        try:
            narrow = read_lap(simulation, outline, ring, depth)
        except UncertifiedError:
            continue
        skipped, wide = widen(narrow, period, depth)
        yield Conjecture(outline, narrow, ring, wide, ring + skipped * period)


def _homes(simulation: Simulation) -> list[Vector]:
    """Where each kind first appears: a file may put its tiles far from one another."""
    homes: dict[int, Vector] = {}
    n = simulation.first
    while len(homes) < len(simulation.steps):
        i, j, kind = simulation.locate(n)
        homes.setdefault(kind, (i, j))
        n += 1
    return [homes[kind] for kind in sorted(homes)]


def _tiles_within(hull: Sequence[Velocity], kinds: int, rings: int) -> int:
    """Roughly how many tiles the first rings hold."""
    twice_area = sum(
        abs(cross(a[:2], b[:2])) * rings * rings // (a.length * b.length)
        for a, b in round_pairs(hull)
    )
    return kinds * twice_area // 2
