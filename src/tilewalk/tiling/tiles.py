"""Tiles and steps, and how users write a tile: without its kind, if there is only one."""

from typing import TYPE_CHECKING, Any

from tilewalk.errors import InputError
from tilewalk.inputs import items, shown, whole_number

if TYPE_CHECKING:
    from tilewalk.tiling.tiling import Tiling

Tile = tuple[int, int, int]
ShortTile = tuple[int, ...]  # as users see it
Steps = tuple[tuple[Tile, ...], ...]  # by kind


def neighbours(steps: Steps, tile: Tile) -> list[Tile]:
    i, j, kind = tile
    return [(i + di, j + dj, to) for di, dj, to in steps[kind]]


def tile_parts(tiling: "Tiling") -> tuple[str, ...]:
    """The names of the numbers that users see in a tile."""
    return ("i", "j", "k") if len(tiling.tiles) > 1 else ("i", "j")


def short_tile(tiling: "Tiling", tile: Tile) -> ShortTile:
    return tile if len(tiling.tiles) > 1 else tile[:2]


def long_tile(tile: ShortTile) -> Tile:
    return tile[0], tile[1], tile[2] if len(tile) > 2 else 0


def tile_text(tile: ShortTile) -> str:
    return ",".join(map(str, tile))


def checked_tile(tiling: "Tiling", value: Any) -> ShortTile:
    names = tile_parts(tiling)
    parts = items(value, "a tile", ",".join(names), len(names), 3)
    i, j = (whole_number(part, "a tile's position") for part in parts[:2])
    if len(parts) > len(names) and parts[2] != 0:
        raise InputError(f"a tile must be i,j, as the unit cell has one tile, not {shown(value)}")
    return (i, j, checked_kind(tiling, parts[2], "k in i,j,k")) if len(names) > 2 else (i, j)


def checked_kind(tiling: "Tiling", value: object, what: str) -> int:
    kind, kinds = whole_number(value, what, 0), len(tiling.tiles)
    if kind >= kinds:
        cause = "the unit cell has one tile" if kinds == 1 else "tiles count from 0"
        raise InputError(f"{what} must be at most {kinds - 1}, as {cause}, not {shown(kind)}")
    return kind
