"""Check a route against the rules, in exact arithmetic. This shares no logic with the solver."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import floor, lcm

from tilewalk.errors import RouteError
from tilewalk.ricochet.puzzle import CROSSINGS, JOINTS, ONCE, POINTS, Door, Puzzle

Point = tuple[Fraction, Fraction]
Tile = tuple[int, int]
Triple = tuple[int, int, int]  # (x, y, w) is the point (x / w, y / w)


def check(puzzle: Puzzle, points: Sequence[Point]) -> None:
    """Raise a RouteError for the first rule that the route breaks, in the order of travel."""
    if len(points) < 2:
        raise RouteError("a route needs at least two points: one in each door")
    if not 0 < _along(puzzle, puzzle.entrance, points[0]) < 1:
        raise RouteError(
            f"chord 1 starts at {_name(points[0])}, not strictly inside the entrance, "
            f"{puzzle.entrance}",
            1,
            _tile_by(puzzle, points[0]),
        )
    visits: dict[Tile, int] = {}
    spots = list(map(_in_integers, points)) if CROSSINGS in puzzle.forbid else []
    current = None
    for chord, (start, end) in enumerate(pairwise(points), 1):
        _check_end(puzzle, chord, end, is_last=chord == len(points) - 1)
        _check_direction(chord, start, end)
        crossing = _first_crossing(points, spots, chord) if spots else None
        for tile, pin in passage(start, end):
            if pin and POINTS in puzzle.forbid:
                message = f"chord {chord} enters tile {tile} through the grid point {pin}"
                raise RouteError(message, chord, tile)
            if puzzle.visit == ONCE and tile != current and tile in visits:
                message = f"chord {chord} enters tile {tile} again, after chord {visits[tile]}"
                raise RouteError(message, chord, tile)
            if crossing and crossing.tile == tile:
                raise crossing
            visits.setdefault(tile, chord)
            current = tile
    for tile in ((x, y) for y in range(puzzle.height) for x in range(puzzle.width)):
        if tile not in visits:
            raise RouteError(f"no chord passes tile {tile}", None, tile)


def passage(start: Point, end: Point) -> Iterator[tuple[Tile, Tile | None]]:
    """Yield each tile whose inside a chord passes, and the grid point by which it comes in, if any.

    The chord must not run along a grid line.
    """
    unit = lcm(*(value.denominator for value in (*start, *end)))
    x, y, last_x, last_y = (value.numerator * unit // value.denominator for value in (*start, *end))
    dx, dy = last_x - x, last_y - y
    column, row, point = (x - (dx < 0)) // unit, (y - (dy < 0)) // unit, None
    while True:
        yield (column, row), point
        line_x, line_y = column + (dx > 0), row + (dy > 0)
        ahead_x, ahead_y = abs(line_x * unit - x), abs(line_y * unit - y)
        if ahead_x >= abs(dx) and ahead_y >= abs(dy):
            return
        lead = ahead_y * abs(dx) - ahead_x * abs(dy)  # positive if it meets the upright line first
        column += (lead >= 0) * (1 if dx > 0 else -1)
        row += (lead <= 0) * (1 if dy > 0 else -1)
        point = (line_x, line_y) if lead == 0 else None


def _is_grid_point(point: Point) -> bool:
    return point[0].denominator == point[1].denominator == 1


def _name(point: Point) -> str:
    text = f"({point[0]}, {point[1]})"
    return text if len(text) < 60 else f"{text[:55]}...)"


def _tile_by(puzzle: Puzzle, point: Point) -> Tile:
    x, y = map(floor, point)
    return min(max(x, 0), puzzle.width - 1), min(max(y, 0), puzzle.height - 1)


def _along(puzzle: Puzzle, door: Door, point: Point) -> Fraction:
    """0 and 1 at a door's posts, between them in the doorway, and anything else elsewhere."""
    across, along = point if door.wall in ("left", "right") else point[::-1]
    wall = {"right": puzzle.width, "top": puzzle.height}.get(door.wall, 0)
    return along - door.tile if across == wall else Fraction(-1)


