"""The guide for all routes: it asks `exact_cover` about each standpoint, on all threads."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from tilewalk.kernels import Backend
from tilewalk.ricochet.intervals import span
from tilewalk.ricochet.moves import end_interval, start_interval
from tilewalk.ricochet.once.exact_cover import FRAME, Question, viable_moves
from tilewalk.ricochet.once.guide import Advice, Board, Standpoint
from tilewalk.ricochet.once.live import BITS, Cover, Scratch
from tilewalk.ricochet.watch import Watch

FUEL = 45


class Lookahead:
    def __init__(self, board: Board, backend: Backend, watch: Watch) -> None:
        self._moves, self._backend, self._watch = board.moves, backend, watch
        # Plain Python is quicker without the search, in the small rooms where it is used.
        self._fuel = FUEL if backend.is_compiled else 1
        self._order, self._cover = _make_cover(board, backend)

    def advise(self, standpoints: Sequence[Standpoint], most_chords: int) -> Iterator[Advice]:
        # The first standpoint is alone, and the dearest of all.
        shares = self._watch.threads if len(standpoints) == 1 else 1
        tasks = [(standpoint, share) for standpoint in standpoints for share in range(shares)]

        def answer(part: Sequence[tuple[Standpoint, int]]) -> list[Advice]:
            scratch, found = self._new_scratch(), []
            for ((todo, node, _), boar), share in part:
                words = self._backend.array(_split(todo, self._cover.words))
                question = Question(words, node, boar, most_chords, self._fuel, share, shares)
                found.append(self._viable(scratch, question))
            return found

        size = max(1, min(16, len(tasks) // 64))
        parts = [tasks[start : start + size] for start in range(0, len(tasks), size)]
        answers = chain.from_iterable(self._watch.map(answer, parts))
        for _ in standpoints:
            viable = sorted(chain.from_iterable(islice(answers, shares)))
            yield [(self._order[index], needed) for index, needed in viable]

    def barred_after(self, move: int) -> frozenset[int]:
        return frozenset()

    def _viable(self, scratch: Scratch, question: Question) -> Advice:
        """The moves are named by their place in the cover."""
        self._watch.poll()
        count = self._backend(viable_moves)(self._cover, scratch, question)
        pairs = list(map(int, scratch.viable[: 2 * count]))
        return list(zip(pairs[::2], pairs[1::2]))

    def _new_scratch(self) -> Scratch:
        zeros, moves = self._backend.zeros, len(self._order) + 1
        return Scratch(
            live=zeros(moves * (self._fuel + 3), "int32"),
            frames=zeros(FRAME * self._fuel),
            reached=zeros(self._moves.nodes, "int8"),
            leads_out=zeros(self._moves.nodes, "int8"),
            contested=zeros(self._cover.words),
            counts=zeros(self._moves.area),
            viable=zeros(2 * moves),
        )


def _make_cover(board: Board, backend: Backend) -> tuple[list[int], Cover]:
    """Return the moves that a route may use, in the cover's order, and the cover."""
    moves, entered = board
    beside, words = [moves.tile_at(node) for node in range(moves.nodes)], -(-moves.area // BITS)
    way_in, way_out = beside[moves.entrance], beside[moves.exit]
    sizes = [stop - first for first, stop in zip(moves.entered, moves.stops)]

    def respects_doors(move: int) -> bool:
        """The entrance's tile is the route's first, and the exit's tile its last."""
        leaves_last = beside[moves.sources[move]] == way_out
        passes_last = entered(move) >> way_out & 1 and beside[moves.targets[move]] != way_out
        return not (sizes[move] and (entered(move) >> way_in & 1 or leaves_last or passes_last))

    order = sorted(filter(respects_doors, range(len(sizes))), key=lambda move: -sizes[move])
    roomy = {beside[moves.sources[move]] for move in order if not sizes[move]}
    sources, targets = ([nodes[m] for m in order] for nodes in (moves.sources, moves.targets))
    start_spans, end_spans = (
        backend.array([end for move in order for end in span(interval(moves, move))], "int32")
        for interval in (start_interval, end_interval)
    )
    return order, Cover(
        words=words,
        exit=moves.exit,
        masks=backend.array([word for move in order for word in _split(entered(move), words)]),
        sizes=backend.array([sizes[move] for move in order], "int16"),
        sources=backend.array(sources, "int16"),
        targets=backend.array(targets, "int16"),
        first_tiles=backend.array([beside[node] for node in sources], "int16"),
        last_tiles=backend.array([beside[node] for node in targets], "int16"),
        start_spans=start_spans,
        end_spans=end_spans,
        roomy=backend.array([tile in roomy for tile in range(moves.area)]),
    )


def _split(tiles: int, count: int) -> list[int]:
    words = [tiles >> BITS * word & (1 << BITS) - 1 for word in range(count)]
    # Compiled words are signed. Plain rooms are too small to reach the top bit.
    return [word - (word >> BITS - 1 << BITS) for word in words]
