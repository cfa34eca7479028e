"""Pictures of spirals."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from decimal import Decimal
from itertools import count, islice
from typing import Any

from tilewalk.drawing.patch import Patch
from tilewalk.drawing.picture import Picture
from tilewalk.errors import InputError, LimitError
from tilewalk.inputs import shown, whole_number
from tilewalk.spiral import Spiral
from tilewalk.tiling import Tile
from tilewalk.tiling.plane import Point

MAX_TILES = 500_000
MAX_LABELLED, MAX_TRACKED = 2500, 20_000
WINDOW = 69  # tiles
PIXELS = 1400  # across a picture that has no labels
LABEL_DIGITS = 7


def spiral_picture(
    spiral: Spiral, numbers: Iterable[int] | None, around: int | None, colour: Any
) -> Picture:
    scene = _Scene(spiral, numbers, around, colour)
    return Picture(scene.svg, scene.text)


class _Scene:
    def __init__(
        self, spiral: Spiral, numbers: Iterable[int] | None, around: int | None, colour: Any
    ) -> None:
        self._spiral, self._colour = spiral, _colouring(colour)
        self._around = None if around is None else whole_number(around, "around", spiral.first)
        self._neighbours = () if self._around is None else spiral.neighbours(self._around)
        if numbers is None and self._around is None:
            stops = (spiral.ring_numbers(ring).stop for ring in count())
            numbers = range(spiral.first, next(stop for stop in stops if stop > WINDOW))
        if numbers is None:
            self._patch = Patch(spiral.tiling, self._tile(self._around))
            numbers = [*map(spiral.number, self._patch.nearest(WINDOW)), *self._neighbours]
        self._tiles = {n: self._tile(n) for n in listed_numbers(numbers, spiral.first)}
        if self._around is not None and self._around not in self._tiles:
            raise InputError("the tile to draw around must be among the numbers")
        self._patch = Patch(spiral.tiling, next(iter(self._tiles.values())))
        self._is_long = max(self._tiles) >= 10**LABEL_DIGITS

    def _tile(self, n: Any) -> Tile:
        i, j, *kind = self._spiral.locate(n)
        return i, j, kind[0] if kind else 0

    def _label(self, n: int) -> str:
        return f"…{n % 10_000:04}" if self._is_long else str(n)

    def _title(self) -> str:
        n = self._around
        if n is None:
            return "the last four digits of each number" if self._is_long else ""
        digits = f"{Decimal(n):f}"  # `str` refuses very long integers
        name = digits if len(digits) <= 30 else f"{digits[:8]}…{digits[-8:]} ({len(digits)} digits)"
        return f"tile {name} and its neighbours"

    def text(self) -> str:
        def marked(n: int) -> str:
            label = self._label(n).replace("…", "~")
            mark = (
                "@"
                if n == self._around
                else "*"
                if n in self._neighbours or self._colour(n)
                else ""
            )
            return mark + label

        return self._patch.text({tile: marked(n) for n, tile in self._tiles.items()})

    def svg(self) -> str:
        from tilewalk.drawing import canvas

        patch, tiles = self._patch, self._tiles
        polygons = {n: patch.polygon(tile) for n, tile in tiles.items()}
        corners = [point for polygon in polygons.values() for point in polygon]
        letters = max(len(self._label(max(tiles))), 2.4)
        is_labelled = len(tiles) <= MAX_LABELLED
        extent = max(max(axis) - min(axis) for axis in zip(*corners))
        smallest = max(min(patch.radii), max(patch.radii) / 4)
        scale = (
            min(6.6 * letters / smallest, 8 * PIXELS / extent) if is_labelled else PIXELS / extent
        )
        panel, unit = canvas.Panel(corners, scale), smallest * scale

        fills = defaultdict(list)
        for n, polygon in polygons.items():
            fills[self._fill(n)].append(polygon)
        for fill, own in fills.items():
            panel.polygons(own, fill, canvas.EDGE if unit > 3 else "none", min(1, unit / 12))
        if len(tiles) <= MAX_TRACKED:
            steps, jumps = self._track()
            panel.lines(steps, canvas.BLUE, min(unit / 3, 5), opacity=0.28)
            panel.lines(jumps, canvas.BLUE, 1.2, opacity=0.5, stroke_dasharray="1,4")
        for n, tile in tiles.items() if is_labelled else ():
            size = min(patch.radii[tile[2]] * scale * 2.05 / letters, 16)
            panel.label(patch.centre(tile), self._label(n), size)
        return canvas.sheet([panel], self._title())

    def _fill(self, n: int) -> str:
        from tilewalk.drawing.canvas import ORANGE, PALETTE, SKY, YELLOW, tint

        if n == self._around or n in self._neighbours:
            return ORANGE if n == self._around else tint(YELLOW, 0.7)
        value = self._colour(n)
        if isinstance(value, str) and value:
            if not re.fullmatch(r"#[0-9a-fA-F]{3,8}|[a-zA-Z]+|(rgb|hsl)a?\([\d.,% ]+\)", value):
                raise InputError(f"{shown(value)} is not a colour")
            return value
        if not value:
            return "#ffffff"
        strength = 0.6 if len(self._tiles) <= MAX_LABELLED else 1
        if hasattr(value, "__index__") and value != 1:
            return tint(PALETTE[(value.__index__() - 1) % len(PALETTE)], strength)
        return tint(SKY, 0.8) if strength < 1 else PALETTE[0]

    def _track(self) -> tuple[list[list[Point]], list[list[Point]]]:
        """The lines from each tile to the next: where those touch, and where they do not."""
        touching = [set(own) for own in self._spiral.tiling.steps("corner")]
        steps: list[list[Point]] = []
        jumps: list[list[Point]] = []
        for n, (i, j, kind) in self._tiles.items():
            if after := self._tiles.get(n + 1):
                touch = (after[0] - i, after[1] - j, after[2]) in touching[kind]
                line = [self._patch.centre((i, j, kind)), self._patch.centre(after)]
                (steps if touch else jumps).append(line)
        return steps, jumps


def listed_numbers(numbers: Any, first: int) -> list[int]:
    if not isinstance(numbers, Iterable):
        raise InputError(f"the tiles to draw must be a list or a range, not {shown(numbers)}")
    found = [whole_number(n, "a tile number", first) for n in islice(numbers, MAX_TILES + 1)]
    if len(found) > MAX_TILES:
        raise LimitError(f"a picture is past the limit of {MAX_TILES:,} tiles")
    if not found:
        raise InputError("there are no tiles to draw")
    return found


def _colouring(colour: Any) -> Callable[[int], object]:
    if callable(colour):
        function: Callable[[int], object] = colour
        return function
    if isinstance(colour, range):
        return colour.__contains__
    if colour is not None and (isinstance(colour, str) or not isinstance(colour, Iterable)):
        raise InputError(f"colour must be a function or a list of numbers, not {shown(colour)}")
    return {
        whole_number(n, "a number to colour") for n in (() if colour is None else colour)
    }.__contains__
