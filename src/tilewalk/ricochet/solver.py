"""Choose the searches for a puzzle, and keep the best route and bound as they go."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from math import inf
from time import monotonic

from tilewalk.errors import LimitError
from tilewalk.kernels import Backend
from tilewalk.ricochet.at_least_once import CoverSearch
from tilewalk.ricochet.bounds import fewest_bounces, obstacle, zigzag
from tilewalk.ricochet.checker import Point, check
from tilewalk.ricochet.guides import Lookahead, Uncrossed
from tilewalk.ricochet.moves import Moves, find_moves
from tilewalk.ricochet.once import UNBOUNDED, Guide, shortest_chains
from tilewalk.ricochet.puzzle import CROSSINGS, JOINTS, ONCE, POINTS, Puzzle
from tilewalk.ricochet.watch import Watch
from tilewalk.ricochet.witness import witness

MAX_SEARCHED_TILES = 256
# Plain Python solves rooms of so many tiles about as soon as compiled code would have loaded.
MAX_PLAIN_TILES = 16


class Solver:
    """At any moment, `best` has passed the checker, and no route has fewer than `lower` bounces."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.lower = puzzle, fewest_bounces(puzzle)
        self.best: list[Point] | None = None
        self.reason = obstacle(puzzle)
        self.exhausted = self.reason is not None
        self._offer(zigzag(puzzle))

    @property
    def proved(self) -> bool:
        return self.exhausted or (self.best is not None and len(self.best) - 2 == self.lower)

    def run(self, threads: int | None) -> None:
        puzzle = self.puzzle
        if self.proved:
            return
        if puzzle.width * puzzle.height > MAX_SEARCHED_TILES:
            raise LimitError(f"the room is past the limit of {MAX_SEARCHED_TILES} tiles for a search")
        backend = Backend(puzzle.width * puzzle.height > MAX_PLAIN_TILES)
        with ExitStack() as stack:
            workers = None
            if backend.is_compiled:
                from tilewalk.threads import Workers

                workers = stack.enter_context(Workers(threads))
            watch = Watch(inf, workers)
            (self._once if puzzle.visit == ONCE else self._at_least_once)(backend, watch)
        self.exhausted = True
        if self.best:
            self.lower = len(self.best) - 2

    def _once(self, backend: Backend, watch: Watch) -> None:
        moves = find_moves(self.puzzle, backend, watch.poll)
        # Routes that never cross are quickly found, and the best of them limits the full search.
        if CROSSINGS in self.puzzle.forbid or POINTS in self.puzzle.forbid:
            self._improve(moves, Uncrossed(moves, watch.poll), self._refuted)
            return
        self._improve(moves, Uncrossed(moves, watch.poll), lambda chords: None)
        if not self.proved:
            self._improve(moves, Lookahead(moves, backend, watch), self._refuted)

    def _improve(self, moves: Moves, guide: Guide, refuted: Callable[[int], None]) -> None:
        most = len(self.best) - 2 if self.best else UNBOUNDED
        chain = next(shortest_chains(moves, guide, most, False, refuted), None)
        self._offer(chain and witness(moves, chain))

    def _at_least_once(self, backend: Backend, watch: Watch) -> None:
        # A small nudge takes any route off all grid points and keeps every tile that it passes.
        moves = find_moves(self.puzzle._replace(forbid=(POINTS, JOINTS)), backend, watch.poll)
        search = CoverSearch(moves, backend, watch)
        while not self.proved:
            chain = next(search.chains(self.lower + 1, False), None)
            if chain:
                self._offer(witness(moves, chain))
            else:
                self._refuted(self.lower + 2)

    def _refuted(self, chords: int) -> None:
        self.lower = max(self.lower, min(chords - 1, len(self.best) - 2 if self.best else chords))

    def _offer(self, points: list[Point] | None) -> None:
        if points:
            check(self.puzzle, points)
            self.best = points
