"""The Room type."""

from collections.abc import Callable, Iterable
from math import inf
from numbers import Real
from time import monotonic

from tilewalk.errors import InputError
from tilewalk.inputs import flag, require_callback, shown, thread_count
from tilewalk.ricochet.checker import Point
from tilewalk.ricochet.puzzle import ONCE, Door, Puzzle, read_room, with_rules
from tilewalk.ricochet.route import Route
from tilewalk.ricochet.solution import Solution
from tilewalk.value import Value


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
        require_callback(progress)
        deadline = inf if time_limit is None else monotonic() + min(time_limit, 1e12)
        puzzle, threads = with_rules(self._puzzle, visit, forbid), thread_count(threads)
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

        solver.run(
            flag(all, "all"), deadline, threads, lambda: progress(so_far()) if progress else None
        )
        return so_far()
