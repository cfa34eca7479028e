"""The guide for routes whose chords do not cross at grid points, or do not cross at all."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from tilewalk.ricochet.once.guide import Advice, Board, Standpoint


class Uncrossed:
    """A chord that nothing may cross is a wall: all the tiles to do must lie on the exit's side.

    That keeps chords apart where they enter tiles. Within a tile that has two walls they can still
    cross, unless the guide `is_strict`.
    """

    def __init__(self, board: Board, poll: Callable[[], None], is_strict: bool) -> None:
        moves, self._entered = board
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
