"""A puzzle: a room, its doors and the rules. The solver and the checker share only this."""

from typing import Any, NamedTuple

from tilewalk.errors import InputError, LimitError
from tilewalk.inputs import is_iterable, one_of, quoted, whole_number

WALLS = ("left", "right", "bottom", "top")
ONCE = "once"
VISITS = (ONCE, "at-least-once")
POINTS, JOINTS, CROSSINGS = FORBIDDABLE = ("grid-points", "joints", "crossings")
MAX_SIDE = 100


class Door(NamedTuple):
    """A wall, and the tile along it, counted from 0 at the bottom-left corner."""

    wall: str
    tile: int

    def __str__(self) -> str:
        return f"{self.wall}:{self.tile}"


class Puzzle(NamedTuple):
    width: int
    height: int
    entrance: Door
    exit: Door
    visit: str = ONCE
    forbid: tuple[str, ...] = ()


def standard_doors(height: int) -> tuple[Door, Door]:
    return Door("left", height - 1), Door("right", 0)


def read_room(width: Any, height: Any, entrance: Any, exit: Any) -> Puzzle:
    """Check a room. A door is None for the standard one, "wall:tile", or (wall, tile)."""
    width, height = whole_number(width, "the width", 1), whole_number(height, "the height", 1)
    if max(width, height) > MAX_SIDE:
        raise LimitError(f"the room is past the limit of {MAX_SIDE}x{MAX_SIDE}")
    way_in, way_out = standard_doors(height)
    way_in = way_in if entrance is None else _door(entrance, "entrance", width, height)
    way_out = way_out if exit is None else _door(exit, "exit", width, height)
    if way_in == way_out:
        raise InputError(f"the entrance and the exit must differ, but both are {way_in}")
    return Puzzle(width, height, way_in, way_out)


def with_rules(room: Puzzle, visit: Any, forbid: Any) -> Puzzle:
    visit = one_of(visit, "visit", VISITS)
    names = forbid.split(",") if isinstance(forbid, str) else forbid
    if not is_iterable(names):
        raise InputError(f"forbid must be a list of names, not {quoted(forbid)}")
    chosen = {one_of(name, "what is forbidden", (*FORBIDDABLE, "nothing")) for name in names}
    if CROSSINGS in chosen and visit != ONCE:
        raise InputError("crossings can be forbidden only when each tile is visited once")
    return room._replace(visit=visit, forbid=tuple(name for name in FORBIDDABLE if name in chosen))


def _door(value: Any, what: str, width: int, height: int) -> Door:
    parts = value.split(":") if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or len(parts) != 2:
        raise InputError(
            f"the {what} must be a wall and a tile, such as left:0, not {quoted(value)}"
        )
    wall, tile = one_of(parts[0], f"the {what}'s wall", WALLS), parts[1]
    if isinstance(tile, str) and tile.strip().isdecimal() and len(tile) < 20:
        tile = int(tile)
    tiles = height if wall in ("left", "right") else width
    return Door(wall, whole_number(tile, f"the {what}'s tile on the {wall} wall", 0, tiles - 1))
