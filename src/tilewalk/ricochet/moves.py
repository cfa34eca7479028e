"""The table of moves, which all the searches share."""

from typing import NamedTuple

from tilewalk.kernels import Array, Backend, kernel
from tilewalk.ricochet.geometry import posts, project, site_at, site_of_point, tile_beside
from tilewalk.ricochet.intervals import (
    EMPTY,
    WORDS,
    Interval,
    intersection,
    interval_at,
    is_empty,
)
from tilewalk.ricochet.puzzle import JOINTS, POINTS, Door, Puzzle
from tilewalk.ricochet.tracing import Chords, Tracer, trace
from tilewalk.ricochet.watch import Watch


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
    def area(self) -> int:
        return self.width * self.height

    @property
    def nodes(self) -> int:
        return 8 * (self.width + self.height)

    def tile_at(self, node: int) -> int:
        return tile_beside(self.width, self.height, node)

    def passed(self, move: int) -> list[int]:
        return list(self.tiles[self.firsts[move] : self.stops[move]])

    def pins(self, move: int) -> int:
        """How many grid points a move passes through or ends on."""
        gates = self.gates[self.firsts[move] + 1 : self.stops[move]]
        return sum(posts(gate)[2] for gate in gates) + int(self.targets[move] & 2 == 0)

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


def find_moves(puzzle: Puzzle, backend: Backend, watch: Watch) -> Moves:
    width, height = puzzle.width, puzzle.height
    entrance, exit = (door_site(width, height, door) for door in (puzzle.entrance, puzzle.exit))
    bounces = _bounce_sites(puzzle, (entrance, exit))
    may_end = backend.array([site == exit or bounce for site, bounce in enumerate(bounces)])

    def chords_through(node: int) -> Chords:
        room = backend.zeros(width + height), backend.zeros(width + height + 1)
        tracer = Tracer(width, height, may_end, POINTS not in puzzle.forbid, *room)
        return backend(trace)(tracer, node)

    moves = Moves(width, height, 2 * entrance, 2 * exit, *([] for _ in Moves._fields[4:]))
    sites = [site for site, bounce in enumerate(bounces) if bounce or site == entrance]
    nodes = [node for site in sites for node in _nodes_of(site)]
    for node, chords in zip(nodes, watch.map(chords_through, nodes)):
        _add_moves(moves, node, chords)
    return moves


def _nodes_of(site: int) -> list[int]:
    return [2 * site] if site & 1 else [2 * site, 2 * site + 1]


def _add_moves(moves: Moves, through: int, chords: Chords) -> None:
    """At a joint, the boar may be in the chord's first tile or in the other one."""
    offset, first_class = len(moves.tiles), len(moves.intervals) // (2 * WORDS)
    stops = [offset + stop for stop in chords.stops]
    firsts = [offset, *stops][:-1]
    moves.tiles.extend(chords.tiles)
    moves.gates.extend(chords.gates)
    moves.intervals.extend(chords.intervals)
    beside = {end: moves.tile_at(2 * end) for end in set(chords.ends)}
    targets = [2 * end + (beside[end] != moves.tiles[k - 1]) for end, k in zip(chords.ends, stops)]
    for node in _nodes_of(through >> 1):
        moves.sources.extend([node] * len(stops))
        moves.targets.extend(targets)
        moves.firsts.extend(firsts)
        moves.entered.extend(first + (node == through) for first in firsts)
        moves.stops.extend(stops)
        moves.classes.extend(range(first_class, first_class + len(stops)))


def _bounce_sites(puzzle: Puzzle, doors: tuple[int, int]) -> list[bool]:
    width, height = puzzle.width, puzzle.height
    at_a_joint, on_a_piece = JOINTS not in puzzle.forbid, True
    allowed = [at_a_joint, on_a_piece] * (2 * (width + height))
    corners = [site_of_point(width, height, x, y) for x in (0, width) for y in (0, height)]
    for site in *corners, *(door + step for door in doors for step in (-1, 0, 1)):
        allowed[site % len(allowed)] = False
    return allowed
