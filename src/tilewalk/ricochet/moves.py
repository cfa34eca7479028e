"""The table of moves, which all the searches share. Beam tracing finds every class of chords.

From a site, follow all chords at once from tile to tile, splitting the beam at each grid point.
A line can pass a list of gates exactly when it starts where every left point is seen to the left
of every right point, so each new gate only narrows the interval of start points.
"""

from typing import NamedTuple, cast

from tilewalk.ricochet import geometry
from tilewalk.ricochet.geometry import OPEN, POINT, Interval, Site, is_empty, posts, site_at
from tilewalk.ricochet.puzzle import JOINTS, POINTS, Door, Puzzle
from tilewalk.runtime.kernels import INT64, Int64s, allocating_kernel, kernel
from tilewalk.runtime.runner import Runner

CORNERS = (0, 0), (1, 0), (1, 1), (0, 1), (0, 0)  # of a tile, anticlockwise


class Tracer(NamedTuple):
    width: int
    height: int
    may_end: Int64s  # by site
    through_points: bool  # whether a chord may pass through a grid point
    tiles: Int64s  # space for one chord's tiles and gates
    gates: Int64s


class Chords(NamedTuple):
    """The classes that begin in one tile. Class c has the entries from stops[c - 1] to stops[c]."""

    ends: list[int]  # the site where each ends
    stops: list[int]
    tiles: list[int]
    gates: list[int]  # by which the chord enters each tile; the first is not a real one
    intervals: list[int]  # for each class, those of its start and end points


@allocating_kernel
def trace(tracer: Tracer, node: int) -> Chords:
    """Return the chords that leave a site through the tile of `node`."""
    width, height, may_end, through_points, tiles, gates = tracer
    none = [0][:0]  # an empty list whose type Numba knows
    found = Chords(none.copy(), none.copy(), none.copy(), none.copy(), none.copy())
    source = site_at(width, height, node >> 1)
    gate = geometry.make_gate(source[0], source[1], source[0] + source[2], source[1] + source[3])
    beams = [(0, geometry.tile_beside(width, height, node), gate, OPEN if node & 2 else POINT)]
    while beams:
        depth, tiles[depth], gates[depth], start = beams.pop()
        y, x = divmod(tiles[depth], width)
        for way in range(8):  # out by each side, and by each corner
            side, is_exact = way >> 1, way & 1
            right, left = CORNERS[side], CORNERS[side + 1 - is_exact]
            gate = geometry.make_gate(x + right[0], y + right[1], x + left[0], y + left[1])
            gates[depth + 1] = gate
            if is_exact and _runs_along_a_line(source, gates[depth], gate):
                continue
            narrower = _through(source, start, gates, depth + 1)
            if is_empty(narrower):
                continue
            next_x, next_y = x + right[0] + left[0] - 1, y + right[1] + left[1] - 1
            if 0 <= next_x < width and 0 <= next_y < height:
                if through_points or not is_exact:
                    beams.append((depth + 1, next_y * width + next_x, gate, narrower))
                continue
            end = geometry.site_of_point(width, height, x + right[0], y + right[1]) + 1 - is_exact
            if may_end[end]:
                target, whole = site_at(width, height, end), POINT if is_exact else OPEN
                reached = geometry.project(
                    source, narrower, target, whole, gates, range(1, depth + 1)
                )
                _record(found, end, tiles[: depth + 1], gates[: depth + 1], narrower, reached)
    return found


@kernel
def _runs_along_a_line(source: Site, entry: int, point: int) -> bool:
    """Whether a grid point is on the starting wall, or in line with the one we came through."""
    (x, y, _), _, _ = posts(point)
    (entry_x, entry_y, _), _, came_exactly = posts(entry)
    on_wall = (source[2] != 0 and y == source[1]) or (source[3] != 0 and x == source[0])
    return on_wall or (came_exactly and (x == entry_x or y == entry_y))


@kernel
def _through(source: Site, start: Interval, gates: Int64s, last: int) -> Interval:
    """The start points whose chords can also pass the last gate."""
    right, left, is_exact = posts(gates[last])
    for index in range(last, 0, -1):
        old_right, old_left, was_exact = posts(gates[index])
        start = geometry.seeing(start, source, right, old_left, is_exact and was_exact)
        start = geometry.seeing(start, source, old_right, left, is_exact and was_exact)
        if is_empty(start):
            break
    return start


