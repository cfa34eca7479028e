"""The Tiling type."""

import os
from collections.abc import Iterable, Sequence
from math import hypot
from typing import TYPE_CHECKING, Any, TypeAlias

from tilewalk.errors import InputError, LimitError, TilewalkError
from tilewalk.inputs import one_of, shown, whole_number
from tilewalk.tiling.files import find_file, read_file
from tilewalk.tiling.plane import Point, Polygon, cross, round_pairs, twice_area
from tilewalk.tiling.touchers import Toucher, find_touchers
from tilewalk.value import Value

if TYPE_CHECKING:
    from fractions import Fraction

    ExactPoint = tuple[Fraction, Fraction]

Tile = tuple[int, int, int]
Steps = tuple[tuple[Tile, ...], ...]
TilingLike: TypeAlias = "Tiling | str | os.PathLike[str]"

TOUCHES = ("edge", "corner")
MAX_POINTS = 3000
MAX_COORDINATE = 1e9


class Tiling(Value):
    """A periodic tiling: two translations, and the polygons of one unit cell.

    Making one proves that the polygons tile the plane. From then on every answer rests on
    `touchers`, which is all integers; the coordinates serve only to draw.
    """

    _fields = ("periods", "tiles", "name")
    periods: tuple[Point, ...]
    tiles: tuple[Polygon, ...]
    name: str
    touchers: tuple[tuple[Toucher, ...], ...]

    def __init__(
        self,
        periods: Sequence[Sequence[float]],
        tiles: Sequence[Sequence[Sequence[float]]],
        name: str = "unnamed",
    ) -> None:
        if not isinstance(name, str):
            raise InputError(f"name must be text, not {shown(name)}")
        self._set(periods=_periods(periods), tiles=_polygons(tiles), name=name)
        self._set(touchers=find_touchers(self.periods, self.tiles))

    @classmethod
    def load(cls, source: TilingLike) -> "Tiling":
        """Return the tiling with a built-in name, or the one in a TOML file."""
        if isinstance(source, Tiling):
            return source
        path = find_file(source)
        try:
            return cls(**read_file(path))
        except TilewalkError as error:
            raise type(error)(f"{path}: {error}") from None

    def steps(self, touch: str = "edge") -> Steps:
        """For each kind of tile, the steps (di, dj, kind) to its neighbours, anticlockwise."""
        corners_too = one_of(touch, "touch", TOUCHES) == "corner"
        return tuple(
            tuple(toucher[:3] for toucher in touchers if corners_too or toucher.by_edge)
            for touchers in self.touchers
        )

    def polygon(self, tile: Sequence[int]) -> "tuple[ExactPoint, ...]":
        """A tile's corners, anticlockwise: exact sums of the decimals that define the tiling."""
        from fractions import Fraction

        i, j, kind = self.tile(tile)
        (ax, ay), (bx, by), *corners = (
            (Fraction(repr(x)), Fraction(repr(y))) for x, y in self.periods + self.tiles[kind]
        )
        return tuple((x + i * ax + j * bx, y + i * ay + j * by) for x, y in corners)

    def centre(self, tile: Sequence[int]) -> "ExactPoint":
        """A tile's centre of area."""
        edges = list(round_pairs(self.polygon(tile)))
        weights = [a[0] * b[1] - a[1] * b[0] for a, b in edges]
        x, y = (sum(w * (a[k] + b[k]) for w, (a, b) in zip(weights, edges)) for k in (0, 1))
        return x / (3 * sum(weights)), y / (3 * sum(weights))  # type: ignore[return-value]

    def graph(self, tiles: Iterable[Sequence[int]], touch: str = "edge") -> Any:
        """These tiles as a NetworkX graph. Each node has its `tile`, and its centre as `pos`."""
        from tilewalk.tiling.graph import patch_graph

        return patch_graph(self, ((self.shorten(self.tile(t)), t) for t in tiles), touch)

    def kind(self, value: object, what: str) -> int:
        """Return `value` if it is the position of a tile in the unit cell."""
        return whole_number(value, what, 0, len(self.tiles) - 1)

    def tile(self, value: Any) -> Tile:
        """Return (i, j, kind) for a tile as users write it."""
        lone = len(self.tiles) == 1
        parts = _items(value, "a tile", "i,j" if lone else "i,j,k", 3 - lone, 3)
        i, j = (whole_number(part, "a tile's position") for part in parts[:2])
        if lone and parts[2:] and parts[2] != 0:
            raise InputError(
                f"a tile must be i,j, as the unit cell has one tile, not {shown(value)}"
            )
        return i, j, self.kind(parts[2], "k in i,j,k") if parts[2:] else 0

    def shorten(self, tile: Tile) -> tuple[int, ...]:
        """Return a tile as users see it: without its kind, if there is only one."""
        return tile if len(self.tiles) > 1 else tile[:2]

    def __repr__(self) -> str:
        return f"<Tiling {self.name!r}>"


def _items(value: Any, what: str, expected: str, least: int, most: int = MAX_POINTS) -> list[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple) and len(value) > MAX_POINTS:
        raise LimitError(f"{what} has more than the limit of {MAX_POINTS} points")
    if not isinstance(value, list | tuple) or not least <= len(value) <= most:
        raise InputError(f"{what} must be {expected}, not {shown(value)}")
    return list(value)


def _point(value: Any, what: str) -> Point:
    x, y = _items(value, what, "a pair [x, y]", 2, 2)
    for number in x, y:
        is_number = hasattr(number, "__float__") and not isinstance(number, bool)
        if not (is_number and abs(number) <= MAX_COORDINATE):
            limit = f"{MAX_COORDINATE:,.0f}"
            raise InputError(f"{what} must hold numbers of size up to {limit}, not {shown(number)}")
    return float(x), float(y)


def _periods(value: Any) -> tuple[Point, ...]:
    a, b = (_point(p, "a period") for p in _items(value, "periods", "two pairs [x, y]", 2, 2))
    if abs(cross(a, b)) <= 1e-9 * max(hypot(*a), hypot(*b), 1e-9) ** 2:
        raise InputError(
            "the two periods lie on one line or have no length, so they do not span the plane"
        )
    return a, b


def _polygons(value: Any) -> tuple[Polygon, ...]:
    """Each polygon runs anticlockwise from its first listed point."""
    polygons = []
    for kind, tile in enumerate(_items(value, "tiles", "a list of one or more polygons", 1)):
        listed = _items(tile, f"tile {kind}", "a list of three or more points", 3)
        points = [_point(point, f"a point of tile {kind}") for point in listed]
        if points[-1] == points[0]:
            points.pop()
        area = twice_area(points)
        if area == 0:
            raise InputError(f"tile {kind} has no area, or its outline crosses itself")
        polygons.append(tuple(points if area > 0 else [points[0], *points[:0:-1]]))
    if sum(map(len, polygons)) > MAX_POINTS:
        raise LimitError(f"the tiles have more than the limit of {MAX_POINTS} points in all")
    return tuple(polygons)
