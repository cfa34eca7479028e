"""The Room type, and the Solution that it gives."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from numbers import Real
from time import monotonic

from tilewalk.errors import InputError
from tilewalk.inputs import flag, quoted, require_callback, thread_count
from tilewalk.ricochet.checker import Point
from tilewalk.ricochet.puzzle import ONCE, Door, Puzzle, read_room, with_rules
from tilewalk.ricochet.route import Route
from tilewalk.values import as_svg, set_fields


@dataclass(frozen=True, init=False)
class Room:
    """A room of `width` by `height` tiles.

    A door is "wall:tile" or (wall, tile). The standard entrance is in the left wall of the top-left
    tile, and the standard exit in the right wall of the bottom-right tile.

    >>> Room(4, 3, entrance="bottom:1").solve("at-least-once").proved
    True
    """

    width: int
    height: int
    entrance: Door
    exit: Door
    _repr_svg_ = as_svg

    def __init__(
        self,
        width: int,
        height: int,
        entrance: str | tuple[str, int] | None = None,
        exit: str | tuple[str, int] | None = None,
    ) -> None:
        own = read_room(width, height, entrance, exit)
        set_fields(self, width=own.width, height=own.height, entrance=own.entrance, exit=own.exit)

    def solve(
        self,
        visit: str = ONCE,
        *,
        forbid: str | Iterable[str] = (),
        all: bool = False,
        time_limit: float | None = None,
        progress: Callable[["Solution"], None] | None = None,
        threads: int | None = None,
    ) -> "Solution":
        """Find the fewest bounces that pass every tile "once", or "at-least-once".

        `forbid` may hold "grid-points", "joints" and "crossings". With `all`, the solution lists
        every best route. After `time_limit` seconds it is the best so far, and not `proved`.
        `progress` is given the solution so far several times a second.
        """
        from tilewalk.ricochet.solver import Solver

        if time_limit is not None and not (isinstance(time_limit, Real) and time_limit >= 0):
            raise InputError(f"the time limit must be 0 or more seconds, not {quoted(time_limit)}")
        require_callback(progress)
        deadline = inf if time_limit is None else monotonic() + min(time_limit, 1e12)
        room = Puzzle(self.width, self.height, self.entrance, self.exit)
        puzzle, threads = with_rules(room, visit, forbid), thread_count(threads)
        solver = Solver(puzzle)

        def route(points: list[Point]) -> Route:
            return Route(points=points, **puzzle._asdict())

        def so_far() -> Solution:
            return Solution(
                room=self,
                visit=puzzle.visit,
                forbid=puzzle.forbid,
                route=route(solver.best) if solver.best else None,
                proved=solver.proved,
                lower_bound=None if solver.proved and not solver.best else solver.lower,
                reason=solver.reason,
                routes=None if solver.every is None else tuple(map(route, solver.every)),
            )

        report = (lambda: progress(so_far())) if progress else lambda: None
        solver.run(flag(all, "all"), deadline, threads, report)
        return so_far()


@dataclass(frozen=True, repr=False)
class Solution:
    """What `Room.solve` found.

    `route` is the best found, or None. If `proved`, there is no better one, or none at all.
    No route has fewer bounces than `lower_bound`, which is None if it is proved that there is none.
    `reason` says why there is no route, where that is simple, or why the work stopped.
    `routes` is all the best ones, or None unless they were asked for and all were found.

    >>> best = Room(3, 3).solve()
    >>> best.bounces, best.verdict()
    (2, '2 bounces (proved least)')
    """

    room: Room
    visit: str
    forbid: tuple[str, ...]
    route: Route | None
    proved: bool
    lower_bound: int | None
    reason: str | None
    routes: tuple[Route, ...] | None
    _repr_svg_ = as_svg

    @property
    def bounces(self) -> int | None:
        """Those of `route`, or None."""
        return self.route.bounces if self.route else None

    def verdict(self) -> str:
        """The answer in a few words."""
        if self.route is None and self.proved:
            return "no route exists (proved)"
        if self.route is None:
            return "no route found yet, but one may exist"
        proof = "proved least" if self.proved else "not proved least"
        routes = f", by {_counted(len(self.routes), 'route')}" if self.routes else ""
        return f"{_counted(self.route.bounces, 'bounce')} ({proof}){routes}"

    def __repr__(self) -> str:
        return (
            f"<Solution for {self.room.width}x{self.room.height}, {self.visit}: "
            f"bounces={self.bounces}, proved={self.proved}, lower_bound={self.lower_bound}>"
        )


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
