"""Choose the searches for a puzzle, and keep the best route and bound as they go.

It begins from what is known without a search: a lower bound, an obstacle, or the zigzag.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from tilewalk.ricochet.at_least_once.search import CoverSearch
from tilewalk.ricochet.checker import Point, check
from tilewalk.ricochet.moves import Moves, find_moves
from tilewalk.ricochet.once import search as once
from tilewalk.ricochet.once.search import UNBOUNDED, Guide, Lookahead, MoveMasks, Uncrossed
from tilewalk.ricochet.puzzle import CROSSINGS, JOINTS, ONCE, POINTS, Door, Puzzle, standard_doors
from tilewalk.ricochet.witness import Finds, TooManyRoutesError
from tilewalk.runtime.runner import Runner, StoppedError

MAX_SEARCHED_TILES = 256
# Plain Python takes about 0.2 s where width plus height is 9, and this much longer for each more.
PLAIN_GROWTH = 3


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
        plain_seconds = 0.2 * PLAIN_GROWTH ** (width + height - 9)
        with suppress(StoppedError), Runner(threads, plain_seconds, deadline, report) as runner:
            self._runner = runner
            runner.poll()
            if not self.proved:
                (self._once if self.puzzle.visit == ONCE else self._at_least_once)()
                self._is_exhausted = True
                self.lower = self._upper if self.best else self.lower
            if want_all:
                try:
                    self.every = self._all_routes()
                except TooManyRoutesError as error:
                    self.reason = str(error)
        if not self.proved:
            self.reason = "the time limit passed"

    @cached_property
    def _moves(self) -> Moves:
        return find_moves(self.puzzle, self._runner)

    @cached_property
    def _masks(self) -> MoveMasks:
        return once.make_masks(self._moves)

    @cached_property
    def _guide(self) -> Guide:
        if self._may_cross:
            return Lookahead(self._masks, self._runner)
        return Uncrossed(self._masks, self._runner.poll, CROSSINGS in self.puzzle.forbid)

    def _once(self) -> None:
        if self._may_cross and not self.best:
            # Routes that never cross are quickly found, and the best limits the full search.
            self._improve(Uncrossed(self._masks, self._runner.poll, False), lambda chords: None)
        if not self.proved:
            self._improve(self._guide, self._needs_at_least)

    def _improve(self, guide: Guide, bounded: Callable[[int], None]) -> None:
        most_chords = self._upper  # a route with as many chords has one bounce fewer
        chain = next(once.shortest_chains(self._masks, guide, most_chords, False, bounded), None)
        self._offer(Finds(self._moves).witness(chain) if chain else None)

    def _at_least_once(self) -> None:
        # A small nudge takes any route off all grid points, and keeps every tile that it passes.
        generic = self.puzzle._replace(forbid=(POINTS, JOINTS))
        moves = find_moves(generic, self._runner)
        search = CoverSearch(moves, self._runner)
        while not self.proved:
            if chain := next(search.chains(self.lower + 1, False), None):
                self._offer(Finds(moves).witness(chain))
            else:
                self._needs_at_least(self.lower + 2)

    def _all_routes(self) -> list[list[Point]]:
        finds = Finds(self._moves)
        for chain in self._all_chains(self._upper + 1) if self.best else ():
            self._runner.poll()
            finds.add(chain)
        routes = []
        for points in finds.routes():
            self._runner.poll()
            check(self.puzzle, points)
            routes.append(points)
        return routes

    def _all_chains(self, chords: int) -> Iterator[list[int]]:
        if self.puzzle.visit == ONCE:
            return once.shortest_chains(self._masks, self._guide, chords, True, lambda chords: None)
        return CoverSearch(self._moves, self._runner).chains(chords, True)

    def _needs_at_least(self, chords: int) -> None:
        """Any route better than `best` has at least so many chords."""
        self.lower = max(self.lower, min(chords - 1, self._upper))

    def _offer(self, points: list[Point] | None) -> None:
        if points:
            check(self.puzzle, points)
            self.best = points


def fewest_bounces(puzzle: Puzzle) -> int:
    """After the entrance's tile, a chord adds a tile only by crossing a grid line or a joint."""
    width, height = puzzle.width, puzzle.height
    return -(-width * height // (width + height - 1)) - 1


def obstacle(puzzle: Puzzle) -> str | None:
    """A simple reason why there is no route, if we know one."""
    tiles = puzzle.width * puzzle.height
    first, last = _tile_by(puzzle, puzzle.entrance), _tile_by(puzzle, puzzle.exit)
    if puzzle.visit != ONCE or tiles == 1:
        return None
    if first == last:
        return "both doors are in one tile, which the boar may not enter twice"
    # Colour the room like a chessboard, with (0, 0) black. Only a grid point keeps the colour.
    whites = sum(first) % 2 + sum(last) % 2
    if POINTS in puzzle.forbid and whites != 1 - tiles % 2:
        needed = "both be the colour of the corners" if tiles % 2 else "differ in colour"
        return (
            f"on a chessboard the colours would alternate, so with {tiles} tiles the first and "
            f"last would have to {needed}"
        )
    return None


def zigzag(puzzle: Puzzle) -> list[Point] | None:
    """For the standard doors, the better route that takes one chord for each row or each column."""
    width, height = puzzle.width, puzzle.height
    if (puzzle.entrance, puzzle.exit) != standard_doors(height):
        return None
    half = Fraction(1, 2)
    start, end = (Fraction(0), height - half), (Fraction(width), half)
    # A bounce this close to a line lets the next chord cross it within the first tile.
    close = Fraction(1, 2 * max(width, height) - 1) if width * height > 1 else half
    rows = [(Fraction(width * (k % 2)), height - k + close) for k in range(1, height)]
    columns = [(k - close, Fraction(height * (1 - k % 2))) for k in range(1, width)]
    options = []
    if height % 2 or puzzle.visit != ONCE:
        options.append(rows + [(Fraction(0), half)] * (1 - height % 2))
    if width % 2 or puzzle.visit != ONCE:
        options.append(columns + [(width - half, Fraction(height))] * (1 - width % 2))
    return [start, *min(options, key=len), end] if options else None


def _tile_by(puzzle: Puzzle, door: Door) -> tuple[int, int]:
    x = {"left": 0, "right": puzzle.width - 1}.get(door.wall, door.tile)
    return x, {"bottom": 0, "top": puzzle.height - 1}.get(door.wall, door.tile)
