"""The table of moves, which all the searches share."""

from collections.abc import Callable
from typing import NamedTuple

from tilewalk.kernels import Array, Backend, kernel
from tilewalk.ricochet.geometry import project, site_at, site_of_point, tile_beside
from tilewalk.ricochet.intervals import (
    EMPTY,
    WORDS,
    Interval,
    intersection,
    interval_at,
    is_empty,
)
from tilewalk.ricochet.puzzle import JOINTS, POINTS, Door, Puzzle
from tilewalk.ricochet.tracing import Tracer, trace


class Moves(NamedTuple):
    """The arrays from `sources` to `classes` are by move; the others are shared with `tracing`.

    A move's chord passes tiles[firsts[m]:stops[m]]. It *enters* those from entered[m] on: all but
    the one that the boar is in already.
    """

    width: int
    height: int
    entrance: int  # a node
    exit: int
    sources: Array
    targets: Array
    firsts: Array
    entered: Array
    stops: Array
    classes: Array
    tiles: Array
    gates: Array
    intervals: Array

    @property
    def nodes(self) -> int:
        return 8 * (self.width + self.height)

    def tile_at(self, node: int) -> int:
        return tile_beside(self.width, self.height, node)

    def passed(self, move: int) -> list[int]:
        return list(self.tiles[self.firsts[move] : self.stops[move]])

    def for_backend(self, backend: Backend) -> "Moves":
        return Moves(*self[:4], *map(backend.array, self[4:]))


@kernel
def start_interval(moves: Moves, move: int) -> Interval:
    return interval_at(moves.intervals, 2 * moves.classes[move])


@kernel
def end_interval(moves: Moves, move: int) -> Interval:
    return interval_at(moves.intervals, 2 * moves.classes[move] + 1)


@kernel
def image(moves: Moves, move: int, points: Interval, backwards: bool) -> Interval:
    """Where the move's chords from these start points end; or where those to these ends start."""
    near, far = start_interval(moves, move), end_interval(moves, move)
    source = site_at(moves.width, moves.height, moves.sources[move] >> 1)
    target = site_at(moves.width, moves.height, moves.targets[move] >> 1)
    gates = range(moves.firsts[move] + 1, moves.stops[move])
    if backwards:
        near, far, source, target = far, near, target, source
        gates = range(moves.stops[move] - 1, moves.firsts[move], -1)
    near = intersection(near, points)
    return EMPTY if is_empty(near) else project(source, near, target, far, moves.gates, gates)


def door_site(width: int, height: int, door: Door) -> int:
    wall, index = door
    x, y = {
        "bottom": (index, 0),
        "right": (width, index),
        "top": (index + 1, height),
        "left": (0, index + 1),
    }[wall]
    return site_of_point(width, height, x, y) + 1


def find_moves(puzzle: Puzzle, backend: Backend, poll: Callable[[], None]) -> Moves:
    width, height = puzzle.width, puzzle.height
    entrance, exit = (door_site(width, height, door) for door in (puzzle.entrance, puzzle.exit))
    bounces = _bounce_sites(puzzle, (entrance, exit))
    may_end = backend.array([site == exit or bounce for site, bounce in enumerate(bounces)])
    tiles, gates = backend.zeros(width + height), backend.zeros(width + height + 1)
    tracer = Tracer(width, height, may_end, POINTS not in puzzle.forbid, tiles, gates)
    moves = Moves(width, height, 2 * entrance, 2 * exit, *([] for _ in Moves._fields[4:]))
    beside = [moves.tile_at(node) for node in range(moves.nodes)]
    for site in (site for site, bounce in enumerate(bounces) if bounce or site == entrance):
        nodes = [2 * site] if site & 1 else [2 * site, 2 * site + 1]
        for through in nodes:
            poll()
            chords = backend(trace)(tracer, through)
            offset, first_class = len(moves.tiles), len(moves.intervals) // (2 * WORDS)
            stops = [offset + stop for stop in chords.stops]
            firsts = [offset, *stops][:-1]
            moves.tiles.extend(chords.tiles)
            moves.gates.extend(chords.gates)
            moves.intervals.extend(chords.intervals)
            targets = [
                2 * end + (beside[2 * end] != moves.tiles[stop - 1])
                for end, stop in zip(chords.ends, stops)
            ]
            for node in nodes:
                moves.sources.extend([node] * len(stops))
                moves.targets.extend(targets)
                moves.firsts.extend(firsts)
                moves.entered.extend(first + (node == through) for first in firsts)
                moves.stops.extend(stops)
                moves.classes.extend(range(first_class, first_class + len(stops)))
    return moves


def _bounce_sites(puzzle: Puzzle, doors: tuple[int, int]) -> list[bool]:
    width, height = puzzle.width, puzzle.height
    allowed = [bool(site & 1) or JOINTS not in puzzle.forbid for site in range(4 * (width + height))]
    corners = [site_of_point(width, height, x, y) for x in (0, width) for y in (0, height)]
    for site in *corners, *(door + step for door in doors for step in (-1, 0, 1)):
        allowed[site % len(allowed)] = False
    return allowed
