"""Tiles and steps, and how users write a tile: without its kind, if there is only one."""

from typing import TYPE_CHECKING, Any

from tilewalk.errors import InputError
from tilewalk.inputs import items, shown, whole_number

if TYPE_CHECKING:
    from tilewalk.tiling.tiling import Tiling

Tile = tuple[int, int, int]
Steps = tuple[tuple[Tile, ...], ...]  # by kind


def neighbours(steps: Steps, tile: Tile) -> list[Tile]:
    i, j, kind = tile
    return [(i + di, j + dj, to) for di, dj, to in steps[kind]]


def tile_parts(tiling: "Tiling") -> tuple[str, ...]:
    """The names of the numbers that users see in a tile."""
    return ("i", "j", "k") if len(tiling.tiles) > 1 else ("i", "j")


def short_tile(tiling: "Tiling", tile: Tile) -> tuple[int, ...]:
    return tile if len(tiling.tiles) > 1 else tile[:2]


def full_tile(tiling: "Tiling", value: Any) -> Tile:
    """Check a tile as users write it."""
    names = tile_parts(tiling)
    parts = items(value, "a tile", ",".join(names), len(names), 3)
    i, j = (whole_number(part, "a tile's position") for part in parts[:2])
    if len(parts) > len(names) and parts[2] != 0:
        raise InputError(f"a tile must be i,j, as the unit cell has one tile, not {shown(value)}")
    return i, j, checked_kind(tiling, parts[2], "k in i,j,k") if parts[2:] else 0


def checked_kind(tiling: "Tiling", value: object, what: str) -> int:
    return whole_number(value, what, 0, len(tiling.tiles) - 1)
