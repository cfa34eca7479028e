"""Pictures of walks and footprints."""

from collections.abc import Sequence

from tilewalk.drawing.letters import tiles_text
from tilewalk.drawing.palette import BLUE, INK, ORANGE, SKY, tint
from tilewalk.drawing.panel import Panel
from tilewalk.drawing.patch import Patch
from tilewalk.drawing.picture import Picture
from tilewalk.paths import Footprint, Walk
from tilewalk.tiling import Tile
from tilewalk.tiling.tiles import long_tile


def shapes_picture(shapes: Sequence[Walk | Footprint]) -> Picture:
    pixels = 34 if len(shapes) == 1 else 20  # across a tile
    return Picture(
        lambda: [_panel(shape, pixels) for shape in shapes], lambda: "\n\n".join(map(_text, shapes))
    )


def _placed(shape: Walk | Footprint) -> tuple[Patch, list[Tile]]:
    walk = shape if isinstance(shape, Walk) else shape.walk()
    tiles = list(map(long_tile, walk))
    return Patch(walk.tiling, tiles[0]), tiles


def _text(shape: Walk | Footprint) -> str:
    """The start is S. A walk's other tiles have their step, and a footprint's a hash."""
    patch, tiles = _placed(shape)
    marks = (str(step) if isinstance(shape, Walk) else "#" for step in range(1, len(tiles)))
    return tiles_text(patch, dict(zip(tiles, ["S", *marks])))


def _panel(shape: Walk | Footprint, pixels: float) -> Panel:
    patch, tiles = _placed(shape)
    panel = Panel(patch.corners(tiles), pixels / patch.tile_size)
    panel.polygons(map(patch.polygon, tiles[1:]), tint(SKY, 0.45), BLUE)
    panel.polygons([patch.polygon(tiles[0])], ORANGE, BLUE)
    if isinstance(shape, Walk):
        panel.lines([list(map(patch.centre, tiles))], INK, pixels / 12)
    panel.dot(patch.centre(tiles[0]), pixels / 7, INK)
    return panel