@allocating_kernel
def _record(
    found: Chords, end: int, tiles: Int64s, gates: Int64s, start: Interval, reached: Interval
) -> None:
    found.ends.append(end)
    for tile, gate in zip(tiles, gates):
        found.tiles.append(tile)
        found.gates.append(gate)
    found.stops.append(len(found.tiles))
    for interval in geometry.in_lowest_terms(start), reached:
        for bound in interval:
            for word in bound:
                found.intervals.append(word)


class Moves(NamedTuple):
    """The arrays from `sources` to `classes` are by move; the others are those of the Chords.

    A move's chord passes tiles[firsts[m]:stops[m]]. It *enters* those from entered[m] on: all but
    the one that the boar is in already.
    """

    width: int
    height: int
    entrance: int  # a node
    exit: int
    sources: list[int]
    targets: list[int]
    firsts: list[int]
    entered: list[int]
    stops: list[int]
    classes: list[int]
    tiles: list[int]
    gates: list[int]
    intervals: list[int]

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def nodes(self) -> int:
        return 8 * (self.width + self.height)

    def tile_at(self, node: int) -> int:
        return geometry.tile_beside(self.width, self.height, node)

    def passed(self, move: int) -> list[int]:
        return list(self.tiles[self.firsts[move] : self.stops[move]])

    def pins(self, move: int) -> int:
        """How many grid points a move passes through or ends on."""
        gates = self.gates[self.firsts[move] + 1 : self.stops[move]]
        return sum(posts(gate)[2] for gate in gates) + int(self.targets[move] & 2 == 0)

    def for_runner(self, runner: Runner) -> "Moves":
        """For compiled kernels, which only read them, the lists become arrays of int64."""
        return Moves(*self[:4], *(cast(list[int], runner.array(own, INT64)) for own in self[4:]))


@kernel
def start_interval(moves: Moves, move: int) -> Interval:
    return geometry.interval_at(moves.intervals, 2 * moves.classes[move])


@kernel
def end_interval(moves: Moves, move: int) -> Interval:
    return geometry.interval_at(moves.intervals, 2 * moves.classes[move] + 1)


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
    near = geometry.intersection(near, points)
    return (
        geometry.EMPTY
        if is_empty(near)
        else geometry.project(source, near, target, far, moves.gates, gates)
    )


def door_site(width: int, height: int, door: Door) -> int:
    wall, index = door
    x, y = {
        "bottom": (index, 0),
        "right": (width, index),
        "top": (index + 1, height),
        "left": (0, index + 1),
    }[wall]
    return geometry.site_of_point(width, height, x, y) + 1


def find_moves(puzzle: Puzzle, runner: Runner) -> Moves:
    width, height = puzzle.width, puzzle.height
    entrance, exit = (door_site(width, height, door) for door in (puzzle.entrance, puzzle.exit))
    bounces = _bounce_sites(puzzle, (entrance, exit))
    may_end = runner.array([site == exit or bounce for site, bounce in enumerate(bounces)], INT64)

    def chords_through(node: int) -> Chords:
        space = runner.zeros(width + height, INT64), runner.zeros(width + height + 1, INT64)
        tracer = Tracer(width, height, may_end, POINTS not in puzzle.forbid, *space)
        return runner.kernel(trace)(tracer, node)

    moves = Moves(width, height, 2 * entrance, 2 * exit, *([] for _ in Moves._fields[4:]))
    sites = [site for site, bounce in enumerate(bounces) if bounce or site == entrance]
    nodes = [node for site in sites for node in _nodes_of(site)]
    for node, chords in zip(nodes, runner.map(chords_through, nodes)):
        _add_moves(moves, node, chords)
    return moves


def _nodes_of(site: int) -> list[int]:
    return [2 * site] if site & 1 else [2 * site, 2 * site + 1]


def _add_moves(moves: Moves, through: int, chords: Chords) -> None:
    """At a joint, the boar may be in the chord's first tile or in the other one."""
    offset, first_class = len(moves.tiles), len(moves.intervals) // (2 * geometry.WORDS)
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
    corners = [geometry.site_of_point(width, height, x, y) for x in (0, width) for y in (0, height)]
    for site in *corners, *(door + step for door in doors for step in (-1, 0, 1)):
        allowed[site % len(allowed)] = False
    return allowed
