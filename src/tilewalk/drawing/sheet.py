"""The one place that writes SVG."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import Any

import drawsvg

from tilewalk.drawing.palette import PAPER
from tilewalk.drawing.panel import Dot, Label, Mark, Outline, Panel
from tilewalk.inputs import printable

MARGIN, CAPTION = 12, 14  # in pixels
HALO = {"stroke": PAPER, "stroke_width": 3, "stroke_linejoin": "round", "paint_order": "stroke"}


def sheet(panels: Sequence[Panel], title: str) -> str:
    """Lay panels out in a grid, each above its caption."""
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
