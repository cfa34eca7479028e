"""Prove that tables follow the spiral's rule for every n.

`zones` gives distinct tiles distinct numbers, and `laps` gives every number a tile. We check that
1. the zones agree with the simulation up to and including the first ring of the laps;
2. the zones give each tile of the laps the number that it has there;
3. every tile that touches one of the laps has a number, so by 2 the two tables are inverse;
4. each tile's discoverer, its least toucher, comes before it; and the pair (discoverer's number,
   position on the discoverer's round) rises from each tile to the next.
By induction on n, only the spiral has these properties.

Each of 2 to 4 is checked for one letter in all its laps and repeats at once. Those tiles make a
convex patch: a ray for a corner, and for a side a segment swept along two rays. If a shifted patch
has its ends in one letter of the zones, and that letter runs in the patch's directions, then all
of it lies in that letter. Numbers on such patches share their quadratic term, so they differ by
linear functions, and a linear function is positive if it is so at the ends and does not fall
along the rays.
"""

from typing import NamedTuple

from tilewalk.spiral.laps import Laps, Run, find_number, number_at, tile_at
from tilewalk.spiral.reading import moved
from tilewalk.spiral.simulation import Simulation
from tilewalk.spiral.zones import NO_RUN, UncertifiedError, Zones, find_tile
from tilewalk.tiling import Steps, Tile
from tilewalk.tiling.plane import Vector


class Form(NamedTuple):
    """A neighbour of tile n has the number `n + offset + per_lap * lap + per_repeat * repeat`."""

    offset: int
    per_lap: int
    per_repeat: int


class Numbers(NamedTuple):
    """The numbers at both ends of a patch, and what each gains in going one lap out."""

    near: int
    far: int
    near_gain: int
    far_gain: int

    def all_below(self, other: "Numbers") -> bool:
        return (
            self.near < other.near
            and self.far < other.far
            and self.near_gain <= other.near_gain
            and self.far_gain <= other.far_gain
        )


def certify(
    simulation: Simulation, laps: Laps, zones: Zones, neighbour_steps: Steps
) -> list[list[Form]]:
    """Raise UncertifiedError, or return each letter's neighbours in the order of their steps.

    Their order by size is the same in every lap and repeat.
    """
    _require(laps.first >= zones.laps.first, "the zones begin after the laps")
    for table in laps, zones.laps:
        _require(len(table.guesses) == 2 * laps.quadratic, "the laps grow at different rates")
    _check_prefix(simulation, laps, zones)
    forms = []
    for index, run in enumerate(laps.runs):
        patches = _Patches(simulation.steps, zones, run)
        for letter in range(run.length):
            tile = tile_at(laps, index, 0, 0, letter)
            own = _own_numbers(laps, run, letter)
            _require(patches.numbers(tile) == own, "the zones do not invert the laps")
            before = own.near - 1
            if before < laps.first:
                patches.check_order(simulation.locate(before), tile)
            else:
                patches.check_order(tile_at(laps, *find_number(laps, before)), tile)
            forms.append(patches.forms(tile, neighbour_steps))
    return forms


def _require(condition: bool, failure: str) -> None:
    if not condition:
        raise UncertifiedError(failure)


def _check_prefix(simulation: Simulation, laps: Laps, zones: Zones) -> None:
    index = 0
    while simulation.ring_start(index) < laps.first:
        index += 1
    for ring in reversed(simulation.rings[: index + 1]):  # a wrong guess shows soonest outside
        for tile in ring:
            _, run, n = find_tile(zones, tile)
            expected = simulation.numbers[tile]
            agrees = expected < zones.laps.first if run == NO_RUN else n == expected
            _require(agrees, "the zones disagree with the simulation")


def _own_numbers(laps: Laps, run: Run, letter: int) -> Numbers:
    last = run.repeats - 1
    near, far = number_at(laps, run, 0, 0), number_at(laps, run, 0, last)
    next_near, next_far = number_at(laps, run, 1, 0), number_at(laps, run, 1, last + run.growth)
    return Numbers(near + letter, far + letter, next_near - near, next_far - far)


