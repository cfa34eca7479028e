"""The Room and Solution types."""

from collections.abc import Callable, Iterable
from math import inf
from numbers import Real
from time import monotonic
from typing import NamedTuple

from tilewalk.errors import InputError
from tilewalk.inputs import shown, thread_count
from tilewalk.ricochet.puzzle import ONCE, Door, Puzzle, read_room, with_rules
from tilewalk.ricochet.route import Route
from tilewalk.value import Value, default_svg


class Solution(NamedTuple):
    """The best route found, or None. If `proved`, there is no better one, or none at all."""

    room: "Room"
    visit: str
    forbid: tuple[str, ...]
    route: Route | None
    proved: bool
    lower_bound: int | None  # no route has fewer bounces; None if it is proved that there is none
    reason: str | None  # why there is no route, where that is simple, or why there is no proof
    routes: tuple[Route, ...] | None  # all the best, if they were asked for and all were found

    @property
    def bounces(self) -> int | None:
        return self.route.bounces if self.route else None

    def verdict(self) -> str:
        """The answer in a few words."""
        if self.route is None:
            return (
                "no route exists (proved)"
                if self.proved
                else "no route found yet, but one may exist"
            )
        bounces = f"{self.bounces} bounce{'s' * (self.bounces != 1)}"
        routes = (
            f", by {len(self.routes)} route{'s' * (len(self.routes) != 1)}" if self.routes else ""
        )
        return f"{bounces} ({'proved least' if self.proved else 'not proved least'}){routes}"

    def _repr_svg_(self) -> str:
        return default_svg(self)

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
        self,
        visit: str = ONCE,
        *,
        forbid: str | Iterable[str] = (),
        all: bool = False,
        time_limit: float | None = None,
        progress: Callable[[Solution], None] | None = None,
        threads: int | None = None,
    ) -> Solution:
        """Find the fewest bounces that pass every tile "once", or "at-least-once".

        `forbid` may hold "grid-points", "joints" and "crossings". With `all`, the solution lists
        every best route. After `time_limit` seconds it is the best so far, and not `proved`.
        `progress` is given the solution so far several times a second.
        """
        from tilewalk.ricochet.solver import Solver

        if time_limit is not None and not (isinstance(time_limit, Real) and time_limit >= 0):
            raise InputError(f"the time limit must be 0 or more seconds, not {shown(time_limit)}")
        deadline = inf if time_limit is None else monotonic() + min(time_limit, 1e12)
        puzzle, threads = with_rules(self._puzzle, visit, forbid), thread_count(threads)
        solver, rules = Solver(puzzle), puzzle._asdict()

        def so_far() -> Solution:
            route = Route(points=solver.best, **rules) if solver.best else None
            every = (
                None
                if solver.every is None
                else tuple(Route(points=p, **rules) for p in solver.every)
            )
            lower = None if solver.proved and not route else solver.lower
            return Solution(self, *puzzle[4:], route, solver.proved, lower, solver.reason, every)

        solver.run(all, deadline, threads, lambda: progress(so_far()) if progress else None)
        return so_far()
