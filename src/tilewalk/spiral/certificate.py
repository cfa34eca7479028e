"""Prove that tables follow the spiral's rule for every n.

The rule is local. Given the rings before it, a ring is right if the contacts of each of its tiles
lie in it or the rings next to it, the least of them (its discoverer) lies in the ring before, and
the pair (discoverer, position on the discoverer's round) rises from each tile to the next. That
depends only on the rings and the order of the tiles within two steps of each tile.

We check a *window* of rings against the simulation, tile by tile, so the rule holds there. Then:
- Moving along a ray keeps the tiles of its corner and of both its sides in their zones, in their
  order, and a whole period of rings further out. `zones.build_zones` has checked this. So if all
  within two steps of a tile lie in those three zones, the rule holds at all its moved copies. We
  say that the tile *follows* that ray.
- We check that in a period of the window every corner follows its ray, and every side begins by
  following its own ray and ends by following the next, with more than a word that follows both.
- In a later ring, a side is a copy of such a beginning, a copy of such an end, and between them
  repeats of that word. Each of these lies between two copies whose surroundings are all in the
  side. A side and a sector are convex, so its surroundings are too, and the rule holds there.
Looking up a tile takes the same path for all these copies, so the two tables are inverse as well.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tilewalk.spiral.laps import Pattern, place_of_number, require, tile_at
from tilewalk.spiral.simulation import Simulation
from tilewalk.spiral.zones import Zones, place_in, sector_of, tile_number, zone_start
from tilewalk.tiling import Steps, Tile


class Margins(NamedTuple):
    """From `first_ring` on, a side's tiles have all their neighbours in it, but for its ends."""

    first_ring: int
    by_zone: list[tuple[int, int]]  # how many tiles to leave out at each end


def certify(
    simulation: Simulation, patterns: Sequence[Pattern], zones: Zones, first: int, neighbours: Steps
) -> Margins:
    """Raise UncertifiedError unless the zones describe the spiral from ring `first` on."""
    rays, period = len(zones.compass.normals), max(len(pattern.words) for pattern in patterns)
    motions = [(len(pattern.words), pattern.outwards) for pattern in patterns]
    require(len(patterns) == 2 * rays + 1 and motions[0] == motions[-1], "the rings do not close")
    require(motions[:-1:2] == motions[1::2], "a side leaves its ray")
    for (_, (di, dj)), (normal_i, normal_j) in zip(motions[::2], zones.compass.normals):
        require(normal_i * di + normal_j * dj == 0, "a corner leaves its ray")

    reach = max(2, _rings_apart(simulation, neighbours))
    window = _Window(simulation, zones, range(first, first + period + 2 * reach))
    followed = window.followed(range(reach, reach + period), neighbours)
    margins = [(0, 0)] * len(patterns)
    for ring in range(reach, reach + period):
        for zone, tiles in enumerate(window.runs[ring]):
            own, following = _rays_of(zone, rays)
            masks = [followed[tile] for tile in tiles]
            beginning, end = _stretch(masks, own), _stretch(masks[::-1], following)
            word = patterns[zone].words[ring % len(patterns[zone].words)]
            if zone % 2:
                require(beginning + end - len(masks) > len(word), "a side is too short")
            else:
                require(beginning == len(masks), "a corner does not follow its ray")
            low, high = margins[zone]
            margins[zone] = max(low, len(masks) - end), max(high, len(masks) - beginning)
    return Margins(reach, margins)


def _rays_of(zone: int, rays: int) -> tuple[int, int]:
    """As bits, the rays on which a zone begins and ends. For a corner they are the same."""
    return 1 << zone // 2 % rays, 1 << (zone + 1) // 2 % rays


def _stretch(masks: Sequence[int], ray: int) -> int:
    """How many tiles follow a ray before the first that does not."""
    return next((k for k, mask in enumerate(masks) if not mask & ray), len(masks))


def _rings_apart(simulation: Simulation, neighbours: Steps) -> int:
    """The most rings between two neighbours: going round a corner takes no more steps."""
    is_round = all(set(own) <= set(rounds) for own, rounds in zip(neighbours, simulation.steps))
    if is_round:
        return 1
    most = 0
    for kind, own in enumerate(neighbours):
        around = Simulation(simulation.steps, kind, 0, 0)
        while not all(step in around.numbers for step in own):
            around.grow()
        most = max(most, len(around.rings) - 1)
    return most


def _check_copies(zones: Zones, tile: Tile, ring: int, zone: int, n: int) -> None:
    """The way to a corner leads past other zones. Those must refuse every copy of its tiles.

    One that refuses a tile for being in its core could still take a copy further out.
    """
    own, last = zones.zones[zone], len(zones.zones) - 1
    others = {2 * sector_of(zones.compass, tile) + 1, last - zone if zone % last == 0 else zone}
    lowest = min(place_in(zones.zones[other], zones.slots, tile)[0] for other in others)
    index = n - zone_start(zones, ring, zone)
    for times in range(1, -(lowest // own.period) + 1):
        later = ring + times * own.period
        expected = zone_start(zones, later, zone) + index
        copy = tile_at(zones.laps, *place_of_number(zones.laps, expected))
        require(tile_number(zones, copy) == expected, "a corner lies in another zone")


class _Window:
    """Rings in which both tables agree with the simulation, cut into their runs."""

    def __init__(self, simulation: Simulation, zones: Zones, rings: range) -> None:
        laps, count = zones.laps, len(zones.zones)
        require(laps.first == simulation.ring_start(rings[0]), "the laps begin in the wrong place")
        self._steps = simulation.steps
        self._rays: dict[Tile, int] = {}  # as bits, those along which a tile's zone moves
        self.runs: list[list[list[Tile]]] = []
        for ring in rings:
            self.runs.append([[] for _ in range(count)])
            for n, tile in enumerate(simulation.ring(ring), simulation.ring_start(ring)):
                run, lap, *within = place_of_number(laps, n)
                its_ring, zone = divmod(run, count)
                its_ring += rings[0] + lap * laps.period
                found = tile_at(laps, run, lap, *within), tile_number(zones, tile), its_ring
                require(found == (tile, n, ring), "the tables are wrong")
                self.runs[-1][zone].append(tile)
                own, following = _rays_of(zone, count // 2)
                self._rays[tile] = own | following
                if zone % 2 == 0:
                    _check_copies(zones, tile, ring - rings[0], zone, n)
        after = simulation.ring_start(rings[-1]) + len(simulation.ring(rings[-1]))
        require(after == zone_start(zones, len(rings), 0), "the last ring is too long")

    def followed(self, rings: range, neighbours: Steps) -> dict[Tile, int]:
        """The rays that each tile follows, with its neighbours as well."""
        near = self._shared(self._rays, range(rings.start - 1, rings.stop + 1), self._steps)
        around = self._shared(self._rays, rings, neighbours)
        within_two = self._shared(near, rings, self._steps)
        return {tile: rays & around[tile] for tile, rays in within_two.items()}

    def _shared(self, rays: dict[Tile, int], rings: range, steps: Steps) -> dict[Tile, int]:
        found = {}
        for tile in (tile for ring in rings for run in self.runs[ring] for tile in run):
            (i, j, kind), common = tile, rays[tile]
            for di, dj, to in steps[kind]:
                common &= rays[i + di, j + dj, to]
            found[tile] = common
        return found
