"""Check the periods and polygons that a tiling is given."""

from math import hypot
from typing import Any

from tilewalk.errors import InputError, LimitError
from tilewalk.inputs import items, shown
from tilewalk.tiling.plane import Point, Polygon, cross, twice_area

MAX_POINTS = 3000
MAX_COORDINATE = 1e9


def checked_periods(value: Any) -> tuple[Point, ...]:
    a, b = (_point(pair, "a period") for pair in items(value, "periods", "two pairs [x, y]", 2, 2))
    if abs(cross(a, b)) <= 1e-9 * max(hypot(*a), hypot(*b), 1e-9) ** 2:
        raise InputError(
            "the two periods lie on one line or have no length, so they do not span the plane"
        )
    return a, b


def checked_polygons(value: Any) -> tuple[Polygon, ...]:
    """Each polygon runs anticlockwise from its first listed point."""
    polygons, room = [], MAX_POINTS
    for kind, tile in enumerate(items(value, "tiles", "a list of one or more polygons", 1)):
        listed = items(tile, f"tile {kind}", "a list of three or more points", 3)
        points = [_point(point, f"a point of tile {kind}") for point in listed[: room + 2]]
        if points[-1] == points[0]:
            points.pop()
        room -= len(points)
        if room < 0:
            raise LimitError(f"the tiles have more than the limit of {MAX_POINTS} points in all")
        area = twice_area(points)
        if area == 0:
            raise InputError(f"tile {kind} has no area, or its outline crosses itself")
        polygons.append(tuple(points if area > 0 else [points[0], *points[:0:-1]]))
    return tuple(polygons)


def _point(value: Any, what: str) -> Point:
    x, y = items(value, what, "a pair [x, y]", 2, 2)
    for number in x, y:
        is_number = hasattr(number, "__float__") and not isinstance(number, bool)
        if not (is_number and abs(number) <= MAX_COORDINATE):
            limit = f"{MAX_COORDINATE:,.0f}"
            raise InputError(f"{what} must hold numbers of size up to {limit}, not {shown(number)}")
    return float(x), float(y)
