"""Choose the searches for a puzzle, and keep the best route and bound as they go."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cached_property

from tilewalk.kernels import Backend
from tilewalk.ricochet.at_least_once.search import CoverSearch
from tilewalk.ricochet.bounds import fewest_bounces, obstacle, zigzag
from tilewalk.ricochet.checker import Point, check
from tilewalk.ricochet.moves import Moves, find_moves
from tilewalk.ricochet.once.guide import Board, Guide, make_board
from tilewalk.ricochet.once.lookahead import Lookahead
from tilewalk.ricochet.once.search import UNBOUNDED, shortest_chains
from tilewalk.ricochet.once.uncrossed import Uncrossed
from tilewalk.ricochet.puzzle import CROSSINGS, JOINTS, ONCE, POINTS, Puzzle
from tilewalk.ricochet.watch import OutOfTimeError, Watch
from tilewalk.ricochet.witness import Finds, witness

MAX_SEARCHED_TILES = 256
# Up to this width plus height, plain Python is done about as soon as compiled code has loaded.
MAX_PLAIN_SIDES = 9


class Solver:
    """At any moment, `best` has passed the checker, and no route has fewer than `lower` bounces."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.lower = puzzle, fewest_bounces(puzzle)
        self.best: list[Point] | None = None
        self.every: list[list[Point]] | None = None  # all the best routes, once they are known
        self.reason = obstacle(puzzle)
        self._is_exhausted = self.reason is not None
        self._offer(zigzag(puzzle))

    @property
    def proved(self) -> bool:
        return self._is_exhausted or self._upper == self.lower

    @property
    def _upper(self) -> int:
        """The bounces of the best route so far."""
        return len(self.best) - 2 if self.best else UNBOUNDED

    @property
    def _may_cross(self) -> bool:
        """Whether a chord may pass to the far side of another, which takes a grid point."""
        return not {CROSSINGS, POINTS} & set(self.puzzle.forbid)

    def run(
        self, want_all: bool, deadline: float, threads: int | None, report: Callable[[], None]
    ) -> None:
        width, height = self.puzzle.width, self.puzzle.height
        if want_all and self.reason:
            self.every = []
        if self.proved and (not want_all or self.reason):
            return
        if width * height > MAX_SEARCHED_TILES:
            self.reason = f"the room is past the limit of {MAX_SEARCHED_TILES} tiles for a search"
            return
        self._backend = Backend(width + height > MAX_PLAIN_SIDES)
        with suppress(OutOfTimeError), ExitStack() as stack:
            workers = None
            if self._backend.is_compiled:
                from tilewalk.threads import Workers

                workers = stack.enter_context(Workers(threads))
            self._watch = Watch(deadline, workers, report)
            self._watch.tick()
            if not self.proved:
                (self._once if self.puzzle.visit == ONCE else self._at_least_once)()
                self._is_exhausted = True
                self.lower = self._upper if self.best else self.lower
            if want_all:
                self.every = self._all_routes()
        if not self.proved:
            self.reason = "the time limit passed"

    @cached_property
    def _moves(self) -> Moves:
        return find_moves(self.puzzle, self._backend, self._watch)

    @cached_property
    def _board(self) -> Board:
        return make_board(self._moves)

    @cached_property
    def _guide(self) -> Guide:
        if self._may_cross:
            return Lookahead(self._board, self._backend, self._watch)
        return Uncrossed(self._board, self._watch.tick, CROSSINGS in self.puzzle.forbid)

    def _once(self) -> None:
        if self._may_cross and not self.best:
            # Routes that never cross are quickly found, and the best limits the full search.
            self._improve(Uncrossed(self._board, self._watch.tick, False), lambda chords: None)
        if not self.proved:
            self._improve(self._guide, self._needs_at_least)

    def _improve(self, guide: Guide, bounded: Callable[[int], None]) -> None:
        most_chords = self._upper  # a route with as many chords has one bounce fewer
        chain = next(shortest_chains(self._board, guide, most_chords, False, bounded), None)
        self._offer(witness(self._moves, chain) if chain else None)

    def _at_least_once(self) -> None:
        # A small nudge takes any route off all grid points, and keeps every tile that it passes.
        generic = self.puzzle._replace(forbid=(POINTS, JOINTS))
        moves = find_moves(generic, self._backend, self._watch)
        search = CoverSearch(moves, self._backend, self._watch)
        while not self.proved:
            if chain := next(search.chains(self.lower + 1, False), None):
                self._offer(witness(moves, chain))
            else:
                self._needs_at_least(self.lower + 2)

    def _all_routes(self) -> list[list[Point]]:
        finds = Finds(self._moves)
        for chain in self._all_chains(self._upper + 1) if self.best else ():
            self._watch.tick()
            finds.add(chain)
        routes = []
        for points in finds.routes():
            self._watch.tick()
            check(self.puzzle, points)
            routes.append(points)
        return routes

    def _all_chains(self, chords: int) -> Iterator[list[int]]:
        if self.puzzle.visit == ONCE:
            return shortest_chains(self._board, self._guide, chords, True, lambda chords: None)
        return CoverSearch(self._moves, self._backend, self._watch).chains(chords, True)

    def _needs_at_least(self, chords: int) -> None:
        """Any route better than `best` has at least so many chords."""
        self.lower = max(self.lower, min(chords - 1, self._upper))

    def _offer(self, points: list[Point] | None) -> None:
        if points:
            check(self.puzzle, points)
            self.best = points
