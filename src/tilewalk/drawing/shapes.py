"""Pictures of a few tiles: a walk, a footprint, or a tiling with its unit cell numbered."""

from collections.abc import Sequence

from tilewalk.drawing.patch import Patch, tiles_text
from tilewalk.drawing.picture import Picture
from tilewalk.drawing.svg import BLUE, INK, ORANGE, SKY, WHITE, Panel, tint
from tilewalk.paths import Footprint, Walk
from tilewalk.tiling import Tile, Tiling
from tilewalk.tiling.tiling import long_tile, neighbours

LEAST_TILES = 60
MAX_CAPTION = 60


def shapes_picture(shapes: Sequence[Walk | Footprint]) -> Picture:
    pixels = 34 if len(shapes) == 1 else 20  # across a tile
    return Picture(
        lambda: [_shape_panel(shape, pixels) for shape in shapes],
        lambda: "\n\n".join(map(_shape_text, shapes)),
    )


def _placed(shape: Walk | Footprint) -> tuple[Patch, list[Tile]]:
    walk = shape if isinstance(shape, Walk) else shape.walk()
    tiles = list(map(long_tile, walk))
    return Patch(walk.tiling, tiles[0]), tiles


def _shape_text(shape: Walk | Footprint) -> str:
    """The start is S. A walk's other tiles have their step, and a footprint's a hash."""
    patch, tiles = _placed(shape)
    marks = (str(step) if isinstance(shape, Walk) else "#" for step in range(1, len(tiles)))
    return tiles_text(patch, dict(zip(tiles, ["S", *marks])))


def _shape_panel(shape: Walk | Footprint, pixels: float) -> Panel:
    patch, tiles = _placed(shape)
    panel = Panel(patch.corners(tiles), pixels / patch.tile_size)
    panel.polygons(map(patch.polygon, tiles[1:]), tint(SKY, 0.45), BLUE)
    panel.polygons([patch.polygon(tiles[0])], ORANGE, BLUE)
    if isinstance(shape, Walk):
        panel.lines([list(map(patch.centre, tiles))], INK, pixels / 12)
    panel.dot(patch.centre(tiles[0]), pixels / 7, INK)
    return panel


def tilings_picture(tilings: Sequence[Tiling]) -> Picture:
    pixels = 44 if len(tilings) == 1 else 26  # across a tile
    return Picture(
        lambda: [_tiling_panel(tiling, pixels) for tiling in tilings],
        lambda: "\n\n".join(map(_tiling_text, tilings)),
    )


def _around_the_unit_cell(tiling: Tiling) -> tuple[Patch, list[Tile], list[Tile]]:
    """The tiles to draw, and those of the unit cell. For one that lies apart, a copy stands in."""
    patch, steps = Patch(tiling, (0, 0, 0)), tiling.steps("corner")
    near = patch.nearest(max(LEAST_TILES, 3 * len(tiling.tiles)))
    unit_cell = [tile for tile in near if tile[:2] == (0, 0)]
    missing = set(range(len(steps))) - {kind for _, _, kind in unit_cell}
    for takes_copies in False, True:
        for tile in unit_cell:
            for other in neighbours(steps, tile):
                if other[2] in missing and (takes_copies or other[:2] == (0, 0)):
                    missing.remove(other[2])
                    unit_cell.append(other)
    around = (other for tile in unit_cell for other in neighbours(steps, tile))
    return patch, list(dict.fromkeys([*near, *unit_cell, *around])), unit_cell


def _tiling_text(tiling: Tiling) -> str:
    patch, tiles, _ = _around_the_unit_cell(tiling)
    return tiles_text(patch, {tile: str(tile[2]) for tile in tiles})


def _tiling_panel(tiling: Tiling, pixels: float) -> Panel:
    patch, tiles, unit_cell = _around_the_unit_cell(tiling)
    name = tiling.name if len(tiling.name) <= MAX_CAPTION else f"{tiling.name[: MAX_CAPTION - 1]}…"
    name += " (far tiles moved closer)" * any(tile[:2] != (0, 0) for tile in unit_cell)
    panel = Panel(patch.corners(tiles), pixels / patch.tile_size, name)
    panel.polygons(map(patch.polygon, tiles), WHITE)
    panel.polygons(map(patch.polygon, unit_cell), tint(SKY, 0.45), BLUE)
    for tile in unit_cell:
        size = min(13, patch.radii[tile[2]] * panel.scale * min(1.7, 3 / len(str(tile[2]))))
        panel.label(patch.centre(tile), str(tile[2]), size)
    return panel
