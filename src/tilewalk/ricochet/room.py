"""The Room and Solution types."""

from collections.abc import Iterable
from typing import NamedTuple

from tilewalk.inputs import thread_count
from tilewalk.ricochet.puzzle import ONCE, Door, Puzzle, read_room, with_rules
from tilewalk.ricochet.route import Route
from tilewalk.value import Value


class Solution(NamedTuple):
    """The best route found, or None. If `proved`, there is no better one, or none at all."""

    room: "Room"
    visit: str
    forbid: tuple[str, ...]
    route: Route | None
    proved: bool
    lower_bound: int | None  # no route has fewer bounces; None if there is no route
    reason: str | None  # why there is no route, where that is simple

    @property
    def bounces(self) -> int | None:
        return self.route.bounces if self.route else None

    def __repr__(self) -> str:
        return (
            f"<Solution for {self.room.width}x{self.room.height}, {self.visit}: "
            f"bounces={self.bounces}, proved={self.proved}, lower_bound={self.lower_bound}>"
        )


class Room(Value):
    """A room of `width` by `height` tiles.

    A door is "wall:tile" or (wall, tile). The standard entrance is in the left wall of the top-left
    tile, and the standard exit in the right wall of the bottom-right tile.
    """

    _fields = ("width", "height", "entrance", "exit")
    width: int
    height: int
    entrance: Door
    exit: Door
    _puzzle: Puzzle

    def __init__(
        self,
        width: int,
        height: int,
        entrance: str | tuple[str, int] | None = None,
        exit: str | tuple[str, int] | None = None,
    ) -> None:
        puzzle = read_room(width, height, entrance, exit)
        self._set(**dict(zip(self._fields, puzzle)), _puzzle=puzzle)

    def solve(
        self, visit: str = ONCE, *, forbid: str | Iterable[str] = (), threads: int | None = None
    ) -> Solution:
        """Find the fewest bounces that pass every tile "once", or "at-least-once"."""
        from tilewalk.ricochet.solver import Solver

        puzzle = with_rules(self._puzzle, visit, forbid)
        solver = Solver(puzzle)
        solver.run(thread_count(threads))
        route = solver.best and Route(points=solver.best, **puzzle._asdict())
        lower = None if solver.proved and not route else solver.lower
        return Solution(
            self, puzzle.visit, puzzle.forbid, route or None, solver.proved, lower, solver.reason
        )
