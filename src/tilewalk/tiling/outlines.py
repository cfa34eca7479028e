"""Check the points that a tiling is given, and match them. Only this step has a tolerance.

What comes out is integers: each tile's outline as a list of corners, where a corner is a vertex
of the unit cell moved by whole periods.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from math import ceil, floor, hypot
from typing import Any, NamedTuple

from tilewalk.errors import InputError, LimitError
from tilewalk.inputs import items, quoted
from tilewalk.tiling import plane
from tilewalk.tiling.plane import Point, Polygon, Vector, combine, cross, dot, round_pairs

MAX_POINTS = 3000
MAX_COORDINATE = 1e9
TOLERANCE = 0.01  # of the least inradius
NEAR_MISS = 3  # points this many tolerances apart are neither clearly one nor clearly two
MAX_EDGE_PERIODS = 32
GRID = 1 << 40  # steps per period of the integer coordinates


class Corner(NamedTuple):
    i: int
    j: int
    vertex: int


EdgeKey = tuple[int, int, int, int]


def edge_key(start: Corner, end: Corner) -> EdgeKey:
    """The same for all the translates of a directed edge."""
    return start.vertex, end.vertex, end.i - start.i, end.j - start.j


def name_point(point: Point) -> str:
    return f"({point[0]:.6g}, {point[1]:.6g})"


class Outlines:
    """The tiles as anticlockwise lists of corners, cut wherever another tile's corner lies on them.

    The polygons must be anticlockwise. Corners count in the shortest periods, which are `basis`.
    """

    def __init__(self, periods: Sequence[Point], polygons: Sequence[Polygon]) -> None:
        self.basis = plane.shortest_basis(periods)
        self._periods = [combine(periods, *vector) for vector in self.basis]
        self._tolerance = TOLERANCE * min(map(plane.inradius, polygons))
        self._vertices: list[Point] = []  # in periods
        self._first_points: list[Point] = []  # by vertex, as the file gives it
        self._matched = [[self._match(k, at) for at in own] for k, own in enumerate(polygons)]
        self.tiles = list(map(_without_repeats, self._matched))
        self._cut_edges()

    def anchors(self) -> list[list[tuple[Point, Vector]]]:
        """Each point of the polygons, as the first that it matches and the periods from there."""
        return [
            [(self._first_points[vertex], combine(self.basis, i, j)) for i, j, vertex in corners]
            for corners in self._matched
        ]

    def point(self, corner: Corner) -> Point:
        u, v = self._vertices[corner.vertex]
        return combine(self._periods, u + corner.i, v + corner.j)

    def grid_point(self, corner: Corner) -> Vector:
        """Where a corner lies, in integers: a period is GRID long."""
        u, v = self._vertices[corner.vertex]
        return round(u * GRID) + corner.i * GRID, round(v * GRID) + corner.j * GRID

    def name_edge(self, kind: int, start: Corner, end: Corner) -> str:
        ends = name_point(self.point(start)), name_point(self.point(end))
        return f"tile {kind}, at its edge from {ends[0]} to {ends[1]},"

    def _match(self, kind: int, point: Point) -> Corner:
        (ax, ay), (bx, by) = first, second = self._periods
        area = cross(first, second)
        u, v = cross(point, second) / area, cross(first, point) / area
        for vertex, (known_u, known_v) in enumerate(self._vertices):
            du, dv = (u - known_u + 0.5) % 1 - 0.5, (v - known_v + 0.5) % 1 - 0.5
            gap = hypot(du * ax + dv * bx, du * ay + dv * by)
            if gap <= self._tolerance:
                return Corner(round(u - known_u), round(v - known_v), vertex)
            if gap <= NEAR_MISS * self._tolerance:
                raise InputError(
                    f"tile {kind}, at its edge from {name_point(point)}, misses another corner by "
                    f"{gap:.2g}; points that are meant to meet must be within {self._tolerance:.2g}"
                )
        self._vertices.append((u, v))
        self._first_points.append(point)
        return Corner(0, 0, len(self._vertices) - 1)

    def _cut_edges(self) -> None:
        """Cut the edges that no single edge runs against, as in a brick wall."""
        edges = [edge for outline in self.tiles for edge in round_pairs(outline)]
        opposed = {edge_key(end, start) for start, end in edges}
        loose = {start.vertex for start, end in edges if edge_key(start, end) not in opposed}
        for kind, outline in enumerate(self.tiles):
            self.tiles[kind] = []
            for start, end in round_pairs(outline):
                self.tiles[kind].append(start)
                if edge_key(start, end) not in opposed:
                    found = sorted(self._corners_between(kind, start, end, loose))
                    self.tiles[kind] += [corner for _, corner in found]

    def _corners_between(
        self, kind: int, start: Corner, end: Corner, vertices: set[int]
    ) -> Iterator[tuple[float, Corner]]:
        """Yield the translates of `vertices` on an edge, each with how far along it lies."""
        origin = self.point(start)
        along = plane.minus(self.point(end), origin)
        (u0, v0), (u1, v1) = self.grid_point(start), self.grid_point(end)
        if max(abs(u1 - u0), abs(v1 - v0)) > MAX_EDGE_PERIODS * GRID:
            edge = self.name_edge(kind, start, end)
            raise LimitError(f"{edge} is longer than the limit of {MAX_EDGE_PERIODS} periods")
        for vertex in vertices:
            u, v = self._vertices[vertex]
            for i in _shifts_between(u, u0 / GRID, u1 / GRID):
                for j in _shifts_between(v, v0 / GRID, v1 / GRID):
                    corner = Corner(i, j, vertex)
                    offset = plane.minus(self.point(corner), origin)
                    if (
                        abs(cross(along, offset)) <= self._tolerance * hypot(*along)
                        and 0 < dot(along, offset) < dot(along, along)
                        and corner not in (start, end)
                    ):
                        yield dot(along, offset), corner


def _without_repeats(corners: Sequence[Corner]) -> list[Corner]:
    kept = [corners[0], *(b for a, b in pairwise(corners) if a != b)]
    return kept[:-1] if len(kept) > 1 and kept[-1] == kept[0] else kept


def _shifts_between(value: float, a: float, b: float) -> range:
    """The whole numbers that, added to `value`, bring it between a and b or close to that."""
    return range(ceil(min(a, b) - value - 0.05), floor(max(a, b) - value + 0.05) + 1)


def checked_periods(value: Any) -> tuple[Point, ...]:
    a, b = (_point(pair, "a period") for pair in items(value, "periods", "two pairs [x, y]", 2, 2))
    if abs(cross(a, b)) <= 1e-9 * max(hypot(*a), hypot(*b), 1e-9) ** 2:
        raise InputError(
            "the two periods lie on one line or have no length, so they do not span the plane"
        )
    return a, b


def checked_polygons(value: Any) -> tuple[Polygon, ...]:
    """Each polygon runs anticlockwise from its first listed point."""
    polygons, points_left = [], MAX_POINTS
    for kind, tile in enumerate(items(value, "tiles", "a list of one or more polygons", 1)):
        listed = items(tile, f"tile {kind}", "a list of three or more points", 3)
        points = [_point(point, f"a point of tile {kind}") for point in listed[: points_left + 2]]
        if points[-1] == points[0]:
            points.pop()
        points_left -= len(points)
        if points_left < 0:
            raise LimitError(f"the tiles have more than the limit of {MAX_POINTS} points in all")
        area = plane.twice_area(points)
        if area == 0:
            raise InputError(f"tile {kind} has no area, or its outline crosses itself")
        polygons.append(tuple(points if area > 0 else [points[0], *points[:0:-1]]))
    return tuple(polygons)


def _point(value: Any, what: str) -> Point:
    x, y = (_coordinate(number, what) for number in items(value, what, "a pair [x, y]", 2, 2))
    return x, y


def _coordinate(number: Any, what: str) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(number, bool | str | bytes) and abs(float(number)) <= MAX_COORDINATE:
            return float(number)
    limit = f"{MAX_COORDINATE:,.0f}"
    raise InputError(f"{what} must hold numbers of size up to {limit}, not {quoted(number)}")