def _check_end(puzzle: Puzzle, chord: int, end: Point, is_last: bool) -> None:
    x, y = end
    walls = (x in (0, puzzle.width)) + (y in (0, puzzle.height))
    doors = [_along(puzzle, door, end) for door in (puzzle.entrance, puzzle.exit)]
    if not (0 <= x <= puzzle.width and 0 <= y <= puzzle.height):
        raise RouteError(f"chord {chord} ends at {_name(end)}, outside the room", chord)
    if is_last:
        fault = None if 0 < doors[1] < 1 else f"not strictly inside the exit, {puzzle.exit}"
    elif not walls:
        fault = "which is not on the wall"
    elif any(0 < along < 1 for along in doors):
        fault = "in a doorway"
    elif walls == 2:
        fault = "in a corner of the room"
    elif 0 in doors or 1 in doors:
        fault = "on a door post"
    else:
        fault = "on a joint" if JOINTS in puzzle.forbid and _is_grid_point(end) else None
    if fault:
        tile = _tile_by(puzzle, end)
        message = f"chord {chord} ends at {_name(end)} by tile {tile}, {fault}"
        raise RouteError(message, chord, tile)


def _check_direction(chord: int, start: Point, end: Point) -> None:
    if start == end:
        raise RouteError(f"chord {chord} has no length", chord)
    for axis, a, b in zip("xy", start, end):
        if a == b and a.denominator == 1:
            raise RouteError(f"chord {chord} runs along the line {axis} = {a}", chord)


def _first_crossing(
    points: Sequence[Point], spots: Sequence[Triple], chord: int
) -> RouteError | None:
    """The fault, if a chord shares an inner point with an earlier one: a true test of segments."""
    (x0, y0), (x1, y1) = start, end = points[chord - 1 : chord + 1]
    found: list[tuple[Fraction, int]] = []  # how far along the chord, and the earlier chord
    sides = _sides(spots[chord - 1], spots[chord], spots[:chord])
    for earlier, (one, other) in enumerate(pairwise(sides), 1):
        if one == other == 0:  # they lie on one line
            low, high = sorted(_share(start, end, at) for at in points[earlier - 1 : earlier + 1])
            if low < 1 and high > 0:
                found.append((max(low, Fraction(0)), earlier))
        elif one < 0 < other or other < 0 < one:
            before, after = _sides(spots[earlier - 1], spots[earlier], spots[chord - 1 : chord + 1])
            if before * after < 0:
                before, after = before * spots[chord][2], after * spots[chord - 1][2]
                found.append((Fraction(before, before - after), earlier))
    if not found:
        return None
    share, earlier = min(found)
    point = x0 + share * (x1 - x0), y0 + share * (y1 - y0)
    tile, _ = next(passage(point, end))
    message = f"chord {chord} crosses chord {earlier} at {_name(point)}, into tile {tile}"
    return RouteError(message, chord, tile)


def _in_integers(point: Point) -> Triple:
    (x, x_unit), (y, y_unit) = (value.as_integer_ratio() for value in point)
    return x * y_unit, y * x_unit, x_unit * y_unit


def _sides(start: Triple, end: Triple, spots: Sequence[Triple]) -> list[int]:
    """For each spot, a number that is positive on the left of a line, and 0 on it."""
    (x0, y0, w0), (x1, y1, w1) = start, end
    a, b, c = y0 * w1 - w0 * y1, w0 * x1 - x0 * w1, x0 * y1 - y0 * x1
    return [a * x + b * y + c * w for x, y, w in spots]


def _share(start: Point, end: Point, point: Point) -> Fraction:
    """How far along a chord lies a point that is in line with it."""
    axis = start[0] == end[0]
    return (point[axis] - start[axis]) / (end[axis] - start[axis])
