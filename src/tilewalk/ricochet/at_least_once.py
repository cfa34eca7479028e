"""Drive the search in `weights`: set up its first frame, and share its branches among threads."""

from collections.abc import Iterator
from copy import copy

from tilewalk.kernels import Backend
from tilewalk.ricochet.intervals import OPEN, WORDS, store_interval
from tilewalk.ricochet.moves import Moves
from tilewalk.ricochet.watch import Watch
from tilewalk.ricochet.weights import (
    BRANCH,
    DONE_TILE,
    EXHAUSTED,
    FOUND,
    FRAME,
    Scratch,
    Stack,
    search,
    strike_out,
)
from tilewalk.ricochet.witness import witness

QUOTA = 100_000  # moves weighed between looks at the clock


class CoverSearch:
    def __init__(self, moves: Moves, backend: Backend, watch: Watch) -> None:
        self._moves, self._backend, self._watch = moves, backend, watch
        self._arrays = moves.for_backend(backend)

    def chains(self, chords: int, want_all: bool) -> Iterator[list[int]]:
        """Yield the chains of exactly so many moves that make a route; with luck only the first."""
        root = self._first_frame(chords)
        if not self._backend(strike_out)(self._arrays, root, self._new_scratch(chords), 0):
            return
        position = root.frames[BRANCH]
        branches = range(root.starts[position], root.stops[position])

        def explore(branch: int) -> list[list[int]]:
            stack = Stack(*root[:3], *map(copy, root[3:]))
            stack.lists[stack.starts[position]] = root.lists[branch]
            stack.stops[position] = stack.starts[position] + 1
            return self._explore(stack, want_all)

        for found in self._watch.map(explore, sorted(branches, key=lambda b: -root.scores[b])):
            yield from found

    def _explore(self, stack: Stack, want_all: bool) -> list[list[int]]:
        scratch, found = self._new_scratch(stack.chords), []
        while want_all or not found:
            self._watch.poll()
            outcome = self._backend(search)(self._arrays, stack, scratch, QUOTA)
            if outcome == EXHAUSTED:
                break
            chain = list(map(int, stack.chain))
            if outcome == FOUND and witness(self._moves, chain):
                found.append(chain)
        return found

    def _first_frame(self, chords: int) -> Stack:
        moves, zeros = self._moves, self._backend.zeros
        tiles, frames = moves.width * moves.height, chords + 1
        by_doors: dict[tuple[bool, bool], list[int]] = {}
        for move, (source, target) in enumerate(zip(moves.sources, moves.targets)):
            by_doors.setdefault((source == moves.entrance, target == moves.exit), []).append(move)
        lists = [by_doors.get((at == 0, at == chords - 1), []) for at in range(chords)]
        room = sum(map(len, lists)) * frames + 1
        stack = Stack(
            chords=chords,
            tiles=tiles,
            nodes=moves.nodes,
            depth=zeros(1),
            frames=zeros(frames * FRAME),
            ends=zeros(frames * 2 * WORDS),
            weights=self._backend.array([1.0] * (frames * tiles), "float64"),
            starts=zeros(frames * chords),
            stops=zeros(frames * chords),
            lists=zeros(room, "int32"),
            scores=zeros(room, "int32"),
            chain=zeros(chords),
        )
        stack.frames[:BRANCH] = 0, chords, moves.entrance, moves.exit
        stack.weights[moves.tile_at(moves.entrance)] = DONE_TILE
        store_interval(stack.ends, 0, OPEN)
        store_interval(stack.ends, 1, OPEN)
        stop = 0
        for position, own in enumerate(lists):
            stack.lists[stop : stop + len(own)] = own
            stack.starts[position], stack.stops[position] = stop, stop + len(own)
            stop += len(own)
        return stack

    def _new_scratch(self, chords: int) -> Scratch:
        moves, zeros = self._moves, self._backend.zeros
        tiles, table = moves.width * moves.height, (chords + 1) * moves.nodes
        return Scratch(
            whole=zeros(tiles, "int32"),
            hits=zeros(tiles, "int32"),
            drift=zeros(tiles, "float64"),
            values=zeros(len(moves.sources), "int32"),
            stamps=zeros(len(moves.sources) + 1),
            behind=zeros(table, "int32"),
            ahead=zeros(table, "int32"),
        )
