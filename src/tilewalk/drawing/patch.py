"""Where tiles lie, measured from one of them so that floats serve however far out they are."""

from collections.abc import Iterable, Mapping
from math import ceil, dist

from tilewalk.errors import LimitError
from tilewalk.tiling import Tile, Tiling
from tilewalk.tiling.plane import Point, combine, round_pairs, twice_area

MAX_SPAN = 100_000  # periods from the origin
MAX_COLUMNS, MAX_CHARACTERS = 1000, 2_000_000


class Patch:
    def __init__(self, tiling: Tiling, origin: Tile) -> None:
        self.tiling, self._origin = tiling, origin
        kinds = range(len(tiling.tiles))
        self._centres = [tuple(map(float, tiling.centre((0, 0, kind)))) for kind in kinds]
        # Of a disc that would fit in a regular tile of the same area and perimeter.
        self.radii = [
            twice_area(polygon) / sum(dist(*edge) for edge in round_pairs(polygon))
            for polygon in tiling.tiles
        ]

    def _shift(self, tile: Tile) -> Point:
        i, j = tile[0] - self._origin[0], tile[1] - self._origin[1]
        if max(abs(i), abs(j)) > MAX_SPAN:
            raise LimitError(
                f"these tiles are further apart than a picture's limit of {MAX_SPAN:,} periods"
            )
        return combine(self.tiling.periods, i, j)

    def centre(self, tile: Tile) -> Point:
        (dx, dy), (x, y) = self._shift(tile), self._centres[tile[2]]
        return x + dx, y + dy

    def polygon(self, tile: Tile) -> list[Point]:
        dx, dy = self._shift(tile)
        return [(x + dx, y + dy) for x, y in self.tiling.tiles[tile[2]]]

    def corners(self, tiles: Iterable[Tile]) -> list[Point]:
        return [point for tile in tiles for point in self.polygon(tile)]

    def nearest(self, count: int) -> list[Tile]:
        """About so many tiles, in a disc round the origin."""
        steps, found, middle = (
            self.tiling.steps("corner"),
            [self._origin],
            self.centre(self._origin),
        )
        seen = set(found)
        for i, j, kind in found:
            if len(found) > 3 * count:
                break
            fresh = {(i + di, j + dj, to) for di, dj, to in steps[kind]} - seen
            found += sorted(fresh)
            seen |= fresh
        distances = {
            tile: round(dist(self.centre(tile), middle) / min(self.radii), 3) for tile in found
        }
        radius = sorted(distances.values())[count - 1]
        return [tile for tile in found if distances[tile] <= radius]

    def text(self, labels: Mapping[Tile, str]) -> str:
        """Put each label near its tile's centre, on the tightest grid of letters with room."""
        width, nearest = max(map(len, labels.values())) + 1, self._nearest_neighbours()
        for stretch in (1.25**k for k in range(40)):
            columns = self._letters(labels, 0, stretch * width / nearest)
            rows = self._letters(labels, 1, stretch * 0.9 / nearest)
            top, left = max(rows), min(columns)
            places = [
                (top - y, x - left, text) for y, x, text in zip(rows, columns, labels.values())
            ]
            if lines := _written(places, width):
                return "\n".join(lines)
        raise LimitError("these tiles are too crowded for a text picture")

    def _letters(self, tiles: Iterable[Tile], axis: int, least: float) -> list[int]:
        """Positions on one axis. If periods are whole letters, every unit cell looks the same."""
        shorter, longer = sorted(abs(period[axis]) for period in self.tiling.periods)
        counts = range(ceil(0.9 * least * longer), ceil(1.6 * least * longer) + 1)
        even = (
            k / longer for k in counts[:99] if abs((k * shorter / longer + 0.5) % 1 - 0.5) < 0.02
        )
        scale = next(even, least)
        middle = sum(centre[axis] for centre in self._centres) / len(self._centres)
        offsets = [round((centre[axis] - middle) * scale + 0.001) for centre in self._centres]
        return [round(self._shift(tile)[axis] * scale) + offsets[tile[2]] for tile in tiles]

    def _nearest_neighbours(self) -> float:
        i, j, _ = self._origin
        return min(
            dist(self.centre((i, j, kind)), self.centre((i + di, j + dj, to)))
            for kind, own in enumerate(self.tiling.steps("edge"))
            for di, dj, to in own
        ) or min(self.radii)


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
