"""Pictures of tilings. Each tile of the unit cell shows its number in the file."""

from collections.abc import Sequence

from tilewalk.drawing.letters import tiles_text
from tilewalk.drawing.palette import BLUE, SKY, WHITE, tint
from tilewalk.drawing.panel import Panel
from tilewalk.drawing.patch import Patch
from tilewalk.drawing.picture import Picture
from tilewalk.tiling import Tile, Tiling

LEAST_TILES = 60
MAX_CAPTION = 60


def tilings_picture(tilings: Sequence[Tiling]) -> Picture:
    pixels = 44 if len(tilings) == 1 else 26  # across a tile
    return Picture(
        lambda: [_panel(tiling, pixels) for tiling in tilings],
        lambda: "\n\n".join(map(_text, tilings)),
    )


def _around_the_unit_cell(tiling: Tiling) -> tuple[Patch, list[Tile]]:
    patch = Patch(tiling, (0, 0, 0))
    return patch, patch.nearest(max(LEAST_TILES, 3 * len(tiling.tiles)))


def _text(tiling: Tiling) -> str:
    patch, tiles = _around_the_unit_cell(tiling)
    return tiles_text(patch, {tile: str(tile[2]) for tile in tiles})


def _panel(tiling: Tiling, pixels: float) -> Panel:
    patch, tiles = _around_the_unit_cell(tiling)
    name = tiling.name if len(tiling.name) <= MAX_CAPTION else f"{tiling.name[: MAX_CAPTION - 1]}…"
    panel = Panel(patch.corners(tiles), pixels / patch.tile_size, name)
    panel.polygons(map(patch.polygon, tiles), WHITE)
    unit_cell = [tile for tile in tiles if tile[:2] == (0, 0)]
    panel.polygons(map(patch.polygon, unit_cell), tint(SKY, 0.45), BLUE)
    for tile in unit_cell:
        size = min(13, 1.7 * patch.radii[tile[2]] * panel.scale)
        panel.label(patch.centre(tile), str(tile[2]), size)
    return panel
