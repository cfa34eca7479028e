"""Contact sheets of walks, footprints and tilings."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import sqrt
from typing import TYPE_CHECKING, Any

from tilewalk.drawing.patch import Patch
from tilewalk.drawing.picture import Picture
from tilewalk.errors import LimitError
from tilewalk.paths import Footprint, Walk
from tilewalk.tiling import Tile, Tiling
from tilewalk.tiling.plane import cross

if TYPE_CHECKING:
    from tilewalk.drawing.canvas import Panel

MAX_PANELS = 2000
GALLERY_TILES = 60


def sheet_items(items: Iterable[Any]) -> list[Any]:
    found = list(islice(items, MAX_PANELS + 1))
    if len(found) > MAX_PANELS:
        raise LimitError(f"a sheet is past the limit of {MAX_PANELS:,} pictures; draw a sample")
    return found


def shapes_picture(shapes: Sequence[Walk | Footprint]) -> Picture:
    def svg() -> str:
        from tilewalk.drawing.canvas import sheet

        pixels = 34 if len(shapes) == 1 else 20
        return sheet([_shape_panel(shape, pixels) for shape in shapes])

    return Picture(svg, lambda: "\n\n".join(map(_shape_text, shapes)))


def _placed(shape: Walk | Footprint) -> tuple[Patch, list[Tile]]:
    walk = shape if isinstance(shape, Walk) else shape.walk()
    tiles = list(map(walk.tiling.tile, walk))
    return Patch(walk.tiling, tiles[0]), tiles


def _shape_text(shape: Walk | Footprint) -> str:
    """The start is S. A walk's other tiles have their step, and a footprint's a hash."""
    patch, tiles = _placed(shape)
    marks = (str(step) if isinstance(shape, Walk) else "#" for step in range(1, len(tiles)))
    return patch.text(dict(zip(tiles, ["S", *marks])))


def _tile_size(tiling: Tiling) -> float:
    return sqrt(abs(cross(*tiling.periods)) / len(tiling.tiles))


def _shape_panel(shape: Walk | Footprint, pixels: float) -> "Panel":
    from tilewalk.drawing.canvas import BLUE, INK, ORANGE, SKY, Panel, tint

    patch, tiles = _placed(shape)
    panel = Panel(patch.corners(tiles), pixels / _tile_size(patch.tiling))
    panel.polygons(map(patch.polygon, tiles[1:]), tint(SKY, 0.45), BLUE)
    panel.polygons([patch.polygon(tiles[0])], ORANGE, BLUE)
    if isinstance(shape, Walk):
        panel.lines([list(map(patch.centre, tiles))], INK, pixels / 12)
    panel.dot(patch.centre(tiles[0]), pixels / 7, INK)
    return panel


def tilings_picture(tilings: Sequence[Tiling]) -> Picture:
    def svg() -> str:
        from tilewalk.drawing.canvas import sheet

        return sheet([_tiling_panel(tiling, 26 if len(tilings) > 1 else 44) for tiling in tilings])

    def text(tiling: Tiling) -> str:
        patch, tiles = _around_the_unit_cell(tiling)
        return patch.text({tile: str(tile[2]) for tile in tiles})

    return Picture(svg, lambda: "\n\n".join(map(text, tilings)))


def _around_the_unit_cell(tiling: Tiling) -> tuple[Patch, list[Tile]]:
    patch = Patch(tiling, (0, 0, 0))
    return patch, patch.nearest(max(GALLERY_TILES, 3 * len(tiling.tiles)))


def _tiling_panel(tiling: Tiling, pixels: float) -> "Panel":
    """The unit cell is tinted, and each of its tiles has its number in the file."""
    from tilewalk.drawing.canvas import BLUE, SKY, Panel, tint

    patch, tiles = _around_the_unit_cell(tiling)
    name = tiling.name if len(tiling.name) <= 60 else f"{tiling.name[:59]}…"
    panel = Panel(patch.corners(tiles), pixels / _tile_size(tiling), name)
    panel.polygons(map(patch.polygon, tiles), "#ffffff")
    unit_cell = [tile for tile in tiles if tile[:2] == (0, 0)]
    panel.polygons(map(patch.polygon, unit_cell), tint(SKY, 0.45), BLUE)
    for tile in unit_cell:
        panel.label(
            patch.centre(tile), str(tile[2]), min(13, 1.7 * patch.radii[tile[2]] * panel.scale)
        )
    return panel
