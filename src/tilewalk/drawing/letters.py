"""Text pictures of tiles."""

from collections.abc import Iterable, Mapping
from math import ceil, dist

from tilewalk.drawing.patch import Patch
from tilewalk.errors import LimitError
from tilewalk.tiling import Tile
from tilewalk.tiling.tiles import neighbours

MAX_COLUMNS, MAX_CHARACTERS = 1000, 2_000_000
STRETCHES = [1.25**k for k in range(40)]
ACROSS, UP = range(2)


def tiles_text(patch: Patch, labels: Mapping[Tile, str]) -> str:
    """Put each label near its tile's centre, on the tightest grid of letters with room."""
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
