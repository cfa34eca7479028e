"""Frames: ways to put the tiles in columns and rows, on a tiling's smallest unit cell.

Every frame gives the same counts. They differ only in speed, so the floats here decide no result.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import floor, gcd, hypot
from typing import NamedTuple

from tilewalk.tiling import Steps, Tile, Tiling, plane
from tilewalk.tiling.plane import Basis, Point, Vector, combine, cross, dot, minus
from tilewalk.tiling.reach import steepest_ruler
from tilewalk.tiling.symmetry import Symmetry, symmetries

IDENTITY = (1, 0), (0, 1)
MAX_CUTS = 6
LEAST_SINE = 0.8  # of the angle between rows and columns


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


class Axis(NamedTuple):
    """Numbers the columns, or the rows. `within` orders the tiles of one such line."""

    per_period: Vector
    offsets: tuple[int, ...]
    within: tuple[float, ...]

    def line(self, tile: Tile) -> int:
        return dot(self.per_period, tile[:2]) + self.offsets[tile[2]]

    def lines_spanned(self, steps: Steps, budget: int) -> int:
        """No walk over `budget` tiles stretches over more lines than this."""
        ruler = steepest_ruler(steps, *self.per_period)
        scale = gcd(ruler.per_i, ruler.per_j) // gcd(*self.per_period)
        gaps = [level - scale * line for level, line in zip(ruler.offsets, self.offsets)]
        return (ruler.stride * (budget - 1) + max(gaps) - min(gaps)) // scale + 1

    def changes(self, steps: Steps) -> list[list[int]]:
        """For each kind of tile, how many lines each of its steps moves."""
        return [[self.line(step) - line for step in own] for line, own in zip(self.offsets, steps)]

    def touching(self, steps: Steps) -> int:
        """How many tiles touch across the gap between two lines, in each period along it."""
        return sum(max(0, *own) - min(0, *own) for own in self.changes(steps))

    def follows(self, other: "Axis", sign: int, symmetry: Symmetry) -> bool:
        """Whether an image's line is `sign` times the tile's line on `other`, plus a constant."""
        tiles = [(1, 0, 0), (0, 1, 0), *((0, 0, kind) for kind in range(len(self.offsets)))]
        return len({self.line(symmetry.image(t)) - sign * other.line(t) for t in tiles}) == 1


class Frame(NamedTuple):
    columns: Axis
    rows: Axis

    def corners(self) -> Iterator[Vector]:
        """One (column, row) for each way in which the corner of a box can lie on the tiling."""
        across = gcd(*self.columns.per_period)
        return ((column, row) for column in range(across) for row in range(self.row_period()))

    def corner_count(self) -> int:
        return abs(cross(self.columns.per_period, self.rows.per_period))

    def row_period(self) -> int:
        """After this many rows, the columns repeat."""
        return self.corner_count() // gcd(*self.columns.per_period)

    def translation(self, columns: int, rows: int) -> Vector | None:
        """The (di, dj) that moves every tile by so many columns and rows, if there is one."""
        (a, b), (c, d) = self.columns.per_period, self.rows.per_period
        di, i_left = divmod(d * columns - b * rows, a * d - b * c)
        dj, j_left = divmod(a * rows - c * columns, a * d - b * c)
        return None if i_left or j_left else (di, dj)

    def tiles_at(self, column: int, row: int) -> list[Tile]:
        offsets = enumerate(zip(self.columns.offsets, self.rows.offsets))
        moves = [(self.translation(column - x, row - y), kind) for kind, (x, y) in offsets]
        tiles = [(*move, kind) for move, kind in moves if move]
        return sorted(tiles, key=lambda t: self.columns.within[t[2]] + self.rows.within[t[2]])

    def swaps(self, symmetries: Sequence[Symmetry]) -> list[Symmetry]:
        """Those that turn columns into rows, and rows into columns."""
        return [
            symmetry
            for symmetry in symmetries
            if any(self.columns.follows(self.rows, sign, symmetry) for sign in (1, -1))
            and any(self.rows.follows(self.columns, sign, symmetry) for sign in (1, -1))
        ]

    def flips(self, symmetries: Sequence[Symmetry], row_sign: int) -> list[Symmetry]:
        """Those that reverse the columns: mirrors if `row_sign` is 1, half turns if it is -1."""
        return [
            symmetry
            for symmetry in symmetries
            if self.columns.follows(self.columns, -1, symmetry)
            and self.rows.follows(self.rows, row_sign, symmetry)
        ]


def candidate_frames(layout: Layout) -> list[Frame]:
    """The frames worth a trial, the likeliest first.

    Lines run along the shortest periods or their diagonals, and are cut where few steps cross.
    """
    steps, symmetries = layout.steps, layout.symmetries
    basis = plane.shortest_basis(layout.periods)
    directions = [combine(basis, *times) for times in ((1, 0), (0, 1), (1, 1), (1, -1))]
    axes = [_axes(layout, (dj, -di)) for di, dj in directions]
    frames = [
        Frame(columns, rows)
        for one, other in combinations(axes, 2)
        for rows in one[:4]
        for columns in other[:4]
    ]
    distinct = {_profile(steps, axis): axis for own in axes[::-1] for axis in own}.values()
    frames += [Frame(_image(rows, symmetry), rows) for rows in distinct for symmetry in symmetries]

    ranks = {}
    for frame in {_profile(steps, *frame): frame for frame in frames[::-1]}.values():
        sine = _sine(layout, frame)
        if sine >= LEAST_SINE or frame == frames[0]:
            crowding = max(_frontier(layout, axis) for axis in frame) / sine
            saving = 2 * bool(frame.swaps(symmetries))
            saving += bool(frame.flips(symmetries, 1) or frame.flips(symmetries, -1))
            ranks[frame] = -saving // 2, frame.corner_count(), -saving, float(f"{crowding:.3g}")
    return sorted(ranks, key=ranks.__getitem__)


def _axes(layout: Layout, per_period: Vector) -> list[Axis]:
    """The best cuts in one direction, each numbered both ways. A symmetric one comes first."""
    first, second = layout.periods
    (per_i, per_j), area = per_period, cross(first, second)
    places = [
        (per_i * cross(at, second) + per_j * cross(first, at)) / area for at in layout.middles
    ]

    def axis(cut: float, sign: int) -> Axis:
        own = [sign * (place - cut) for place in places]
        within = tuple(round(place % 1, 3) for place in own)
        return Axis((sign * per_i, sign * per_j), tuple(map(floor, own)), within)

    def is_symmetric(own: Axis) -> bool:
        return any(own.follows(own, -1, symmetry) for symmetry in layout.symmetries)

    marks = sorted({round(place, 3) % 1 for place in places})
    gaps = [(a, (b - a) % 1 or 1) for a, b in plane.round_pairs(marks)]
    widest = max(gap for _, gap in gaps)
    cuts = [start + gap / 2 for start, gap in gaps if gap >= widest / 20]
    cuts.sort(key=lambda cut: _frontier(layout, axis(cut, 1)))
    even = [cut for cut in cuts if is_symmetric(axis(cut, 1))]
    chosen = list(dict.fromkeys([*even[:1], *cuts]))[:MAX_CUTS]
    return [axis(cut, sign) for cut in chosen for sign in (1, -1)]


def _image(axis: Axis, symmetry: Symmetry) -> Axis:
    """The axis that gives each tile the line of its image."""
    per_i, per_j = (dot(axis.per_period, period) for period in symmetry.periods)
    within = tuple(axis.within[kind] for _, _, kind in symmetry.images)
    return Axis((per_i, per_j), tuple(map(axis.line, symmetry.images)), within)


def _profile(steps: Steps, *axes: Axis) -> tuple[object, ...]:
    """The same for two frames, or two axes, that differ by a symmetry."""
    by_kind = zip(*(axis.changes(steps) for axis in axes))
    return tuple(sorted(tuple(sorted(zip(*own))) for own in by_kind))


def _along(layout: Layout, axis: Axis) -> tuple[float, float]:
    return combine(layout.periods, -axis.per_period[1], axis.per_period[0])


def _frontier(layout: Layout, axis: Axis) -> float:
    """The frontier's tiles for each unit of its length."""
    return axis.touching(layout.steps) / hypot(*_along(layout, axis))


def _sine(layout: Layout, frame: Frame) -> float:
    a, b = (_along(layout, axis) for axis in frame)
    return abs(cross(a, b)) / hypot(*a) / hypot(*b)
