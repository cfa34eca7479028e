"""The two guides, which name the moves that the search need try."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, islice

from tilewalk.ricochet.geometry import span
from tilewalk.ricochet.moves import end_interval, start_interval
from tilewalk.ricochet.once.exact_cover import (
    BITS,
    FRAME,
    Cover,
    CoverQuery,
    CoverScratch,
    viable_moves,
)
from tilewalk.ricochet.once.search import Advice, MoveMasks, Standpoint
from tilewalk.runtime.kernels import INT8, INT16, INT32, INT64
from tilewalk.runtime.runner import Runner

FUEL = 45


class Uncrossed:
    """A chord that nothing may cross is a wall: all the tiles to do must lie on the exit's side.

    That keeps chords apart where they enter tiles. Within a tile that has two walls they can still
    cross, unless the guide `is_strict`.
    """

    def __init__(self, masks: MoveMasks, poll: Callable[[], None], is_strict: bool) -> None:
        moves, self._entered = masks
        self._moves, self._poll = moves, poll
        self._room = (1 << moves.area) - 1
        self._not_first = self._room - self._room // ((1 << moves.width) - 1)  # by column
        self._leaving: list[list[int]] = [[] for _ in range(moves.nodes)]
        for move, node in enumerate(moves.sources):
            self._leaving[node].append(move)
        self._allowed, self._is_strict = cache(self._exit_side), is_strict
        self._staying = [  # by node, the moves that enter no tile
            [move for move in own if moves.entered[move] == moves.stops[move]]
            for own in self._leaving
        ]

    def advise(self, standpoints: Sequence[Standpoint], most_chords: int) -> Iterator[Advice]:
        entered, allowed = self._entered, self._allowed
        for (todo, node, barred), _ in standpoints:
            self._poll()
            done = self._room - todo
            fitting = [move for move in self._leaving[node] if not entered(move) & done]
            yield [
                (move, 1) for move in fitting if not todo & ~allowed(move) and move not in barred
            ]

    def barred_after(self, move: int) -> frozenset[int]:
        """The chords within the boar's tile from which the route could only get out by crossing.

        One that ends on the far side of this move from the exit must cross it later. So must the
        second of two chords within a corner tile: it ends nearer the corner than the first began,
        and is shut in, or else it crosses the chord by which the boar came. In a room one tile
        wide a best route has at most two chords, and the second ends in the exit.
        """
        moves, node = self._moves, self._moves.targets[move]
        if not (self._is_strict and self._staying[node]):
            return frozenset()
        low, high = sorted((moves.sources[move] >> 1, node >> 1))
        is_within_a_tile = moves.stops[move] - moves.firsts[move] == 1

        def is_barred(target: int) -> bool:
            is_beyond = (low < target >> 1 < high) != (low < moves.exit >> 1 < high)
            return target != moves.exit and (is_within_a_tile or is_beyond)

        return frozenset(then for then in self._staying[node] if is_barred(moves.targets[then]))

    def _exit_side(self, move: int) -> int:
        """The tiles of a move, and those joined to the exit by edges without crossing it."""
        moves = self._moves
        passed: int = self._entered(move) | 1 << moves.tiles[moves.firsts[move]]
        free = self._room - passed
        side, grown = 0, 1 << moves.tile_at(moves.exit) & free
        while grown != side:
            side = grown
            across = side << 1 & self._not_first | (side & self._not_first) >> 1
            grown = (side | across | side << moves.width | side >> moves.width) & free
        return side | passed


class Lookahead:
    """For all routes: it asks `exact_cover` about each standpoint, on all threads."""

    def __init__(self, masks: MoveMasks, runner: Runner) -> None:
        self._moves, self._runner = masks.moves, runner
        # Plain Python is quicker without the search, in the small rooms where it is used.
        self._fuel = FUEL if runner.is_compiled else 1
        self._order, self._cover = _make_cover(masks, runner)

    def advise(self, standpoints: Sequence[Standpoint], most_chords: int) -> Iterator[Advice]:
        # The first standpoint is alone, and the dearest of all.
        shares = self._runner.threads if len(standpoints) == 1 else 1
        tasks = [(standpoint, share) for standpoint in standpoints for share in range(shares)]

        def answer(part: Sequence[tuple[Standpoint, int]]) -> list[Advice]:
            scratch, found = self._new_scratch(), []
            for ((todo, node, _), boar), share in part:
                words = self._runner.array(_split(todo, self._cover.words), INT64)
                query = CoverQuery(words, node, boar, most_chords, self._fuel, share, shares)
                found.append(self._viable(scratch, query))
            return found

        size = max(1, min(16, len(tasks) // 64))
        parts = [tasks[start : start + size] for start in range(0, len(tasks), size)]
        answers = chain.from_iterable(self._runner.map(answer, parts))
        for _ in standpoints:
            viable = sorted(chain.from_iterable(islice(answers, shares)))
            yield [(self._order[index], needed) for index, needed in viable]

    def barred_after(self, move: int) -> frozenset[int]:
        return frozenset()

    def _viable(self, scratch: CoverScratch, query: CoverQuery) -> Advice:
        """The moves are named by their place in the cover."""
        self._runner.poll()
        count = self._runner.kernel(viable_moves)(self._cover, scratch, query)
        pairs = list(map(int, scratch.viable[: 2 * count]))
        return list(zip(pairs[::2], pairs[1::2]))

    def _new_scratch(self) -> CoverScratch:
        zeros, moves = self._runner.zeros, len(self._order) + 1
        return CoverScratch(
            candidates=zeros(moves * (self._fuel + 3), INT32),
            frames=zeros(FRAME * self._fuel, INT64),
            reached=zeros(self._moves.nodes, INT8),
            leads_out=zeros(self._moves.nodes, INT8),
            contested=zeros(self._cover.words, INT64),
            counts=zeros(self._moves.area, INT64),
            viable=zeros(2 * moves, INT64),
        )


def _make_cover(masks: MoveMasks, runner: Runner) -> tuple[list[int], Cover]:
    """Return the moves that a route may use, in the cover's order, and the cover."""
    moves, entered = masks
    beside, words = [moves.tile_at(node) for node in range(moves.nodes)], -(-moves.area // BITS)
    way_in, way_out = beside[moves.entrance], beside[moves.exit]
    sizes = [stop - first for first, stop in zip(moves.entered, moves.stops)]

    def respects_doors(move: int) -> bool:
        """The entrance's tile is the route's first, and the exit's tile its last."""
        leaves_last = beside[moves.sources[move]] == way_out
        passes_last = entered(move) >> way_out & 1 and beside[moves.targets[move]] != way_out
        return not (sizes[move] and (entered(move) >> way_in & 1 or leaves_last or passes_last))

    order = sorted(filter(respects_doors, range(len(sizes))), key=lambda move: -sizes[move])
    can_stay = {beside[moves.sources[move]] for move in order if not sizes[move]}
    sources, targets = ([nodes[m] for m in order] for nodes in (moves.sources, moves.targets))
    start_spans, end_spans = (
        runner.array([end for move in order for end in span(interval(moves, move))], INT32)
        for interval in (start_interval, end_interval)
    )
    return order, Cover(
        words=words,
        exit=moves.exit,
        masks=runner.array(
            [word for move in order for word in _split(entered(move), words)], INT64
        ),
        sizes=runner.array([sizes[move] for move in order], INT16),
        sources=runner.array(sources, INT16),
        targets=runner.array(targets, INT16),
        first_tiles=runner.array([beside[node] for node in sources], INT16),
        last_tiles=runner.array([beside[node] for node in targets], INT16),
        start_spans=start_spans,
        end_spans=end_spans,
        can_stay=runner.array([tile in can_stay for tile in range(moves.area)], INT64),
    )


def _split(tiles: int, count: int) -> list[int]:
    words = [tiles >> BITS * word & (1 << BITS) - 1 for word in range(count)]
    # Compiled words are signed. Plain rooms are too small to reach the top bit.
    return [word - (word >> BITS - 1 << BITS) for word in words]