def _rays(run: Run) -> tuple[Vector, Vector]:
    """How a run's first and last repeats move from lap to lap."""
    far = run.lap_i + run.growth * run.repeat_i, run.lap_j + run.growth * run.repeat_j
    return (run.lap_i, run.lap_j), far


class _Patches:
    """The patches that have the shape of one run, each named by its first tile."""

    def __init__(self, steps: Steps, zones: Zones, run: Run) -> None:
        _require(run.repeats >= 1 and (run.growth > 0 or run.repeats == 1), "a run is malformed")
        self._steps, self._zones, self._run, self._rays = steps, zones, run, _rays(run)
        self._numbers: dict[Tile, Numbers] = {}
        self._discoverers: dict[Tile, int] = {}

    def numbers(self, near: Tile) -> Numbers:
        if near not in self._numbers:
            self._numbers[near] = self._look_up(near)
        return self._numbers[near]

    def check_order(self, before: Tile, tile: Tile) -> None:
        """Check that `tile` follows `before` by the rule, all over their patches."""
        own = self.numbers(tile)
        expected = own._replace(near=own.near - 1, far=own.far - 1)
        _require(self.numbers(before) == expected, "a tile's predecessor changes along a run")
        (earlier, earlier_turn), (later, later_turn) = self._key(before), self._key(tile)
        _require(later.all_below(own), "a tile comes before its discoverer")
        rises = earlier.all_below(later) or (earlier == later and earlier_turn < later_turn)
        _require(rises, "two tiles are out of order")

    def forms(self, tile: Tile, steps: Steps) -> list[Form]:
        own, neighbours = self.numbers(tile), self._around(tile, steps)
        ranked = sorted(neighbours)
        _require(all(map(Numbers.all_below, ranked, ranked[1:])), "neighbours change order")
        forms = []
        for other in neighbours:
            per_lap = other.near_gain - own.near_gain
            per_repeat = (other.far_gain - own.far_gain - per_lap) // (self._run.growth or 1)
            forms.append(Form(other.near - own.near, per_lap, per_repeat))
        return forms

    def _look_up(self, near: Tile) -> Numbers:
        run, (near_ray, far_ray) = self._run, self._rays
        slot, index, near_n = find_tile(self._zones, near)
        _require(index != NO_RUN, "a tile has no number")
        host = self._zones.laps.runs[index]
        _require({near_ray, far_ray} <= set(_rays(host)), "a patch leaves its letter")
        near_gain = find_tile(self._zones, moved(near, near_ray))[2] - near_n
        if not run.growth:
            return Numbers(near_n, near_n, near_gain, near_gain)
        far = moved(near, (run.repeat_i, run.repeat_j), run.repeats - 1)
        far_slot, far_index, far_n = find_tile(self._zones, far)
        alike = (host.repeat_i, host.repeat_j) == (run.repeat_i, run.repeat_j)
        _require(alike and (far_slot, far_index) == (slot, index), "a patch leaves its letter")
        far_gain = find_tile(self._zones, moved(far, far_ray))[2] - far_n
        return Numbers(near_n, far_n, near_gain, far_gain)

    def _around(self, tile: Tile, steps: Steps) -> list[Numbers]:
        i, j, kind = tile
        return [self.numbers((i + di, j + dj, to)) for di, dj, to in steps[kind]]

    def _discoverer(self, tile: Tile) -> int:
        """The step to the least toucher, which must be the same all over the patch."""
        if tile not in self._discoverers:
            touchers = self._around(tile, self._steps)
            least = min(touchers)
            steady = all(other is least or least.all_below(other) for other in touchers)
            _require(steady, "a tile's discoverer changes along a run")
            self._discoverers[tile] = touchers.index(least)
        return self._discoverers[tile]

    def _key(self, tile: Tile) -> tuple[Numbers, int]:
        """The discoverer's numbers, and how far round it the tile lies."""
        i, j, kind = tile
        di, dj, to = self._steps[kind][self._discoverer(tile)]
        discoverer, steps = (i + di, j + dj, to), self._steps[to]
        turn = steps.index((-di, -dj, kind)) - self._discoverer(discoverer)
        return self.numbers(discoverer), turn % len(steps)
