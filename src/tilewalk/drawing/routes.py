"""Pictures of rooms and routes."""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import TYPE_CHECKING

from tilewalk.drawing.picture import Picture
from tilewalk.errors import RouteError
from tilewalk.ricochet import Room, Route, Solution
from tilewalk.ricochet.checker import passage
from tilewalk.ricochet.puzzle import WALLS, Door
from tilewalk.tiling.plane import Point

if TYPE_CHECKING:
    from tilewalk.drawing.canvas import Panel

MAX_ON_A_SHEET = 200
INWARDS = {"left": (1, 0), "right": (-1, 0), "bottom": (0, 1), "top": (0, -1)}
ARROWS = {"left": "><", "right": "<>", "bottom": "^v", "top": "v^"}  # in, and out


def routes_picture(subjects: Sequence[Route | Room], title: str = "") -> Picture:
    def svg() -> str:
        from tilewalk.drawing.canvas import sheet

        scenes = list(map(_Scene, subjects))
        heading = title or (scenes[0].verdict if len(scenes) == 1 else "")
        return sheet([scene.panel(360 if len(scenes) == 1 else 170) for scene in scenes], heading)

    return Picture(svg, lambda: "\n\n".join(_Scene(subject).text() for subject in subjects))


def solution_picture(best: Solution) -> Picture:
    subjects: Sequence[Route | Room] = best.routes or [best.route or best.room]
    cut = f"; the first {MAX_ON_A_SHEET}" * (len(subjects) > MAX_ON_A_SHEET)
    return routes_picture(subjects[:MAX_ON_A_SHEET], f"{best.verdict()}{cut}")


class _Scene:
    """A route is shown as far as its first fault."""

    def __init__(self, subject: Route | Room) -> None:
        self._room, self._fault, self.verdict = subject, None, ""
        points = subject.points if isinstance(subject, Route) else ()
        try:
            if isinstance(subject, Route):
                self.verdict = f"bounces: {subject.check()}"
        except RouteError as error:
            self._fault, self.verdict = error.tile, str(error)
            points = points[: error.chord + 1] if error.chord else points
        inside = [0 <= x <= subject.width and 0 <= y <= subject.height for x, y in points]
        points = points[: [*inside, False].index(False)]
        self._points = [(float(x), float(y)) for x, y in points]
        self._first_chord: dict[tuple[int, int], int] = {}
        self._pins: list[Point] = []
        for chord, (start, end) in enumerate(pairwise(points), 1):
            if start == end or any(a == b and a.denominator == 1 for a, b in zip(start, end)):
                continue  # along a line, it passes no tile
            for tile, pin in passage(start, end):
                self._first_chord.setdefault(tile, chord)
                self._pins += [pin] if pin else []

    def text(self) -> str:
        """Each tile shows the first chord to pass it, or X if it is at fault. Arrows are doors."""
        room, size = self._room, len(str(max(len(self._points) - 1, 1)))

        def wall(side: str, tile: int, plain: str) -> str:
            return {room.entrance: ARROWS[side][0], room.exit: ARROWS[side][1]}.get(
                Door(side, tile), plain
            )

        def across(side: str) -> str:
            pieces = (wall(side, x, "-").rjust(size, "-") for x in range(room.width))
            return f"+-{'-'.join(pieces)}-+"

        def row(y: int) -> str:
            marks = (
                "X" if (x, y) == self._fault else self._first_chord.get((x, y), ".")
                for x in range(room.width)
            )
            tiles = " ".join(str(mark).rjust(size) for mark in marks)
            return f"{wall('left', y, '|')} {tiles} {wall('right', y, '|')}"

        return "\n".join([across("top"), *map(row, reversed(range(room.height))), across("bottom")])

    def panel(self, pixels: float) -> "Panel":
        from tilewalk.drawing.canvas import INK, PAPER, RED, Panel

        room = self._room
        scale = max(min(pixels / max(room.width, room.height), pixels / 4), pixels / 20)
        radius = min(pixels / 34 + 2, scale / 2.4)
        border = 3.2 * radius / scale
        panel = Panel([(-border, -border), (room.width + border, room.height + border)], scale)
        self._draw_floor(panel)
        self._draw_walls(panel, border)
        if self._fault:
            square = _square(*self._fault)
            panel.polygons([square], "none", RED, 4)
            panel.lines([square[::2], square[1::2]], RED, 2)
        panel.lines([self._points], INK, min(2.2, scale / 14))
        for pin in self._pins:
            panel.dot(pin, radius / 2.6, PAPER, INK)
        for bounce, (x, y) in enumerate(self._points[1:-1], 1):
            away = 1.5 * radius / scale
            beside = (
                x + away * ((x == room.width) - (x == 0)),
                y + away * ((y == room.height) - (y == 0)),
            )
            panel.dot((x, y), radius / 3.2, INK)
            panel.dot(beside, radius, INK)
            panel.label(beside, str(bounce), radius * (1.25 if bounce < 100 else 0.9), PAPER)
        return panel

    def _draw_floor(self, panel: "Panel") -> None:
        from tilewalk.drawing.canvas import EDGE, PALETTE, tint

        fills: dict[str, list[list[Point]]] = {}
        for x, y in product(range(self._room.width), range(self._room.height)):
            chord, is_dark = self._first_chord.get((x, y)), (x + y) % 2 == 0
            colour = EDGE if chord is None else PALETTE[(chord - 1) % len(PALETTE)]
            strength = (0.25 if chord is None else 0.5) - 0.2 * (not is_dark)
            fills.setdefault(tint(colour, strength), []).append(_square(x, y))
        for fill, squares in fills.items():
            panel.polygons(squares, fill, "#ffffff")

    def _draw_walls(self, panel: "Panel", border: float) -> None:
        from tilewalk.drawing.canvas import INK

        room, pieces = self._room, []
        for side in WALLS:
            dx, dy = INWARDS[side]
            for tile in range(room.height if dx else room.width):
                x, y = (room.width * (dx < 0), tile) if dx else (tile, room.height * (dy < 0))
                if (side, tile) not in (room.entrance, room.exit):
                    pieces.append([(x, y), (x + abs(dy), y + abs(dx))])
                    continue
                depths = (-0.9, -0.25) if (side, tile) == room.entrance else (-0.25, -0.9)
                (a, b), tip = (
                    (x + abs(dy) / 2 + dx * d * border, y + abs(dx) / 2 + dy * d * border)
                    for d in depths
                )
                wing = 0.3 * border
                panel.polygons(
                    [[(a + dy * wing, b + dx * wing), (a - dy * wing, b - dx * wing), tip]],
                    INK,
                    "none",
                )
        panel.lines(pieces, INK, min(4, panel.scale / 7), stroke_linecap="square")


def _square(x: int, y: int) -> list[Point]:
    return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
