"""Cut a count into strips, and use the tiling's symmetries to need fewer of them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from tilewalk.errors import bug
from tilewalk.paths.planning.frames import Frame, Layout
from tilewalk.paths.sweep.strip import LEFT, RIGHT, Strip
from tilewalk.tiling import Tile
from tilewalk.tiling.symmetry import Symmetry
from tilewalk.tiling.tiling import neighbours


class Plan:
    """Cuts a count into strips. Their totals add up to `divisor` times the answer.

    Each box is swept the way that makes its frontier shorter: in the frame, or with axes swapped.
    Symmetries save work in three ways, at the price of counting from all images of the start:
    - one that swaps the axes makes the second sweep a copy of the first;
    - a mirror makes two strips equal, or lets one strip merge mirror-image states;
    - failing that, a half turn lets us count only the walks that start in the left half.
    """

    def __init__(self, layout: Layout, frame: Frame) -> None:
        self.steps, self.frame, start = layout.steps, frame, layout.start
        found = sorted(layout.symmetries, key=lambda symmetry: symmetry.images[start][2] != start)
        self.swap = frame.swaps(found)[:1]
        self.frames = [frame] if self.swap else [frame, Frame(*frame[::-1])]
        self.mirrors = [each.flips(found, 1)[:1] for each in self.frames]
        self.half_turn = [] if any(self.mirrors) else frame.flips(found, -1)[:1]
        used = [*self.swap, *self.half_turn, *(one for own in self.mirrors for one in own)]
        self.starts = _orbit(start, used)
        self.divisor = len(self.starts)

    def strips(self, budget: int) -> Iterator[Strip]:
        for turned, (frame, mirrors) in enumerate(zip(self.frames, self.mirrors)):
            rows = frame.rows.lines_spanned(self.steps, budget)
            across, down = frame.rows.touching(self.steps), frame.columns.touching(self.steps)
            for width in range(1, frame.columns.lines_spanned(self.steps, budget) + 1):
                height = (width * across - 1 + turned) // down + 1
                boxes = [_Box(frame, left, top, width) for left, top in frame.corners()]
                for box in boxes:
                    twin = box.image_among(boxes, mirrors[0]) if mirrors else box
                    if box.rows()[0] and twin >= box and height <= rows:
                        mirror = mirrors[0] if mirrors and twin == box else None
                        weight = 1 + (twin != box)
                        yield self._strip(box, height, rows, mirror, weight, budget)

    def _strip(
        self, box: "_Box", height: int, rows: int, mirror: Symmetry | None, weight: int, budget: int
    ) -> Strip:
        own_rows = box.rows()
        tiles = [tile for row in own_rows for tile in row]
        position = _Positions(box, tiles)
        columns = [box.frame.columns.line(tile) - box.left for tile in tiles]
        row_starts = [0, *accumulate(map(len, own_rows))]

        def row_start(row: int) -> int:
            return row // len(own_rows) * len(tiles) + row_starts[row % len(own_rows)]

        def jumps(tile: Tile) -> tuple[int, ...]:
            around = neighbours(self.steps, tile)
            return tuple(position[other] - position[tile] for other in around if box.holds(other))

        def start_weight(tile: Tile, column: int) -> int:
            if self.half_turn:
                return (tile[2] in self.starts) * min(2, max(0, box.width - 2 * column))
            return int(tile[2] in self.starts)

        return Strip(
            jumps=tuple(map(jumps, tiles)),
            sides=tuple(LEFT * (x == 0) | RIGHT * (x == box.width - 1) for x in columns),
            starts=tuple(map(start_weight, tiles, columns)),
            mirror=tuple(position[box.reflect(tile, mirror)] for tile in tiles) if mirror else (),
            top=row_start(1),
            bottom=row_start(height - 1),
            taller=row_start(height),
            weights=(weight, weight * (1 + len(self.swap))),
            extent=row_start(rows + len(own_rows)),
            budget=budget,
            width=box.width,
        )


def _orbit(kind: int, generators: Sequence[Symmetry]) -> list[int]:
    orbit = [kind]
    for known in orbit:
        orbit += {symmetry.images[known][2] for symmetry in generators} - set(orbit)
    return orbit


class _Box(NamedTuple):
    """A bounding box with an open bottom."""

    frame: Frame
    left: int
    top: int
    width: int

    def holds(self, tile: Tile) -> bool:
        return 0 <= self.frame.columns.line(tile) - self.left < self.width

    def rows(self) -> list[list[Tile]]:
        """The tiles of one period."""
        columns = range(self.width)
        return [
            [tile for x in columns for tile in self.frame.tiles_at(self.left + x, self.top + y)]
            for y in range(self.frame.row_period())
        ]

    def image_among(self, boxes: Sequence["_Box"], mirror: Symmetry) -> "_Box":
        return next(box for box in boxes if self._shift_to(box, mirror))

    def reflect(self, tile: Tile, mirror: Symmetry) -> Tile:
        """For a box that is its own image."""
        shift, (i, j, kind) = self._shift_to(self, mirror), mirror.image(tile)
        if not shift:
            raise bug("a box is not its own mirror image")
        return i + shift[0], j + shift[1], kind

    def _shift_to(self, other: "_Box", mirror: Symmetry) -> tuple[int, int] | None:
        """The translation that carries this box's mirror image on to `other`, if any."""
        columns, rows = self.frame
        tile, image = (0, 0, 0), mirror.images[0]
        left = columns.line(image) + columns.line(tile) - (self.left + self.width - 1)
        top = rows.line(image) - rows.line(tile) + self.top
        return self.frame.translation(other.left - left, other.top - top)


class _Positions:
    """The position in the sweep of any tile between a box's sides."""

    def __init__(self, box: _Box, tiles: Sequence[Tile]) -> None:
        self._box, self._period = box, box.frame.row_period()
        self._phases = {self._split(tile)[1]: phase for phase, tile in enumerate(tiles)}

    def __getitem__(self, tile: Tile) -> int:
        periods, place = self._split(tile)
        return periods * len(self._phases) + self._phases[place]

    def _split(self, tile: Tile) -> tuple[int, Tile]:
        columns, rows = self._box.frame
        periods, row = divmod(rows.line(tile) - self._box.top, self._period)
        return periods, (columns.line(tile), row, tile[2])
