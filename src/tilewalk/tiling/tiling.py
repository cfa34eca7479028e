"""The Tiling type."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from tilewalk.errors import InputError, TilewalkError, located
from tilewalk.inputs import one_of, require_iterable, shown
from tilewalk.tiling.coordinates import checked_periods, checked_polygons
from tilewalk.tiling.corners import Outlines
from tilewalk.tiling.files import BUILT_IN, find_file, read_file
from tilewalk.tiling.plane import Point, Polygon, Vector, round_pairs
from tilewalk.tiling.tiles import Steps, checked_tile, long_tile
from tilewalk.tiling.touchers import Toucher, find_touchers
from tilewalk.value import Value

if TYPE_CHECKING:
    from fractions import Fraction

    ExactPoint = tuple[Fraction, Fraction]

TilingLike: TypeAlias = "Tiling | str | os.PathLike[str]"

TOUCHES = ("edge", "corner")


class Tiling(Value):
    """A periodic tiling: two translations, and the polygons of one unit cell.

    Making one proves that the polygons tile the plane. From then on every answer rests on
    `steps`, which is all integers; the coordinates serve only to draw.
    """

    NAMES: ClassVar = tuple(BUILT_IN)  # of the built-in tilings
    _fields = ("periods", "tiles", "name")
    periods: tuple[Point, ...]
    tiles: tuple[Polygon, ...]
    name: str
    _touchers: tuple[tuple[Toucher, ...], ...]
    _anchors: list[list[tuple[Point, Vector]]]

    def __init__(
        self,
        periods: Sequence[Sequence[float]],
        tiles: Sequence[Sequence[Sequence[float]]],
        name: str = "unnamed",
    ) -> None:
        if not isinstance(name, str):
            raise InputError(f"name must be text, not {shown(name)}")
        self._set(periods=checked_periods(periods), tiles=checked_polygons(tiles), name=name)
        outlines = Outlines(self.periods, self.tiles)
        self._set(_touchers=find_touchers(outlines), _anchors=outlines.anchors())

    @classmethod
    def load(cls, source: TilingLike) -> "Tiling":
        """Return the tiling with a built-in name, or the one in a TOML file."""
        if isinstance(source, Tiling):
            return source
        path = find_file(source)
        try:
            return cls(**read_file(path))
        except TilewalkError as error:
            raise located(path, error) from None

    def steps(self, touch: str = "edge") -> Steps:
        """For each kind of tile, the steps (di, dj, kind) to its neighbours, anticlockwise."""
        corners_too = one_of(touch, "touch", TOUCHES) == "corner"
        return tuple(
            tuple(toucher[:3] for toucher in touchers if corners_too or toucher.by_edge)
            for touchers in self._touchers
        )

    def polygon(self, tile: Sequence[int]) -> "tuple[ExactPoint, ...]":
        """A tile's corners, anticlockwise: exact sums of the decimals that define the tiling.

        Where tiles meet, their corners are equal.
        """
        from fractions import Fraction

        def exact(point: Point) -> "ExactPoint":
            return Fraction(repr(point[0])), Fraction(repr(point[1]))

        i, j, kind = long_tile(checked_tile(self, tile))
        (ax, ay), (bx, by) = map(exact, self.periods)
        moved = ((exact(point), i + di, j + dj) for point, (di, dj) in self._anchors[kind])
        return tuple((x + a * ax + b * bx, y + a * ay + b * by) for (x, y), a, b in moved)

    def centre(self, tile: Sequence[int]) -> "ExactPoint":
        """A tile's centre of area."""
        edges = list(round_pairs(self.polygon(tile)))
        weights = [a[0] * b[1] - a[1] * b[0] for a, b in edges]
        x, y = (sum(w * (a[k] + b[k]) for w, (a, b) in zip(weights, edges)) for k in (0, 1))
        return x / (3 * sum(weights)), y / (3 * sum(weights))  # type: ignore[return-value]

    def graph(self, tiles: Iterable[Sequence[int]], touch: str = "edge") -> Any:
        """These tiles as a NetworkX graph. Each node has its `tile`, and its centre as `pos`."""
        from tilewalk.tiling.graph import patch_graph

        require_iterable(tiles, "the tiles")
        checked = (checked_tile(self, tile) for tile in tiles)
        return patch_graph(self, ((tile, tile) for tile in checked), touch)

    def __repr__(self) -> str:
        return f"<Tiling {self.name!r}>"
