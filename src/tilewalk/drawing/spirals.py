"""Pictures of spirals, and what a caller may give to colour them."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from decimal import Decimal
from itertools import count, islice
from numbers import Integral
from typing import Any

from tilewalk.drawing.patch import Patch, tiles_text
from tilewalk.drawing.picture import Picture
from tilewalk.drawing.svg import BLUE, EDGE, ORANGE, SKY, WHITE, YELLOW, Panel, nth_colour, tint
from tilewalk.errors import InputError, LimitError
from tilewalk.inputs import is_iterable, quoted, require_iterable, whole_number
from tilewalk.spiral import Spiral
from tilewalk.tiling.plane import Point
from tilewalk.tiling.tiling import long_tile, neighbours

Colouring = Callable[[int], object] | Iterable[int]
CSS_COLOUR = r"#[0-9a-fA-F]{3,8}|[a-zA-Z]+|(rgb|hsl)a?\([\d.,% ]+\)"
MAX_TILES = 500_000
MAX_LABELLED, MAX_TRACKED = 2500, 20_000
WINDOW = 69  # tiles
PIXELS = 1400  # across a picture that has no labels
LABEL_DIGITS = 7


def spiral_picture(
    spiral: Spiral, numbers: Iterable[int] | None, around: int | None, colour: Colouring | None
) -> Picture:
    around = None if around is None else whole_number(around, "around", spiral.first)
    if numbers is None:
        numbers = _first_rings(spiral) if around is None else _window(spiral, around)
    scene = _SpiralScene(spiral, listed_numbers(numbers, spiral.first), around, colour)
    return Picture(lambda: [scene.panel()], scene.text, scene.title())


def listed_numbers(numbers: Iterable[int], first: int) -> list[int]:
    require_iterable(numbers, "the tiles to draw")
    found = [whole_number(n, "a tile number", first) for n in islice(numbers, MAX_TILES + 1)]
    if len(found) > MAX_TILES:
        raise LimitError(f"a picture is past the limit of {MAX_TILES:,} tiles")
    if not found:
        raise InputError("there are no tiles to draw")
    return found


def _first_rings(spiral: Spiral) -> range:
    stops = (spiral.ring_numbers(ring).stop for ring in count())
    return range(spiral.first, next(stop for stop in stops if stop > WINDOW))


def _window(spiral: Spiral, n: int) -> list[int]:
    near = Patch(spiral.tiling, long_tile(spiral.locate(n))).nearest(WINDOW)
    return [*map(spiral.number, near), *spiral.neighbours(n)]


class _SpiralScene:
    def __init__(
        self, spiral: Spiral, numbers: list[int], around: int | None, colour: Colouring | None
    ) -> None:
        self._around, self._colour = around, as_function(colour)
        self._highlights: dict[int, str] = {}
        if around is not None:
            self._highlights = dict.fromkeys(spiral.neighbours(around), tint(YELLOW, 0.7))
            self._highlights[around] = ORANGE
        self._tiles = {n: long_tile(spiral.locate(n)) for n in numbers}
        if around is not None and around not in self._tiles:
            raise InputError("the tile to draw around must be among the numbers")
        self._patch = Patch(spiral.tiling, self._tiles[numbers[0]])
        self._is_long = max(numbers) >= 10**LABEL_DIGITS
        self._is_labelled = len(self._tiles) <= MAX_LABELLED

    def title(self) -> str:
        if self._around is None:
            return "the last four digits of each number" if self._is_long else ""
        digits = f"{Decimal(self._around):f}"  # `str` refuses very long integers
        name = digits if len(digits) <= 30 else f"{digits[:8]}…{digits[-8:]} ({len(digits)} digits)"
        return f"tile {name} and its neighbours"

    def text(self) -> str:
        labels = {tile: self._mark(n) + self._label(n, "~") for n, tile in self._tiles.items()}
        return tiles_text(self._patch, labels)

    def panel(self) -> Panel:
        patch, fills = self._patch, defaultdict(list)
        values = {n: self._colour(n) for n in self._tiles if n not in self._highlights}
        for n, tile in self._tiles.items():
            fill = self._highlights.get(n) or fill_for(values[n], self._is_labelled)
            fills[fill].append(patch.polygon(tile))
        corners = [point for own in fills.values() for polygon in own for point in polygon]
        # An ellipsis is nearly two letters wide.
        letters = max(len(self._label(max(self._tiles))) + 0.7 * self._is_long, 2.4)
        smallest = max(min(patch.radii), max(patch.radii) / 4)
        scale = PIXELS / max(max(axis) - min(axis) for axis in zip(*corners))
        if self._is_labelled:
            scale = min(6.6 * letters / smallest, 8 * scale)

        panel, unit = Panel(corners, scale), smallest * scale
        for fill, polygons in fills.items():
            panel.polygons(polygons, fill, EDGE if unit > 3 else "none", min(1, unit / 12))
        if len(self._tiles) <= MAX_TRACKED:
            steps, jumps = self._track()
            panel.lines(steps, BLUE, min(unit / 3, 5), opacity=0.28)
            panel.lines(jumps, BLUE, 1.2, opacity=0.5, stroke_dasharray="1,4")
        if self._is_labelled:
            for n, tile in self._tiles.items():
                size = min(patch.radii[tile[2]] * scale * 2.05 / letters, 16)
                may_be_dark = isinstance(values.get(n), str)  # the caller named its colour
                panel.label(patch.centre(tile), self._label(n), size, has_halo=may_be_dark)
        return panel

    def _label(self, n: int, ellipsis: str = "…") -> str:
        return f"{ellipsis}{n % 10_000:04}" if self._is_long else str(n)

    def _mark(self, n: int) -> str:
        if n == self._around:
            return "@"
        return "*" if n in self._highlights or fill_for(self._colour(n), True) != WHITE else ""

    def _track(self) -> tuple[list[list[Point]], list[list[Point]]]:
        """The lines from each tile to the next: where those touch, and where they do not."""
        touching = self._patch.tiling.steps("corner")
        steps: list[list[Point]] = []
        jumps: list[list[Point]] = []
        for n, tile in self._tiles.items():
            if after := self._tiles.get(n + 1):
                line = [self._patch.centre(tile), self._patch.centre(after)]
                (steps if after in neighbours(touching, tile) else jumps).append(line)
        return steps, jumps


def as_function(colouring: Colouring | None) -> Callable[[int], object]:
    if colouring is None:
        return lambda n: None
    if callable(colouring):
        return colouring
    if isinstance(colouring, Mapping):
        return colouring.get
    if isinstance(colouring, range):
        return colouring.__contains__
    if isinstance(colouring, str) or not is_iterable(colouring):
        raise InputError(f"colour must be a function or a list of numbers, not {quoted(colouring)}")
    return {whole_number(n, "a number to colour") for n in colouring}.__contains__


def fill_for(value: Any, is_labelled: bool) -> str:
    """The fill for what such a function returns. Ours are paler where a label must be read."""
    if isinstance(value, str) and re.fullmatch(CSS_COLOUR, value):
        return value
    if isinstance(value, Hashable) and value in (None, "", False):
        return WHITE
    if isinstance(value, Hashable) and value == 1:
        return tint(SKY, 0.8) if is_labelled else BLUE
    if not isinstance(value, Integral):
        raise InputError(f"{quoted(value)} is not a colour: give CSS, True, an integer or None")
    return tint(nth_colour(int(value)), 0.6 if is_labelled else 1)
