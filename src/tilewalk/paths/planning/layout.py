"""A tiling as the planner sees it: on its smallest unit cell, where a sweep is quickest."""

from collections.abc import Iterable, Sequence
from math import gcd
from typing import NamedTuple

from tilewalk.tiling import Steps, Tile, Tiling
from tilewalk.tiling.plane import Basis, Point, Vector, combine, cross, minus
from tilewalk.tiling.symmetry import Symmetry, symmetries

IDENTITY = (1, 0), (0, 1)


class Layout(NamedTuple):
    """`periods` and the tiles' `middles` only guide the choice of a frame."""

    periods: Sequence[Point]
    middles: Sequence[Point]
    steps: Steps
    start: int
    symmetries: Sequence[Symmetry]


def smallest_layout(tiling: Tiling, start: int, touch: str) -> Layout:
    """The same graph of tiles, and so the same counts."""
    steps = tiling.steps(touch)
    middles = [_mean(polygon) for polygon in tiling.tiles]
    layout = Layout(tiling.periods, middles, steps, start, symmetries(steps))
    slides = [symmetry for symmetry in layout.symmetries if symmetry.periods == IDENTITY]
    basis = _spanned(len(steps), map(_travel, slides))
    # If no two slides travel alike, they are the translations of that finer lattice.
    are_distinct = len(slides) * cross(*basis) == len(steps) ** 2
    return _reduced(layout, slides, basis) if len(slides) > 1 and are_distinct else layout


def _travel(slide: Symmetry) -> Vector:
    """How far it moves all the kinds together: its mean, in units of 1 / kinds of a period."""
    return sum(i for i, _, _ in slide.images), sum(j for _, j, _ in slide.images)


def _spanned(unit: int, vectors: Iterable[Vector]) -> Basis:
    """A basis of the lattice that these span together with (unit, 0) and (0, unit)."""
    slanted, height = (unit, 0), unit
    for vector in vectors:
        while vector[0]:  # Euclid's algorithm, on the first coordinate
            slanted, vector = vector, combine((slanted, vector), 1, -(slanted[0] // vector[0]))
        height = gcd(height, vector[1])
    sign = 1 if slanted[0] > 0 else -1
    return (sign * slanted[0], sign * slanted[1] % height), (0, height)


def _reduced(layout: Layout, slides: Sequence[Symmetry], basis: Basis) -> Layout:
    unit, area = len(layout.steps), cross(*basis)
    firsts: list[int] = []  # one old kind for each new one
    origins: dict[int, tuple[Vector, int]] = {}  # by old kind: its travel from that, its new kind
    for kind in range(unit):
        if kind not in origins:
            for slide in slides:
                i, j, image = slide.images[kind]
                origins[image] = minus(_travel(slide), (unit * i, unit * j)), len(firsts)
            firsts.append(kind)

    def renamed(tile: Tile) -> Tile:
        (x, y), kind = origins[tile[2]]
        travel = x + unit * tile[0], y + unit * tile[1]
        return cross(travel, basis[1]) // area, cross(basis[0], travel) // area, kind

    def in_the_plane(travel: Vector) -> Point:
        return combine(layout.periods, travel[0] / unit, travel[1] / unit)

    alike: list[list[Point]] = [[] for _ in firsts]
    for old, (travel, kind) in origins.items():
        alike[kind].append(minus(layout.middles[old], in_the_plane(travel)))
    steps = tuple(tuple(map(renamed, layout.steps[kind])) for kind in firsts)
    periods, start = list(map(in_the_plane, basis)), origins[layout.start][1]
    return Layout(periods, list(map(_mean, alike)), steps, start, symmetries(steps))


def _mean(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points)
    return sum(xs) / len(xs), sum(ys) / len(ys)
