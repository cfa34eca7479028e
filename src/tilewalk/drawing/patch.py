"""Where tiles lie, in the plane or on a grid of letters.

They are measured from one of them, so that floats serve however far out they are.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from math import ceil, dist, sqrt

from tilewalk.errors import LimitError
from tilewalk.tiling import Tile, Tiling
from tilewalk.tiling.plane import Point, clearance, combine, cross, inradius
from tilewalk.tiling.tiling import neighbours

MAX_SPAN = 100_000  # periods from the origin
TRIES = 24  # places for a label, along each axis
MAX_COLUMNS, MAX_CHARACTERS = 1000, 2_000_000
STRETCHES = [1.25**k for k in range(40)]
ACROSS, UP = range(2)


class Patch:
    """`centres` and `radii` are by kind, and `tile_size` is the side of a square of mean area."""

    def __init__(self, tiling: Tiling, origin: Tile) -> None:
        self.tiling, self.origin = tiling, origin
        self.centres, self.radii = zip(*_middles(tiling))
        self.tile_size = sqrt(abs(cross(*tiling.periods)) / len(tiling.tiles))

    def shift(self, tile: Tile) -> Point:
        """From the origin's unit cell to this tile's."""
        i, j = tile[0] - self.origin[0], tile[1] - self.origin[1]
        if max(abs(i), abs(j)) > MAX_SPAN:
            raise LimitError(
                f"these tiles are further apart than a picture's limit of {MAX_SPAN:,} periods"
            )
        return combine(self.tiling.periods, i, j)

    def centre(self, tile: Tile) -> Point:
        (dx, dy), (x, y) = self.shift(tile), self.centres[tile[2]]
        return x + dx, y + dy

    def polygon(self, tile: Tile) -> list[Point]:
        dx, dy = self.shift(tile)
        return [(x + dx, y + dy) for x, y in self.tiling.tiles[tile[2]]]

    def corners(self, tiles: Iterable[Tile]) -> list[Point]:
        return [point for tile in tiles for point in self.polygon(tile)]

    def nearest(self, count: int) -> list[Tile]:
        """About so many tiles, in a disc round the origin."""
        steps, found, seen = self.tiling.steps("corner"), [self.origin], {self.origin}
        for tile in found:
            if len(found) > 3 * count:
                break
            fresh = set(neighbours(steps, tile)) - seen
            found += sorted(fresh)
            seen |= fresh
        middle, unit = self.centre(self.origin), min(self.radii)
        distances = {tile: round(dist(self.centre(tile), middle) / unit, 3) for tile in found}
        radius = sorted(distances.values())[count - 1]
        return [tile for tile in found if distances[tile] <= radius]


@lru_cache(1)  # each panel of a sheet has a patch of its own
def _middles(tiling: Tiling) -> list[tuple[Point, float]]:
    return [_middle(tiling, kind) for kind in range(len(tiling.tiles))]


def _middle(tiling: Tiling, kind: int) -> tuple[Point, float]:
    """Where a tile's label goes, and the space round it. A concave tile may not hold its centre."""
    polygon, (x, y) = tiling.tiles[kind], map(float, tiling.centre((0, 0, kind)))
    if clearance(polygon, (x, y)) > 0.7 * inradius(polygon):
        return (x, y), inradius(polygon)
    xs, ys = (
        [min(axis) + (max(axis) - min(axis)) * k / TRIES for k in range(1, TRIES)]
        for axis in zip(*polygon)
    )
    space, point = max((clearance(polygon, point), point) for point in product(xs, ys))
    return point, max(space, inradius(polygon) / 2)


def tiles_text(patch: Patch, labels: Mapping[Tile, str]) -> str:
    """Put each label near its tile's centre, on the tightest grid of letters with space."""
    width, spacing = max(map(len, labels.values())) + 1, _least_spacing(patch)
    for stretch in STRETCHES:
        columns = _positions(patch, labels, ACROSS, stretch * width / spacing)
        rows = _positions(patch, labels, UP, stretch * 0.9 / spacing)
        top, left = max(rows), min(columns)
        places = [(top - y, x - left, text) for y, x, text in zip(rows, columns, labels.values())]
        if lines := _written(places, width):
            return "\n".join(lines)
    raise LimitError("these tiles are too crowded for a text picture")


def _least_spacing(patch: Patch) -> float:
    (i, j, _), steps = patch.origin, patch.tiling.steps("edge")
    pairs = (((i, j, k), to) for k in range(len(steps)) for to in neighbours(steps, (i, j, k)))
    return min(dist(*map(patch.centre, pair)) for pair in pairs) or min(patch.radii)


def _positions(patch: Patch, tiles: Iterable[Tile], axis: int, wanted_scale: float) -> list[int]:
    shorter, longer = sorted(abs(period[axis]) for period in patch.tiling.periods)
    scale = _even_scale(shorter, longer, wanted_scale)
    middle = sum(centre[axis] for centre in patch.centres) / len(patch.centres)
    offsets = [round((centre[axis] - middle) * scale + 0.001) for centre in patch.centres]
    return [round(patch.shift(tile)[axis] * scale) + offsets[tile[2]] for tile in tiles]


def _even_scale(shorter: float, longer: float, wanted: float) -> float:
    """If both periods are whole letters, every unit cell looks the same."""
    for letters in range(ceil(0.9 * wanted * longer), ceil(1.6 * wanted * longer) + 1)[:99]:
        others = letters * shorter / longer
        if abs(others - round(others)) < 0.02:
            return letters / longer
    return wanted


def _written(places: list[tuple[int, int, str]], width: int) -> list[str] | None:
    """None if two labels would run together."""
    height, columns = max(places)[0] + 1, max(place[1] for place in places) + 1
    if columns > MAX_COLUMNS or height * columns > MAX_CHARACTERS:
        raise LimitError(
            f"a text picture is past the limit of {MAX_COLUMNS:,} columns, or too long"
        )
    rows = [""] * height
    for row, column, label in sorted(places):
        if rows[row] and len(rows[row]) >= column:
            return None
        rows[row] = rows[row].ljust(column) + label.rjust(width - 1)
    return rows
