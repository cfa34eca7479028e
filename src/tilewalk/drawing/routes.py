"""Pictures of rooms and routes."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, product

from tilewalk.drawing.picture import Picture
from tilewalk.drawing.svg import EDGE, INK, PAPER, RED, WHITE, Panel, nth_colour, tint
from tilewalk.errors import RouteError
from tilewalk.ricochet import Room, Route, Solution
from tilewalk.ricochet.checker import Point as ExactPoint
from tilewalk.ricochet.checker import passage
from tilewalk.ricochet.puzzle import WALLS, Door
from tilewalk.tiling.plane import Point

MAX_ON_A_SHEET = 200
INWARDS = {"left": (1, 0), "right": (-1, 0), "bottom": (0, 1), "top": (0, -1)}
ARROWS = {"left": "><", "right": "<>", "bottom": "^v", "top": "v^"}  # in, and out


def routes_picture(subjects: Sequence[Route | Room], title: str = "") -> Picture:
    scenes = list(map(_RouteScene, subjects))
    is_alone = len(scenes) == 1
    return Picture(
        lambda: [scene.panel(360 if is_alone else 170) for scene in scenes],
        lambda: "\n\n".join(scene.text() for scene in scenes),
        title or (scenes[0].verdict if is_alone else ""),
    )


def solutions_picture(solutions: Sequence[Solution]) -> Picture:
    if len(solutions) > 1:
        return routes_picture([best.route or best.room for best in solutions])
    [best] = solutions
    subjects: Sequence[Route | Room] = best.routes or [best.route or best.room]
    cut = f"; the first {MAX_ON_A_SHEET}" * (len(subjects) > MAX_ON_A_SHEET)
    return routes_picture(subjects[:MAX_ON_A_SHEET], f"{best.verdict()}{cut}")


class _RouteScene:
    """A route is shown as far as its first fault."""

    def __init__(self, subject: Route | Room) -> None:
        self._room, self.verdict = subject, ""
        self._fault: tuple[int, int] | None = None
        self._points: list[Point] = []
        self._pins: list[Point] = []  # the grid points that chords pass through
        self._first_chord: dict[tuple[int, int], int] = {}
        if isinstance(subject, Route):
            self._follow(subject)

    def _follow(self, route: Route) -> None:
        points: Sequence[ExactPoint] = route.points
        try:
            self.verdict = f"bounces: {route.check()}"
        except RouteError as error:
            self._fault, self.verdict = error.tile, str(error)
            points = points[: error.chord + 1] if error.chord else points
            points = _clipped(points, (route.width, route.height))
        self._points = [(float(x), float(y)) for x, y in points]
        for chord, (start, end) in enumerate(pairwise(points), 1):
            if start == end or any(a == b and a.denominator == 1 for a, b in zip(start, end)):
                continue  # along a line, it passes no tile
            for tile, pin in passage(start, end):
                self._first_chord.setdefault(tile, chord)
                self._pins += [pin] if pin else []

    def text(self) -> str:
        """Each tile shows the first chord to pass it, or X if it is at fault. Arrows are doors."""
        room, size = self._room, len(str(max(len(self._points) - 1, 1)))
        arrows = {door: ARROWS[door.wall][k] for k, door in enumerate((room.entrance, room.exit))}

        def across(wall: str) -> str:
            pieces = (arrows.get(Door(wall, x), "-").rjust(size, "-") for x in range(room.width))
            return f"+-{'-'.join(pieces)}-+"

        def row(y: int) -> str:
            left, right = (arrows.get(Door(wall, y), "|") for wall in ("left", "right"))
            marks = (self._mark((x, y)).rjust(size) for x in range(room.width))
            return f"{left} {' '.join(marks)} {right}"

        return "\n".join([across("top"), *map(row, reversed(range(room.height))), across("bottom")])

    def _mark(self, tile: tuple[int, int]) -> str:
        return "X" if tile == self._fault else str(self._first_chord.get(tile, "."))

    def panel(self, pixels: float) -> Panel:
        room = self._room
        scale = max(min(pixels / max(room.width, room.height), pixels / 4), pixels / 20)
        radius = min(pixels / 34 + 2, scale / 2.4)  # of a bounce's number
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
        self._draw_bounces(panel, radius)
        return panel

    def _draw_floor(self, panel: Panel) -> None:
        fills = defaultdict(list)
        for x, y in product(range(self._room.width), range(self._room.height)):
            chord, is_light = self._first_chord.get((x, y)), (x + y) % 2
            colour, strength = (EDGE, 0.25) if chord is None else (nth_colour(chord), 0.5)
            fills[tint(colour, strength - 0.2 * is_light)].append(_square(x, y))
        for fill, squares in fills.items():
            panel.polygons(squares, fill, WHITE)

    def _draw_walls(self, panel: Panel, border: float) -> None:
        room, pieces = self._room, []
        far, near = -0.9 * border, -0.25 * border
        arrows = {room.entrance: (far, near), room.exit: (near, far)}
        for wall in WALLS:
            dx, dy = INWARDS[wall]
            for tile in range(room.height if dx else room.width):
                x, y = (room.width * (dx < 0), tile) if dx else (tile, room.height * (dy < 0))
                if depths := arrows.get(Door(wall, tile)):
                    middle = x + abs(dy) / 2, y + abs(dx) / 2
                    panel.polygons([_arrow(middle, (dx, dy), *depths, 0.3 * border)], INK, "none")
                else:
                    pieces.append([(x, y), (x + abs(dy), y + abs(dx))])
        panel.lines(pieces, INK, min(4, panel.scale / 7), stroke_linecap="square")

    def _draw_bounces(self, panel: Panel, radius: float) -> None:
        room, away = self._room, 1.5 * radius / panel.scale
        for bounce, (x, y) in enumerate(self._points[1:-1], 1):
            out_x, out_y = (x == room.width) - (x == 0), (y == room.height) - (y == 0)
            beside = x + away * out_x, y + away * out_y
            panel.dot((x, y), radius / 3.2, INK)
            panel.dot(beside, radius, INK)
            panel.label(beside, str(bounce), radius * (1.25 if bounce < 100 else 0.9), PAPER)


def _clipped(points: Sequence[ExactPoint], size: tuple[int, int]) -> Sequence[ExactPoint]:
    """As far as the first point outside the room, which is drawn back to the wall."""
    for index, end in enumerate(points):
        walls = [min(max(value, Fraction(0)), Fraction(most)) for value, most in zip(end, size)]
        if tuple(walls) != end:
            if index == 0:
                return ()
            start = points[index - 1]
            share = min((w - a) / (b - a) for a, b, w in zip(start, end, walls) if w != b)
            x, y = (a + share * (b - a) for a, b in zip(start, end))
            return [*points[:index], (x, y)]
    return points


def _arrow(origin: Point, axis: Point, base: float, tip: float, wing: float) -> list[Point]:
    """A triangle whose base and tip lie so far along an axis."""
    (x, y), (dx, dy) = origin, axis
    corners = (base, wing), (base, -wing), (tip, 0)
    return [(x + dx * along + dy * aside, y + dy * along + dx * aside) for along, aside in corners]


def _square(x: int, y: int) -> list[Point]:
    return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
