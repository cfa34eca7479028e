"""The guide for routes that never cross."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from tilewalk.ricochet.once.guide import Advice, Board, Standpoint


class Uncrossed:
    """A chord that nothing may cross is a wall: all the tiles to do must lie on the exit's side."""

    def __init__(self, board: Board, poll: Callable[[], None]) -> None:
        moves, self._entered = board
        self._moves, self._poll = moves, poll
        self._room = (1 << moves.area) - 1
        self._not_first = self._room - self._room // ((1 << moves.width) - 1)  # by column
        self._leaving: list[list[int]] = [[] for _ in range(moves.nodes)]
        for move, node in enumerate(moves.sources):
            self._leaving[node].append(move)
        self._allowed = cache(self._exit_side)

    def advise(self, standpoints: Sequence[Standpoint], most_chords: int) -> Iterator[Advice]:
        entered, allowed = self._entered, self._allowed
        for (todo, node), _ in standpoints:
            self._poll()
            done = self._room - todo
            fitting = [move for move in self._leaving[node] if not entered(move) & done]
            yield [(move, 1) for move in fitting if not todo & ~allowed(move)]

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
