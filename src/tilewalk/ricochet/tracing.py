"""Find every class of chords by beam tracing.

From a site, follow all chords at once from tile to tile, splitting the beam at each grid point.
A line can pass a list of gates exactly when it starts where every left point is seen to the left
of every right point, so each new gate only narrows the interval of start points.
"""

from typing import NamedTuple

from tilewalk.kernels import Array, allocating_kernel, kernel
from tilewalk.ricochet.geometry import (
    Site,
    make_gate,
    posts,
    project,
    seeing,
    site_at,
    site_of_point,
    tile_beside,
)
from tilewalk.ricochet.intervals import OPEN, POINT, Interval, in_lowest_terms, is_empty

CORNERS = (0, 0), (1, 0), (1, 1), (0, 1), (0, 0)  # of a tile, anticlockwise


class Tracer(NamedTuple):
    width: int
    height: int
    may_end: Array  # by site
    through_points: bool  # whether a chord may pass through a grid point
    tiles: Array  # room for one chord's tiles and gates
    gates: Array


class Chords(NamedTuple):
    """The classes that begin in one tile. Class c has the entries from stops[c - 1] to stops[c]."""

    ends: Array  # the site where each ends
    stops: Array
    tiles: Array
    gates: Array  # by which the chord enters each tile; the first is not a real one
    intervals: Array  # for each class, those of its start and end points


@allocating_kernel
def trace(room: Tracer, node: int) -> Chords:
    """Return the chords that leave a site through the tile of `node`."""
    width, height, may_end, through_points, tiles, gates = room
    none = [0][:0]  # an empty list whose type Numba knows
    found = Chords(none.copy(), none.copy(), none.copy(), none.copy(), none.copy())
    source = site_at(width, height, node >> 1)
    gate = make_gate(source[0], source[1], source[0] + source[2], source[1] + source[3])
    beams = [(0, tile_beside(width, height, node), gate, OPEN if node & 2 else POINT)]
    while beams:
        depth, tiles[depth], gates[depth], start = beams.pop()
        y, x = divmod(tiles[depth], width)
        for way in range(8):  # out by each side, and by each corner
            side, is_exact = way >> 1, way & 1
            right, left = CORNERS[side], CORNERS[side + 1 - is_exact]
            gate = make_gate(x + right[0], y + right[1], x + left[0], y + left[1])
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
            end = site_of_point(width, height, x + right[0], y + right[1]) + 1 - is_exact
            if may_end[end]:
                target, whole = site_at(width, height, end), POINT if is_exact else OPEN
                reached = project(source, narrower, target, whole, gates, range(1, depth + 1))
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
def _through(source: Site, start: Interval, gates: Array, last: int) -> Interval:
    """The start points whose chords can also pass the last gate."""
    right, left, is_exact = posts(gates[last])
    for index in range(last, 0, -1):
        old_right, old_left, was_exact = posts(gates[index])
        start = seeing(start, source, right, old_left, is_exact and was_exact)
        start = seeing(start, source, old_right, left, is_exact and was_exact)
        if is_empty(start):
            break
    return start


@allocating_kernel
def _record(
    found: Chords, end: int, tiles: Array, gates: Array, start: Interval, reached: Interval
) -> None:
    found.ends.append(end)
    for tile, gate in zip(tiles, gates):
        found.tiles.append(tile)
        found.gates.append(gate)
    found.stops.append(len(found.tiles))
    for interval in in_lowest_terms(start), reached:
        for bound in interval:
            for word in bound:
                found.intervals.append(word)
