"""Set up the first frame, and share its branches among threads."""

from collections.abc import Iterator
from copy import copy
from threading import Event

from tilewalk.ricochet.at_least_once import branching
from tilewalk.ricochet.at_least_once.branching import Stack, StackFrame, Weighing, list_at
from tilewalk.ricochet.geometry import OPEN, WORDS
from tilewalk.ricochet.moves import Moves
from tilewalk.ricochet.witness import Finds
from tilewalk.runtime.kernels import FLOAT, INT8, INT32, INT64
from tilewalk.runtime.runner import Runner

QUOTA = 100_000  # moves weighed between looks at the clock


class CoverSearch:
    def __init__(self, moves: Moves, runner: Runner) -> None:
        self._moves, self._runner = moves, runner
        self._arrays = moves.for_runner(runner)

    def chains(self, chords: int, want_all: bool) -> Iterator[list[int]]:
        """Yield chains of exactly so many moves that make a route, if there are any."""
        root = self._first_frame(chords)

        def is_hopeful(stack: Stack) -> bool:
            scratch = self._new_scratch(chords)
            nothing = stack._replace(depth=self._runner.array([-1], INT64))
            kernel = self._runner.kernel
            kernel(branching.search)(self._arrays, nothing, scratch, 0)  # so both compile at once
            return kernel(branching.strike_out)(self._arrays, stack, scratch, 0)

        if not all(self._runner.map(is_hopeful, [root])):
            return
        position = int(root.branches[0])
        indices = range(*list_at(root, 0, position))
        branches = [int(root.lists[at]) for at in sorted(indices, key=lambda at: -root.scores[at])]
        twins = {} if want_all or chords == 1 else self._half_turns(root, branches)
        enough = Event()

        def explore(rank: int) -> list[list[int]]:
            stack = Stack._make(map(copy, root))
            _set_list(stack, position, [branches[rank]])
            if twins:
                # A route turned half round and reversed is a route too, so of the two we need only
                # the one whose move at this end comes first.
                later = [twins[move] for move in branches[rank:] if move in twins]
                _set_list(stack, chords - 1 - position, later)
            return self._explore(stack, want_all, enough)

        try:
            for found in self._runner.map(explore, range(len(branches))):
                yield from found
        finally:
            enough.set()

    def _explore(self, stack: Stack, want_all: bool, enough: Event) -> list[list[int]]:
        scratch, finds = self._new_scratch(stack.chords), Finds(self._moves)
        while (want_all or not finds.chains) and not enough.is_set():
            self._runner.poll()
            outcome = self._runner.kernel(branching.search)(self._arrays, stack, scratch, QUOTA)
            if outcome == branching.EXHAUSTED:
                break
            if outcome == branching.FOUND:
                finds.add(list(map(int, stack.chain)))
        return list(finds.chains.values())

    def _half_turns(self, root: Stack, branches: list[int]) -> dict[int, int]:
        """If a half turn swaps the doors: each branch's image in the list at the other end."""
        moves, other = self._moves, root.chords - 1 - root.branches[0]
        half, last_tile = moves.nodes // 2, moves.area - 1
        if abs(moves.entrance - moves.exit) != half:
            return {}
        by_shape = {
            (moves.sources[move], moves.targets[move], *moves.passed(move)): int(move)
            for move in root.lists[slice(*list_at(root, 0, other))]
        }
        twins = {}
        for move in branches:
            source, target = moves.targets[move] + half, moves.sources[move] + half
            ends = source % moves.nodes, target % moves.nodes
            shape = (*ends, *(last_tile - tile for tile in reversed(moves.passed(move))))
            if shape in by_shape:
                twins[move] = by_shape[shape]
        return twins

    def _first_frame(self, chords: int) -> Stack:
        moves, zeros = self._moves, self._runner.zeros
        tiles, frames = moves.area, chords + 1
        by_doors: dict[tuple[bool, bool], list[int]] = {}
        for move, (source, target) in enumerate(zip(moves.sources, moves.targets)):
            by_doors.setdefault((source == moves.entrance, target == moves.exit), []).append(move)
        lists = [by_doors.get((at == 0, at == chords - 1), []) for at in range(chords)]
        space = sum(map(len, lists)) * frames + 1
        stack = Stack(
            chords=chords,
            tiles=tiles,
            nodes=moves.nodes,
            depth=zeros(1, INT64),
            frames=zeros(frames * branching.FRAME, INT64),
            branches=zeros(frames, INT64),
            ends=zeros(frames * 2 * WORDS, INT64),
            weights=self._runner.array([1.0] * (frames * tiles), FLOAT),
            starts=zeros(frames * chords, INT64),
            stops=zeros(frames * chords, INT64),
            lists=zeros(space, INT32),
            scores=zeros(space, INT32),
            chain=zeros(chords, INT64),
        )
        branching.store_frame(
            stack, StackFrame(0, 0, chords, moves.entrance, moves.exit), OPEN, OPEN
        )
        stack.weights[moves.tile_at(moves.entrance)] = branching.DONE_TILE
        stop = 0
        for position, own in enumerate(lists):
            stack.starts[position], stop = stop, stop + len(own)
            _set_list(stack, position, own)
        return stack

    def _new_scratch(self, chords: int) -> Weighing:
        moves, zeros = self._moves, self._runner.zeros
        tiles, table = moves.area, (chords + 1) * moves.nodes
        columns = len(moves.sources) + branching.LANES
        return Weighing(
            whole=zeros(tiles, INT32),
            hits=zeros(tiles, INT32),
            drift=zeros(tiles, FLOAT),
            columns=zeros(columns, INT32),
            owners=zeros(columns, INT32),
            passes=zeros(tiles * columns, INT8),
            values=zeros(columns, INT32),
            behind=zeros(table, INT32),
            ahead=zeros(table, INT32),
        )


def _set_list(stack: Stack, position: int, moves: list[int]) -> None:
    """Set a list of the first frame. It may be no longer than the space that it has."""
    start = stack.starts[position]
    stack.lists[start : start + len(moves)] = moves
    branching.store_list(stack, 0, position, start, start + len(moves))
