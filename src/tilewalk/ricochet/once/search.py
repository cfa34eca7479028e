"""A breadth-first search, chord by chord, over exact intervals, and its two guides.

It always ends, since a move either enters a new tile or stays in one, and staying leads to few
intervals.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

from tilewalk.ricochet.geometry import OPEN, Interval, contains, is_empty, span
from tilewalk.ricochet.moves import Moves, end_interval, image, start_interval
from tilewalk.ricochet.once import exact_cover
from tilewalk.ricochet.once.exact_cover import BITS, Cover, CoverQuery, CoverScratch
from tilewalk.runtime.kernels import INT8, INT16, INT32, INT64
from tilewalk.runtime.runner import Runner

# The tiles to do as bits, the boar's node, and the moves that its last chord has barred.
Place = tuple[int, int, frozenset[int]]
Advice = list[tuple[int, int]]  # moves, each with a lower bound on the chords from there on
UNBOUNDED = 1 << 30
FUEL = 45  # steps of the exact-cover search, for each move


class Standpoint(NamedTuple):
    place: Place
    span: tuple[int, int]  # of the boar's positions on its site


class MoveMasks(NamedTuple):
    moves: Moves
    entered: Callable[[int], int]  # the tiles that a move enters, as bits


class Guide(Protocol):
    """It may leave out only moves that are in no route with at most `most_chords` more."""

    def advise(self, standpoints: Sequence[Standpoint], most_chords: int) -> Iterator[Advice]: ...

    def barred_after(self, move: int) -> frozenset[int]:
        """The moves that may not follow this one, though the tiles allow them."""


def make_masks(moves: Moves) -> MoveMasks:
    @cache
    def entered(move: int) -> int:
        return sum([1 << tile for tile in moves.tiles[moves.entered[move] : moves.stops[move]]])

    return MoveMasks(moves, entered)


@dataclass(slots=True, eq=False)
class State:
    """Where the boar can be after some chords, and the (state, move) pairs that lead there."""

    interval: Interval
    pins: int
    ways: list[tuple["State", int]]

    def beats(self, other: "State") -> bool:
        return self.pins <= other.pins and contains(self.interval, other.interval)

    def chains(self) -> Iterator[list[int]]:
        if not self.ways:
            yield []
        for earlier, move in self.ways:
            for chain in earlier.chains():
                yield [*chain, move]


def shortest_chains(
    masks: MoveMasks, guide: Guide, most_chords: int, want_all: bool, bounded: Callable[[int], None]
) -> Iterator[list[int]]:
    """Yield chains of moves with the fewest chords, or all of them; none if that is too many.

    `bounded` is told each time that we know those routes to need at least so many chords.
    """
    moves, pins = masks.moves, cache(masks.moves.pins)
    todo = (1 << moves.area) - 1 - (1 << moves.tile_at(moves.entrance))
    level = {(todo, moves.entrance, frozenset[int]()): [State(OPEN, 0, [])]}
    seen: dict[Place, list[Interval]] = {}
    chords = 0
    while level and chords < most_chords:
        for place, states in level.items():
            seen.setdefault(place, []).extend(state.interval for state in states)
        standpoints = [Standpoint(place, _span(states)) for place, states in level.items()]
        advice = guide.advise(standpoints, most_chords - chords)
        following: dict[Place, list[State]] = {}
        fewest = UNBOUNDED
        for ((todo, _, _), states), viable in zip(level.items(), advice):
            for move, needed in viable:
                fewest = min(fewest, needed)
                place = todo & ~masks.entered(move), moves.targets[move], guide.barred_after(move)
                for state in states:
                    interval = image(moves, move, state.interval, False)
                    # What can follow a narrower interval could follow the wider one, and sooner.
                    known = seen.get(place, ())
                    if not (is_empty(interval) or any(contains(old, interval) for old in known)):
                        new = State(interval, state.pins + pins(move), [(state, move)])
                        _add(following.setdefault(place, []), new, want_all)
        if finished := following.get((0, moves.exit, frozenset())):
            for state in sorted(finished, key=lambda state: state.pins):
                yield from state.chains()
            return
        if following:
            bounded(chords + max(fewest, 2))
        level, chords = following, chords + 1


def _span(states: list[State]) -> tuple[int, int]:
    firsts, lasts = zip(*(span(state.interval) for state in states))
    return min(firsts), max(lasts)


def _add(states: list[State], new: State, want_all: bool) -> None:
    """For one route, keep the states that no other beats both in width and in grid points."""
    for state in states:
        if want_all and state.interval == new.interval:
            state.ways += new.ways
            return
        if not want_all and state.beats(new):
            return
    states[:] = [state for state in states if want_all or not new.beats(state)] + [new]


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
            fitting = [m for m in self._leaving[node] if not (entered(m) & done or m in barred)]
            yield [(move, 1) for move in fitting if not todo & ~allowed(move)]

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
        answers = itertools.chain.from_iterable(self._runner.map(answer, parts))
        for _ in standpoints:
            viable = sorted(itertools.chain.from_iterable(itertools.islice(answers, shares)))
            yield [(self._order[index], needed) for index, needed in viable]

    def barred_after(self, move: int) -> frozenset[int]:
        return frozenset()

    def _viable(self, scratch: CoverScratch, query: CoverQuery) -> Advice:
        """The moves are named by their place in the cover."""
        self._runner.poll()
        count = self._runner.kernel(exact_cover.viable_moves)(self._cover, scratch, query)
        pairs = list(map(int, scratch.viable[: 2 * count]))
        return list(zip(pairs[::2], pairs[1::2]))

    def _new_scratch(self) -> CoverScratch:
        zeros, moves = self._runner.zeros, len(self._order) + 1
        return CoverScratch(
            candidates=zeros(moves * (self._fuel + 3), INT32),
            frames=zeros(exact_cover.FRAME * self._fuel, INT64),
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
