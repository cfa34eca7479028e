"""Vectors and polygons in the plane. Given integers, everything here but a length is exact."""

from collections.abc import Iterator, Sequence
from math import dist, inf
from typing import TypeVar

Number = TypeVar("Number", int, float)
Item = TypeVar("Item")
Point = tuple[float, float]
Polygon = tuple[Point, ...]
Vector = tuple[int, int]
Basis = tuple[Vector, Vector]


def cross(a: tuple[Number, Number], b: tuple[Number, Number]) -> Number:
    return a[0] * b[1] - a[1] * b[0]


def dot(a: tuple[Number, Number], b: tuple[Number, Number]) -> Number:
    return a[0] * b[0] + a[1] * b[1]


def minus(a: tuple[Number, Number], b: tuple[Number, Number]) -> tuple[Number, Number]:
    return a[0] - b[0], a[1] - b[1]


def combine(basis: Sequence[tuple[Number, Number]], i: Number, j: Number) -> tuple[Number, Number]:
    """Return i times the first vector plus j times the second."""
    return i * basis[0][0] + j * basis[1][0], i * basis[0][1] + j * basis[1][1]


def round_pairs(items: Sequence[Item]) -> Iterator[tuple[Item, Item]]:
    """Pair each item with the next, and the last with the first."""
    return zip(items, [*items[1:], *items[:1]])


def twice_area(polygon: Sequence[tuple[Number, Number]]) -> Number:
    """Positive if the polygon runs anticlockwise."""
    origin = polygon[0]
    return sum(cross(minus(a, origin), minus(b, origin)) for a, b in round_pairs(polygon))


def inradius(polygon: Polygon) -> float:
    """Twice the area over the perimeter: for a regular polygon, the radius of the disc inside."""
    return twice_area(polygon) / sum(dist(*edge) for edge in round_pairs(polygon))


def clearance(polygon: Polygon, point: Point) -> float:
    """How far a point is from the outline; negative if it is outside."""
    least, is_inside = inf, False
    for a, b in round_pairs(polygon):
        edge, offset = minus(b, a), minus(point, a)
        along = min(max(dot(edge, offset) / (dot(edge, edge) or 1), 0), 1)
        least = min(least, dist(offset, (along * edge[0], along * edge[1])))
        if (a[1] > point[1]) != (b[1] > point[1]) and cross(edge, offset) * edge[1] > 0:
            is_inside = not is_inside
    return least if is_inside else -least


def is_simple(polygon: Sequence[Vector]) -> bool:
    """Whether a polygon's edges meet only where one follows another."""
    edges = list(round_pairs(polygon))
    for index, (a, b) in enumerate(edges):
        back, on = minus(edges[index - 1][0], a), minus(b, a)
        if cross(back, on) == 0 and dot(back, on) >= 0:
            return False
        if any(_meet(a, b, c, d) for c, d in edges[index + 2 : len(edges) - (index == 0)]):
            return False
    return True


def _meet(a: Vector, b: Vector, c: Vector, d: Vector) -> bool:
    """Whether the closed segments ab and cd share a point."""
    ab, cd = minus(b, a), minus(d, c)
    side_c, side_d = cross(ab, minus(c, a)), cross(ab, minus(d, a))
    if side_c == side_d == 0:
        return max(min(a, b), min(c, d)) <= min(max(a, b), max(c, d))
    return side_c * side_d <= 0 and cross(cd, minus(a, c)) * cross(cd, minus(b, c)) <= 0


def shortest_basis(periods: Sequence[Point]) -> Basis:
    """Return the two shortest translations, anticlockwise, as whole multiples of the periods.

    This is Lagrange's reduction. Rounding may cost shortness, but the result is always a basis.
    """
    short, long = (1, 0), (0, 1)
    for _ in range(100):  # each round at least halves a length
        u, v = combine(periods, *short), combine(periods, *long)
        if dot(v, v) < 0.999 * dot(u, u):
            short, long, u, v = long, short, v, u
        if abs(dot(u, v)) <= 0.501 * dot(u, u):
            break
        long = combine((long, short), 1, -round(dot(u, v) / dot(u, u)))
    if cross(short, long) * cross(periods[0], periods[1]) < 0:
        long = -long[0], -long[1]
    return short, long
