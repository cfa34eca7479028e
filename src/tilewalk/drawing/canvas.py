"""The one place that writes SVG. Panels take true coordinates, with y up."""

from collections.abc import Iterable, Sequence
from math import ceil, sqrt
from typing import Any

import drawsvg

from tilewalk.tiling.plane import Point

# Every picture has a paper of its own, so it reads the same on a light page and on a dark one.
PAPER, INK, EDGE = "#fcfcf9", "#1d2125", "#8b9299"
# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW = PALETTE = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#f0e442",
)
MARGIN, CAPTION = 12, 14  # in pixels


def tint(colour: str, strength: float) -> str:
    """Mix a colour with white."""
    channels = (255 - strength * (255 - value) for value in bytes.fromhex(colour[1:]))
    return "#" + bytes(map(round, channels)).hex()


class Panel:
    """The part of the plane round some points, at `scale` pixels to the unit.

    Lengths other than coordinates are in pixels.
    """

    def __init__(self, points: Sequence[Point], scale: float, caption: str = "") -> None:
        xs, ys = zip(*points)
        self.scale, self.caption, self._left, self._top = scale, caption, min(xs), max(ys)
        self.width, self.height = (max(xs) - min(xs)) * scale, (max(ys) - min(ys)) * scale
        self.group = drawsvg.Group()

    def _at(self, point: Point) -> Point:
        return round((point[0] - self._left) * self.scale, 2), round(
            (self._top - point[1]) * self.scale, 2
        )

    def _path(self, lines: Iterable[Sequence[Point]], end: str, **style: Any) -> None:
        steps = (
            "M" + "L".join("{},{}".format(*self._at(point)) for point in line) + end
            for line in lines
        )
        if data := "".join(steps):
            self.group.append(drawsvg.Path(data, stroke_linejoin="round", **style))

    def polygons(
        self, polygons: Iterable[Sequence[Point]], fill: str, stroke: str = EDGE, width: float = 1
    ) -> None:
        self._path(polygons, "Z", fill=fill, stroke=stroke, stroke_width=round(width, 2))

    def lines(
        self, lines: Iterable[Sequence[Point]], stroke: str, width: float, **style: Any
    ) -> None:
        style = {"stroke_linecap": "round", "stroke_width": round(width, 2), **style}
        self._path(lines, "", fill="none", stroke=stroke, **style)

    def dot(self, point: Point, radius: float, fill: str, stroke: str = "none") -> None:
        self.group.append(
            drawsvg.Circle(*self._at(point), round(radius, 2), fill=fill, stroke=stroke)
        )

    def label(self, point: Point, text: str, size: float, fill: str = INK) -> None:
        self.group.append(_text(text, size, *self._at(point), fill))


def _text(text: str, size: float, x: float, y: float, fill: str = INK) -> Any:
    """The library escapes markup. XML has no way to write control characters at all."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    y = round(y + 0.35 * size, 2)  # not every renderer knows `dominant-baseline`
    return drawsvg.Text(text, round(size, 1), x, y, fill=fill, text_anchor="middle")


def sheet(panels: Sequence[Panel], title: str = "") -> str:
    """Lay panels out in a grid, each above its caption."""
    widths = range(ceil(sqrt(len(panels))), ceil(sqrt(2 * len(panels))) + 1)
    columns = min(widths, key=lambda width: (-len(panels) % width, -width))  # fewest gaps
    caption_height = 1.8 * CAPTION * any(panel.caption for panel in panels)
    cell_width = max(max(panel.width, _text_width(panel.caption)) for panel in panels) + MARGIN
    cell_height = max(panel.height for panel in panels) + caption_height + MARGIN
    top = MARGIN + 2 * CAPTION * bool(title)
    width = ceil(max(columns * cell_width, _text_width(title) + MARGIN) + MARGIN)
    height = ceil(top + ceil(len(panels) / columns) * cell_height)

    drawing = drawsvg.Drawing(width, height, font_family="DejaVu Sans, Verdana, sans-serif")
    drawing.append(drawsvg.Rectangle(0, 0, width, height, rx=8, fill=PAPER))
    if title:
        drawing.append(_text(title, CAPTION, width / 2, MARGIN + CAPTION / 2))
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        middle = width / 2 + (column - (columns - 1) / 2) * cell_width
        bottom = top + (row + 1) * cell_height - MARGIN
        y = bottom - (cell_height - MARGIN + caption_height + panel.height) / 2
        placed = f"translate({middle - panel.width / 2:.2f},{y:.2f})"
        drawing.append(drawsvg.Group([panel.group], transform=placed))
        if panel.caption:
            drawing.append(_text(panel.caption, CAPTION, round(middle, 2), bottom - CAPTION / 2))
    return str(drawing.as_svg())


def _text_width(text: str) -> float:
    return sum(0.6 if letter.isascii() else 1 for letter in text) * CAPTION
