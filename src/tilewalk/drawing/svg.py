"""Colours, the panels that pictures are laid out on, and the one place that writes them as SVG.

A panel takes true coordinates, with y up, and keeps its marks in pixels, with y down.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from math import ceil, sqrt
from typing import Any, NamedTuple

from tilewalk.inputs import printable
from tilewalk.tiling.plane import Point

# Every picture has a paper of its own, so it reads the same on a light page and on a dark one.
PAPER, INK, EDGE, WHITE = "#fcfcf9", "#1d2125", "#8b9299", "#ffffff"
# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PINK = "#0072b2", "#e69f00", "#009e73", "#cc79a7"
SKY, RED, YELLOW = "#56b4e9", "#d55e00", "#f0e442"
SERIES = BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW
MAX_IN_A_PATH = 2000  # lines; XML readers refuse a very long attribute
MARGIN, CAPTION = 12, 14  # in pixels
HALO = {"stroke": PAPER, "stroke_width": 3, "stroke_linejoin": "round", "paint_order": "stroke"}


def nth_colour(n: int) -> str:
    """From 1, and round again when they run out."""
    return SERIES[(n - 1) % len(SERIES)]


def tint(colour: str, strength: float) -> str:
    """Mix a colour with white."""
    channels = (255 - strength * (255 - value) for value in bytes.fromhex(colour[1:]))
    return "#" + bytes(map(round, channels)).hex()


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
        # Tiles stand in rows and columns, so few coordinates are new.
        x_text = cache(lambda x: str(self._pixel((x, 0))[0]))
        y_text = cache(lambda y: str(self._pixel((0, y))[1]))
        paths = ("L".join([f"{x_text(x)},{y_text(y)}" for x, y in line]) for line in lines)
        while path := "".join([f"M{own}{end}" for own in islice(paths, MAX_IN_A_PATH)]):
            self.marks.append(Outline(path, style))


def sheet(panels: Sequence[Panel], title: str) -> str:
    """Lay panels out in a grid, each above its caption."""
    import drawsvg

    widths = range(ceil(sqrt(len(panels))), ceil(sqrt(2 * len(panels))) + 1)
    columns = min(widths, key=lambda width: (-len(panels) % width, -width))  # fewest gaps
    caption_height = 1.8 * CAPTION * any(panel.caption for panel in panels)
    pitch_x = max(max(panel.width, _text_width(panel.caption)) for panel in panels) + MARGIN
    pitch_y = max(panel.height for panel in panels) + caption_height + MARGIN
    top = MARGIN + 2 * CAPTION * bool(title)
    width = ceil(max(columns * pitch_x, _text_width(title) + MARGIN) + MARGIN)
    height = ceil(top + ceil(len(panels) / columns) * pitch_y)

    drawing = drawsvg.Drawing(width, height, font_family="DejaVu Sans, Verdana, sans-serif")
    drawing.append(drawsvg.Rectangle(0, 0, width, height, rx=8, fill=PAPER))
    if title:
        drawing.append(_element(Label((width / 2, MARGIN + CAPTION / 2), title, CAPTION)))
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        middle = width / 2 + (column - (columns - 1) / 2) * pitch_x
        bottom = top + (row + 1) * pitch_y - MARGIN
        y = bottom - (pitch_y - MARGIN + caption_height + panel.height) / 2
        placed = f"translate({middle - panel.width / 2:.2f},{y:.2f})"
        drawing.append(drawsvg.Group(list(map(_element, panel.marks)), transform=placed))
        if panel.caption:
            below = round(middle, 2), bottom - CAPTION / 2
            drawing.append(_element(Label(below, panel.caption, CAPTION)))
    return str(drawing.as_svg())


def _element(mark: Mark) -> Any:
    import drawsvg

    if isinstance(mark, Outline):
        return drawsvg.Path(mark.path, stroke_linejoin="round", **mark.style)
    if isinstance(mark, Dot):
        return drawsvg.Circle(*mark.centre, mark.radius, fill=mark.fill, stroke=mark.stroke)
    (x, y), text = mark.centre, printable(mark.text)  # the library escapes markup
    y = round(y + 0.35 * mark.size, 2)  # not every renderer knows `dominant-baseline`
    style = {"fill": mark.fill, "text_anchor": "middle", **(HALO if mark.has_halo else {})}
    return drawsvg.Text(text, round(mark.size, 1), x, y, **style)


def _text_width(text: str) -> float:
    return sum(0.6 if letter.isascii() else 1 for letter in text) * CAPTION
