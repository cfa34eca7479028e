"""Search depth first, fixing a chord at a time at either end, and striking out hopeless moves.

The search is a stack of frames. Frame d has fixed d chords, at the front or at the back, and lists
the moves still possible at each other position.

Give the tiles to do any weights that are not negative: a route collects at least their sum. So a
move that lies on no chain of moves that heavy can be struck out. The weights are tuned in floats,
but used as integers, so rounding never enters the proof.
"""

from math import sqrt
from typing import NamedTuple

from tilewalk.ricochet.geometry import Interval, intersection, interval_at, is_empty, store_interval
from tilewalk.ricochet.moves import Moves, end_interval, image, start_interval
from tilewalk.runtime.kernels import Floats, Int8s, Int32s, Int64s, kernel, unsigned

DONE_TILE = -1.0
ROUNDS, FIRST_STEP, STEP_DECAY, MOMENTUM = 30, 0.13, 0.95, 0.5
UNIT = 1 << 16  # the length of the integer weights, as a vector
LANES = 32  # a whole number of vectors
NEVER = -(1 << 29)
# With denominators up to this, no product in `image` passes 63 bits in any room that we search.
MAX_DENOMINATOR = 1 << 16
EXHAUSTED, PAUSED, FOUND = range(3)
NONE = -1


class Stack(NamedTuple):
    chords: int
    tiles: int
    nodes: int
    depth: Int64s  # one number
    frames: Int64s  # the numbers of each StackFrame in turn
    branches: Int64s  # by frame: the position whose moves it tries
    ends: Int64s  # two intervals a frame: where the front and back chords may be joined
    weights: Floats  # by frame and tile; DONE_TILE if it has been passed
    starts: Int64s  # by frame and position: where its list of moves lies in `lists`
    stops: Int64s
    lists: Int32s
    scores: Int32s  # beside `lists`: the heaviest chain through each move
    chain: Int64s  # by position, the move fixed there


class StackFrame(NamedTuple):
    """The positions from `low` up to `high` are open. They lie between two nodes."""

    depth: int
    low: int
    high: int
    front: int
    back: int


FRAME = len(StackFrame._fields)


@kernel
def frame_at(stack: Stack, depth: int) -> StackFrame:
    words, at = stack.frames, depth * FRAME
    return StackFrame(words[at], words[at + 1], words[at + 2], words[at + 3], words[at + 4])


@kernel
def ends_at(stack: Stack, depth: int) -> tuple[Interval, Interval]:
    return interval_at(stack.ends, 2 * depth), interval_at(stack.ends, 2 * depth + 1)


@kernel
def store_frame(stack: Stack, frame: StackFrame, front: Interval, back: Interval) -> None:
    for index, word in enumerate(frame):
        stack.frames[frame.depth * FRAME + index] = word
    store_interval(stack.ends, 2 * frame.depth, front)
    store_interval(stack.ends, 2 * frame.depth + 1, back)


@kernel
def list_at(stack: Stack, depth: int, position: int) -> tuple[int, int]:
    """Where in `lists` a frame's moves for one position start and stop."""
    at = depth * stack.chords + position
    return stack.starts[at], stack.stops[at]


@kernel
def store_list(stack: Stack, depth: int, position: int, start: int, stop: int) -> None:
    at = depth * stack.chords + position
    stack.starts[at], stack.stops[at] = start, stop


class Weighing(NamedTuple):
    whole: Int32s  # by tile: its integer weight
    hits: Int32s  # how often the heaviest chain passes it
    drift: Floats
    columns: Int32s  # by move: its column in `passes`, if `owners` agrees
    owners: Int32s  # by column
    passes: Int8s  # by tile and column, 1 if the move enters the tile
    values: Int32s  # by column: the weight that the move collects
    behind: Int32s  # by position and node: the heaviest chain from the front
    ahead: Int32s  # and to the back


@kernel
def strike_out(moves: Moves, stack: Stack, scratch: Weighing, depth: int) -> bool:
    """Shorten a frame's lists and choose its branch. False if it can hold no route."""
    frame, step = frame_at(stack, depth), FIRST_STEP
    for tile in range(stack.tiles):
        scratch.drift[tile] = 0.0
    columns, listed, tabled = 0, 0, 1
    for _ in range(ROUNDS):
        if 2 * listed < tabled:  # the lists have shrunk, and a smaller table will be quicker
            columns, tabled = _tabulate(moves, stack, scratch, frame)
        goal = _round_weights(stack, scratch, depth)
        _value_moves(stack, scratch, columns)
        if _weigh_ahead(moves, stack, scratch, frame) < goal:
            return False
        listed = _keep_heavy(moves, stack, scratch, frame, goal)
        _shift_weights(stack, scratch, depth, step)
        step *= STEP_DECAY
    first, last = list_at(stack, depth, frame.low), list_at(stack, depth, frame.high - 1)
    stack.branches[depth] = frame.high - 1 if last[1] - last[0] < first[1] - first[0] else frame.low
    return True


