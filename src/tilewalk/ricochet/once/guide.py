"""What the search asks of a guide."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from tilewalk.ricochet.moves import Moves

# The tiles to do as bits, the boar's node, and the moves that its last chord has barred.
Place = tuple[int, int, frozenset[int]]
Advice = list[tuple[int, int]]  # moves, each with a lower bound on the chords from there on


class Standpoint(NamedTuple):
    place: Place
    span: tuple[int, int]  # of the boar's positions on its site


class Board(NamedTuple):
    moves: Moves
    entered: Callable[[int], int]  # the tiles that a move enters, as bits


class Guide(Protocol):
    """It may leave out only moves that are in no route with at most `most_chords` more."""

    def advise(self, standpoints: Sequence[Standpoint], most_chords: int) -> Iterator[Advice]: ...

    def barred_after(self, move: int) -> frozenset[int]:
        """The moves that may not follow this one, though the tiles allow them."""


def make_board(moves: Moves) -> Board:
    @cache
    def entered(move: int) -> int:
        return sum([1 << tile for tile in moves.tiles[moves.entered[move] : moves.stops[move]]])

    return Board(moves, entered)
