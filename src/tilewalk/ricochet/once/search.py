"""A breadth-first search, chord by chord, over exact intervals; and what it asks of a guide.

It always ends, since a move either enters a new tile or stays in one, and staying leads to few
intervals.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from tilewalk.ricochet.geometry import OPEN, Interval, contains, is_empty, span
from tilewalk.ricochet.moves import Moves, image

# The tiles to do as bits, the boar's node, and the moves that its last chord has barred.
Place = tuple[int, int, frozenset[int]]
Advice = list[tuple[int, int]]  # moves, each with a lower bound on the chords from there on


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


UNBOUNDED = 1 << 30


class State:
    """Where the boar can be after some chords, and the (state, move) pairs that lead there."""

    __slots__ = ("interval", "pins", "ways")

    def __init__(self, interval: Interval, pins: int, ways: list[tuple["State", int]]) -> None:
        self.interval, self.pins, self.ways = interval, pins, ways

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
