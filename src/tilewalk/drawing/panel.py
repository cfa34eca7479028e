"""A panel takes true coordinates, with y up, and keeps its marks in pixels, with y down."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tilewalk.drawing.palette import EDGE, INK
from tilewalk.tiling.plane import Point


class Outline(NamedTuple):
    path: str
    style: dict[str, object]


class Dot(NamedTuple):
    centre: Point
    radius: float
    fill: str
    stroke: str


class Label(NamedTuple):
    centre: Point
    text: str
    size: float
    fill: str = INK
    has_halo: bool = False  # so that it can be read on any colour


Mark = Outline | Dot | Label


class Panel:
    """The part of the plane round some points, at `scale` pixels to the unit.

    Lengths other than coordinates are in pixels.
    """

    def __init__(self, points: Sequence[Point], scale: float, caption: str = "") -> None:
        xs, ys = zip(*points)
        self.scale, self.caption, self._left, self._top = scale, caption, min(xs), max(ys)
        self.width, self.height = (max(xs) - min(xs)) * scale, (max(ys) - min(ys)) * scale
        self.marks: list[Mark] = []

    def polygons(
        self, polygons: Iterable[Sequence[Point]], fill: str, stroke: str = EDGE, width: float = 1
    ) -> None:
        self._outline(polygons, "Z", fill=fill, stroke=stroke, stroke_width=round(width, 2))

    def lines(
        self, lines: Iterable[Sequence[Point]], stroke: str, width: float, **style: object
    ) -> None:
        style = {"stroke_linecap": "round", "stroke_width": round(width, 2), **style}
        self._outline(lines, "", fill="none", stroke=stroke, **style)

    def dot(self, point: Point, radius: float, fill: str, stroke: str = "none") -> None:
        self.marks.append(Dot(self._pixel(point), round(radius, 2), fill, stroke))

    def label(
        self, point: Point, text: str, size: float, fill: str = INK, has_halo: bool = False
    ) -> None:
        self.marks.append(Label(self._pixel(point), text, size, fill, has_halo))

    def _pixel(self, point: Point) -> Point:
        right, down = point[0] - self._left, self._top - point[1]
        return round(right * self.scale, 2), round(down * self.scale, 2)

    def _outline(self, lines: Iterable[Sequence[Point]], end: str, **style: object) -> None:
        paths = ("L".join([f"{x},{y}" for x, y in map(self._pixel, line)]) for line in lines)
        if path := "".join([f"M{own}{end}" for own in paths]):
            self.marks.append(Outline(path, style))