@kernel
def _tabulate(moves: Moves, stack: Stack, scratch: Weighing, frame: StackFrame) -> tuple[int, int]:
    """Give each listed move a column. Return how many columns there are, and list entries."""
    count = listed = 0
    for position in range(frame.low, frame.high):
        start, stop = list_at(stack, frame.depth, position)
        listed += stop - start
        for index in range(start, stop):
            move = stack.lists[unsigned(index)]
            column = scratch.columns[unsigned(move)]
            if column >= count or scratch.owners[unsigned(column)] != move:
                scratch.columns[unsigned(move)], scratch.owners[count] = count, move
                count += 1
    width = -(-count // LANES) * LANES
    for index in range(stack.tiles * width):
        scratch.passes[index] = 0
    for column in range(count):
        move = scratch.owners[column]
        for entry in range(moves.entered[move], moves.stops[move]):
            scratch.passes[unsigned(moves.tiles[unsigned(entry)] * width + column)] = 1
    return width, listed


@kernel
def _value_moves(stack: Stack, scratch: Weighing, columns: int) -> None:
    """Going tile by tile lets vector instructions take many moves at once."""
    for column in range(columns):
        scratch.values[column] = 0
    for tile in range(stack.tiles):
        weight, row = scratch.whole[tile], tile * columns
        for column in range(columns if weight else 0):
            scratch.values[column] += weight * scratch.passes[unsigned(row + column)]


@kernel
def _round_weights(stack: Stack, scratch: Weighing, depth: int) -> int:
    """Scale the weights to length 1, and round them. Return the sum that a route must collect."""
    own, square, goal = depth * stack.tiles, 1e-12, 0
    for tile in range(stack.tiles):
        square += max(stack.weights[unsigned(own + tile)], 0.0) ** 2
    scale = 1 / sqrt(square)
    for tile in range(stack.tiles):
        weight = stack.weights[unsigned(own + tile)]
        stack.weights[unsigned(own + tile)] = weight * scale if weight > 0 else weight
        scratch.whole[tile], scratch.hits[tile] = int(max(weight, 0.0) * scale * UNIT), 0
        goal += scratch.whole[tile]
    return goal


@kernel
def _weigh_ahead(moves: Moves, stack: Stack, scratch: Weighing, frame: StackFrame) -> int:
    """Find the heaviest chain from each node to the back. Return that from the front."""
    low, high, nodes, ahead = frame.low, frame.high, stack.nodes, scratch.ahead
    for index in range(low * nodes, (high + 1) * nodes):
        ahead[unsigned(index)] = scratch.behind[unsigned(index)] = NEVER
    ahead[high * nodes + frame.back] = 0
    for position in range(high - 1, low - 1, -1):
        row = position * nodes
        for index in range(*list_at(stack, frame.depth, position)):
            move = unsigned(stack.lists[unsigned(index)])
            value = scratch.values[unsigned(scratch.columns[move])]
            source = unsigned(row + moves.sources[move])
            through = value + ahead[unsigned(row + nodes + moves.targets[move])]
            ahead[source] = max(ahead[source], through)
    return int(ahead[low * nodes + frame.front])


@kernel
def _keep_heavy(moves: Moves, stack: Stack, scratch: Weighing, frame: StackFrame, goal: int) -> int:
    """Strike out the moves on no chain that reaches the goal, and follow the heaviest chain.

    Returns how many list entries are left.
    """
    low, node, nodes, behind = frame.low, frame.front, stack.nodes, scratch.behind
    behind[low * nodes + node] = 0
    heaviest, listed = scratch.ahead[low * nodes + node], 0
    for position in range(low, frame.high):
        start, stop = list_at(stack, frame.depth, position)
        row, kept, best = position * nodes, start, 0
        for index in range(start, stop):
            move = stack.lists[unsigned(kept)] = stack.lists[unsigned(index)]
            source, target = moves.sources[unsigned(move)], moves.targets[unsigned(move)]
            value = scratch.values[unsigned(scratch.columns[unsigned(move)])]
            so_far = behind[unsigned(row + source)] + value
            after = unsigned(row + nodes + target)
            score = stack.scores[unsigned(kept)] = so_far + scratch.ahead[after]
            behind[after] = max(behind[after], so_far)
            kept += score >= goal
            if score == heaviest and source == node:
                best = move
        store_list(stack, frame.depth, position, start, kept)
        listed, node = listed + kept - start, moves.targets[best]
        for entry in range(moves.entered[best], moves.stops[best]):
            scratch.hits[moves.tiles[entry]] += 1
    return listed


@kernel
def _shift_weights(stack: Stack, scratch: Weighing, depth: int, step: float) -> None:
    """Tiles that the heaviest chain misses get heavier, and those that it repeats get lighter."""
    own, square = depth * stack.tiles, 1e-12
    for tile in range(stack.tiles):
        weight, miss = stack.weights[unsigned(own + tile)], 1 - scratch.hits[tile]
        movable = weight > 0 or (weight == 0 and miss > 0)
        scratch.drift[tile] = MOMENTUM * scratch.drift[tile] + miss * movable
        square += scratch.drift[tile] ** 2
    scale = step / sqrt(square)
    for tile in range(stack.tiles):
        weight = stack.weights[unsigned(own + tile)]
        moved = max(weight + scale * scratch.drift[tile], 0.0)
        stack.weights[unsigned(own + tile)] = moved if weight >= 0 else weight


@kernel
def search(moves: Moves, stack: Stack, scratch: Weighing, quota: int) -> int:
    """Go on until `stack.chain` may be a route, or for about `quota` moves' worth of work."""
    while stack.depth[0] >= 0:
        depth = stack.depth[0]
        move = _take_best(stack, depth)
        if move == NONE:
            stack.depth[0] -= 1
        elif _fix(moves, stack, depth, move):
            if depth + 1 == stack.chords:
                if _is_route(stack, depth + 1):
                    return FOUND
                continue
            quota -= _inherit_lists(moves, stack, depth + 1)
            stack.depth[0] += strike_out(moves, stack, scratch, depth + 1)
            if quota < 0:
                return PAUSED
    return EXHAUSTED


@kernel
def _take_best(stack: Stack, depth: int) -> int:
    """Remove the most promising move from the list that a frame branches on."""
    start, stop = list_at(stack, depth, stack.branches[depth])
    if start == stop:
        return NONE
    best, last = start, stop - 1
    for index in range(start, stop):
        if stack.scores[index] > stack.scores[best]:
            best = index
    move = stack.lists[best]
    stack.lists[best], stack.scores[best] = stack.lists[last], stack.scores[last]
    store_list(stack, depth, stack.branches[depth], start, last)
    return int(move)


@kernel
def _fix(moves: Moves, stack: Stack, depth: int, move: int) -> bool:
    """Make the next frame, but for its lists. False if the move cannot join the fixed chords."""
    parent, (front, back) = frame_at(stack, depth), ends_at(stack, depth)
    at_back = stack.branches[depth] != parent.low
    reached = image(moves, move, back if at_back else front, at_back)
    if is_empty(reached):
        return False
    if max(reached[0][1], reached[1][1]) > MAX_DENOMINATOR:
        # A wider interval loses no route, and `witness` checks each find in Python's integers.
        reached = start_interval(moves, move) if at_back else end_interval(moves, move)
    if at_back:
        child = StackFrame(
            depth + 1, parent.low, parent.high - 1, parent.front, moves.sources[move]
        )
        store_frame(stack, child, front, reached)
    else:
        child = StackFrame(depth + 1, parent.low + 1, parent.high, moves.targets[move], parent.back)
        store_frame(stack, child, reached, back)
    stack.chain[stack.branches[depth]] = move
    own = (depth + 1) * stack.tiles
    for tile in range(stack.tiles):
        stack.weights[unsigned(own + tile)] = stack.weights[unsigned(own - stack.tiles + tile)]
    for index in range(moves.firsts[move], moves.stops[move]):
        stack.weights[own + moves.tiles[index]] = DONE_TILE
    return True


@kernel
def _is_route(stack: Stack, depth: int) -> bool:
    for tile in range(stack.tiles):
        if stack.weights[depth * stack.tiles + tile] != DONE_TILE:
            return False
    front, back = ends_at(stack, depth)
    return _meet(front, back)


@kernel
def _meet(a: Interval, b: Interval) -> bool:
    return not is_empty(intersection(a, b))


@kernel
def _inherit_lists(moves: Moves, stack: Stack, depth: int) -> int:
    """Copy the parent's lists, less the moves that do not join the ends. Return their size."""
    frame, (front, back) = frame_at(stack, depth), ends_at(stack, depth)
    first = stop = list_at(stack, depth - 1, frame_at(stack, depth - 1).high - 1)[1]
    for position in range(frame.low, frame.high):
        start = stop
        for index in range(*list_at(stack, depth - 1, position)):
            move = stack.lists[unsigned(stop)] = stack.lists[unsigned(index)]
            joins = True
            if position == frame.low:
                joins = moves.sources[unsigned(move)] == frame.front
                joins = joins and _meet(front, start_interval(moves, move))
            if joins and position == frame.high - 1:
                joins = moves.targets[unsigned(move)] == frame.back
                joins = joins and _meet(back, end_interval(moves, move))
            stop += joins
        store_list(stack, depth, position, start, stop)
    return stop - first
