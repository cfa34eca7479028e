"""The two guides of the search in `once`: for routes that never cross, and for all routes."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from tilewalk.kernels import Backend
from tilewalk.ricochet.intervals import span
from tilewalk.ricochet.lookahead import BITS, Cover, Question, Scratch, viable_moves
from tilewalk.ricochet.moves import Moves, end_interval, start_interval
from tilewalk.ricochet.once import Place, entered_bits

if TYPE_CHECKING:
    from tilewalk.ricochet.watch import Watch

Questions = Sequence[tuple[Place, int, int]]
Answer = list[tuple[int, int]]
FUEL = 45


class Uncrossed:
    """A chord that nothing may cross is a wall: all the tiles to do must lie on the exit's side."""

    def __init__(self, moves: Moves, poll: Callable[[], None]) -> None:
        self._moves, self._poll, self._bits = moves, poll, entered_bits(moves)
        self._room = (1 << moves.width * moves.height) - 1
        self._not_first = self._room - self._room // ((1 << moves.width) - 1)  # by column
        self._leaving: list[list[int]] = [[] for _ in range(moves.nodes)]
        for move, node in enumerate(moves.sources):
            self._leaving[node].append(move)
        self._allowed = cache(self._exit_side)

    def __call__(self, questions: Questions, most_chords: int) -> Iterator[Answer]:
        bits, allowed = self._bits, self._allowed
        for (todo, node), _, _ in questions:
            self._poll()
            done = self._room - todo
            fitting = [move for move in self._leaving[node] if not bits(move) & done]
            yield [(move, 1) for move in fitting if not todo & ~allowed(move)]

    def _exit_side(self, move: int) -> int:
        """The tiles of a move, and those joined to the exit by edges without crossing it."""
        moves = self._moves
        passed: int = self._bits(move) | 1 << moves.tiles[moves.firsts[move]]
        free = self._room - passed
        side, grown = 0, 1 << moves.tile_at(moves.exit) & free
        while grown != side:
            side = grown
            across = side << 1 & self._not_first | (side & self._not_first) >> 1
            grown = (side | across | side << moves.width | side >> moves.width) & free
        return side | passed


class Lookahead:
    """Asks `lookahead.viable_moves` about each place, on all threads."""

    def __init__(self, moves: Moves, backend: Backend, watch: "Watch") -> None:
        self._backend, self._watch, self._tiles = backend, watch, moves.width * moves.height
        self._nodes, self._words = moves.nodes, -(-self._tiles // BITS)
        # Plain Python is quicker without the search, in the small rooms where it is used.
        self._fuel = FUEL if backend.is_compiled else 1
        bits, beside = entered_bits(moves), [moves.tile_at(node) for node in range(moves.nodes)]
        way_in, way_out = beside[moves.entrance], beside[moves.exit]
        sizes = [stop - first for first, stop in zip(moves.entered, moves.stops)]

        def respects_doors(move: int) -> bool:
            """The entrance's tile is the route's first, and the exit's tile its last."""
            leaves_last = beside[moves.sources[move]] == way_out
            passes_last = bits(move) >> way_out & 1 and beside[moves.targets[move]] != way_out
            return not (sizes[move] and (bits(move) >> way_in & 1 or leaves_last or passes_last))

        order = sorted(filter(respects_doors, range(len(sizes))), key=lambda move: -sizes[move])
        roomy = {beside[moves.sources[move]] for move in order if not sizes[move]}
        sources, targets = ([nodes[m] for m in order] for nodes in (moves.sources, moves.targets))
        spans = [(*span(start_interval(moves, m)), *span(end_interval(moves, m))) for m in order]
        self._order = order
        self._cover = Cover(
            words=self._words,
            exit=moves.exit,
            masks=backend.array([word for move in order for word in self._split(bits(move))]),
            sizes=backend.array([sizes[move] for move in order], "int16"),
            sources=backend.array(sources, "int16"),
            targets=backend.array(targets, "int16"),
            first_tiles=backend.array([beside[node] for node in sources], "int16"),
            last_tiles=backend.array([beside[node] for node in targets], "int16"),
            spans=backend.array([end for own in spans for end in own], "int32"),
            roomy=backend.array([tile in roomy for tile in range(self._tiles)]),
        )

    def __call__(self, questions: Questions, most_chords: int) -> Iterator[Answer]:
        def answer(part: Questions) -> list[Answer]:
            scratch = self._new_scratch()
            return [self._answer(scratch, *question, most_chords) for question in part]

        size = max(1, min(16, len(questions) // 64))
        parts = [questions[start : start + size] for start in range(0, len(questions), size)]
        for answers in self._watch.map(answer, parts):
            yield from answers

    def _answer(self, scratch: Scratch, place: Place, first: int, last: int, most: int) -> Answer:
        self._watch.poll()
        todo = self._backend.array(self._split(place[0]))
        question = Question(todo, place[1], first, last, most, self._fuel)
        count = self._backend(viable_moves)(self._cover, scratch, question)
        pairs = list(map(int, scratch.viable[: 2 * count]))
        return [(self._order[index], needed) for index, needed in zip(pairs[::2], pairs[1::2])]

    def _split(self, tiles: int) -> list[int]:
        words = [tiles >> BITS * word & (1 << BITS) - 1 for word in range(self._words)]
        # Compiled words are signed. Plain rooms are too small to reach the top bit.
        return [word - (word >> BITS - 1 << BITS) for word in words]

    def _new_scratch(self) -> Scratch:
        zeros, moves = self._backend.zeros, len(self._order) + 1
        return Scratch(
            live=zeros(moves * (self._fuel + 3), "int32"),
            frames=zeros(4 * self._fuel),
            reached=zeros(self._nodes, "int8"),
            leads_out=zeros(self._nodes, "int8"),
            contested=zeros(self._words),
            counts=zeros(self._tiles),
            viable=zeros(2 * moves),
        )
