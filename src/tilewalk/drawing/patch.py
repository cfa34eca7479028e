"""Where tiles lie, measured from one of them so that floats serve however far out they are."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import dist, sqrt

from tilewalk.errors import LimitError
from tilewalk.tiling import Tile, Tiling
from tilewalk.tiling.plane import Point, clearance, combine, cross, inradius
from tilewalk.tiling.tiles import neighbours

MAX_SPAN = 100_000  # periods from the origin
TRIES = 24  # places for a label, along each axis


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
    """Where a tile's label goes, and the room round it. A concave tile may not hold its centre."""
    polygon, (x, y) = tiling.tiles[kind], map(float, tiling.centre((0, 0, kind)))
    if clearance(polygon, (x, y)) > 0.7 * inradius(polygon):
        return (x, y), inradius(polygon)
    xs, ys = (
        [min(axis) + (max(axis) - min(axis)) * k / TRIES for k in range(1, TRIES)]
        for axis in zip(*polygon)
    )
    room, point = max((clearance(polygon, point), point) for point in product(xs, ys))
    return point, max(room, inradius(polygon) / 2)
