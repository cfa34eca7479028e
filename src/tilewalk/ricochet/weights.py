"""Visiting each tile at least once: is there a route of so many chords?

For each position in the route we keep a list of the moves still possible there. Give the tiles to
do any weights that are not negative: a route collects at least their sum. So a move that lies on
no chain of moves that heavy can be struck out. The weights are tuned in floats, but used as
integers, so rounding never enters the proof. When striking stalls we branch at an end of the route.

The search is a stack of frames. Frame d has fixed d chords, some at the front and some at the back.
"""

from math import sqrt
from typing import NamedTuple

from tilewalk.kernels import Array, kernel, unsigned
from tilewalk.ricochet.intervals import (
    Interval,
    intersection,
    interval_at,
    is_empty,
    store_interval,
)
from tilewalk.ricochet.moves import Moves, end_interval, image, start_interval

ROUNDS, FIRST_STEP, STEP_DECAY, MOMENTUM = 30, 0.13, 0.95, 0.5
UNIT = 1 << 16  # the length of the integer weights, as a vector
LANES = 32  # a whole number of vectors
NEVER = -(1 << 29)
DONE_TILE = -1.0
# With denominators up to this, no product in `image` passes 63 bits in any room that we search.
MAX_DENOMINATOR = 1 << 16
EXHAUSTED, PAUSED, FOUND = range(3)
# A frame: its open positions, the nodes before and after them, and where it branches.
LOW, HIGH, FRONT, BACK, BRANCH, FRAME = range(6)


class Stack(NamedTuple):
    chords: int
    tiles: int
    nodes: int
    depth: Array  # one number
    frames: Array
    ends: Array  # two intervals a frame: where the front and back chords may be joined
    weights: Array  # by frame and tile; DONE_TILE if it has been passed
    starts: Array  # by frame and position: where its list of moves lies in `lists`
    stops: Array
    lists: Array
    scores: Array  # beside `lists`: the heaviest chain through each move
    chain: Array  # by position, the move fixed there


class Scratch(NamedTuple):
    whole: Array  # by tile: its integer weight
    hits: Array  # how often the heaviest chain passes it
    drift: Array
    columns: Array  # by move: its column in `passes`, if `owners` agrees
    owners: Array  # by column
    passes: Array  # by tile and column, 1 if the move enters the tile
    values: Array  # by column: the weight that the move collects
    behind: Array  # by position and node: the heaviest chain from the front
    ahead: Array  # and to the back


@kernel
def search(moves: Moves, stack: Stack, scratch: Scratch, quota: int) -> int:
    """Go on until `stack.chain` may be a route, or for about `quota` moves' worth of work."""
    while stack.depth[0] >= 0:
        depth = stack.depth[0]
        move = _take_best(stack, depth)
        if move < 0:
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
    at = depth * stack.chords + stack.frames[depth * FRAME + BRANCH]
    best, last = stack.starts[at], stack.stops[at] - 1
    if last < best:
        return -1
    for index in range(best, last + 1):
        if stack.scores[index] > stack.scores[best]:
            best = index
    move = stack.lists[best]
    stack.lists[best], stack.scores[best] = stack.lists[last], stack.scores[last]
    stack.stops[at] = last
    return int(move)


@kernel
def _fix(moves: Moves, stack: Stack, depth: int, move: int) -> bool:
    """Make the next frame, but for its lists. False if the move cannot join the fixed chords."""
    frames, parent, child = stack.frames, depth * FRAME, (depth + 1) * FRAME
    at_back = frames[parent + BRANCH] != frames[parent + LOW]
    reached = image(moves, move, interval_at(stack.ends, 2 * depth + at_back), at_back)
    if is_empty(reached):
        return False
    if max(reached[0][1], reached[1][1]) > MAX_DENOMINATOR:
        # A wider interval loses no route, and `witness` checks each find in Python's integers.
        reached = start_interval(moves, move) if at_back else end_interval(moves, move)
    other = interval_at(stack.ends, 2 * depth + 1 - at_back)
    store_interval(stack.ends, 2 * depth + 2 + at_back, reached)
    store_interval(stack.ends, 2 * depth + 3 - at_back, other)
    frames[child + LOW] = frames[parent + LOW] + 1 - at_back
    frames[child + HIGH] = frames[parent + HIGH] - at_back
    frames[child + FRONT] = frames[parent + FRONT] if at_back else moves.targets[move]
    frames[child + BACK] = moves.sources[move] if at_back else frames[parent + BACK]
    stack.chain[frames[parent + BRANCH]] = move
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
    return _meet(interval_at(stack.ends, 2 * depth), interval_at(stack.ends, 2 * depth + 1))


@kernel
def _meet(a: Interval, b: Interval) -> bool:
    return not is_empty(intersection(a, b))


@kernel
def _inherit_lists(moves: Moves, stack: Stack, depth: int) -> int:
    """Copy the parent's lists, less the moves that do not join the ends. Return their size."""
    frame, own = depth * FRAME, depth * stack.chords
    low, high = stack.frames[frame + LOW], stack.frames[frame + HIGH]
    front, back = interval_at(stack.ends, 2 * depth), interval_at(stack.ends, 2 * depth + 1)
    parent_last = own - stack.chords + stack.frames[frame - FRAME + HIGH] - 1
    begin = stop = stack.stops[parent_last]
    for position in range(low, high):
        stack.starts[own + position] = stop
        at = own - stack.chords + position
        for index in range(stack.starts[at], stack.stops[at]):
            move = stack.lists[unsigned(stop)] = stack.lists[unsigned(index)]
            joins = True
            if position == low:
                joins = moves.sources[unsigned(move)] == stack.frames[frame + FRONT]
                joins = joins and _meet(front, start_interval(moves, move))
            if joins and position == high - 1:
                joins = moves.targets[unsigned(move)] == stack.frames[frame + BACK]
                joins = joins and _meet(back, end_interval(moves, move))
            stop += joins
        stack.stops[own + position] = stop
    return int(stop - begin)


@kernel
def strike_out(moves: Moves, stack: Stack, scratch: Scratch, depth: int) -> bool:
    """Shorten a frame's lists and choose its branch. False if it can hold no route."""
    frame, step = depth * FRAME, FIRST_STEP
    low, high = stack.frames[frame + LOW], stack.frames[frame + HIGH]
    for tile in range(stack.tiles):
        scratch.drift[tile] = 0.0
    columns, listed, tabled = 0, 0, 1
    for _ in range(ROUNDS):
        if 2 * listed < tabled:  # the lists have shrunk, and a smaller table will be quicker
            columns, tabled = _tabulate(moves, stack, scratch, depth)
        goal = _round_weights(stack, scratch, depth)
        _value_moves(stack, scratch, columns)
        if _weigh_ahead(moves, stack, scratch, depth) < goal:
            return False
        listed = _keep_heavy(moves, stack, scratch, depth, goal)
        _shift_weights(stack, scratch, depth, step)
        step *= STEP_DECAY
    first, last = depth * stack.chords + low, depth * stack.chords + high - 1
    fewer_last = stack.stops[last] - stack.starts[last] < stack.stops[first] - stack.starts[first]
    stack.frames[frame + BRANCH] = high - 1 if fewer_last else low
    return True


@kernel
def _tabulate(moves: Moves, stack: Stack, scratch: Scratch, depth: int) -> tuple[int, int]:
    """Give each listed move a column. Return how many columns there are, and list entries."""
    frame, count, listed = depth * FRAME, 0, 0
    for position in range(stack.frames[frame + LOW], stack.frames[frame + HIGH]):
        at = depth * stack.chords + position
        listed += stack.stops[at] - stack.starts[at]
        for index in range(stack.starts[at], stack.stops[at]):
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
def _value_moves(stack: Stack, scratch: Scratch, columns: int) -> None:
    """Going tile by tile lets vector instructions take many moves at once."""
    for column in range(columns):
        scratch.values[column] = 0
    for tile in range(stack.tiles):
        weight, row = scratch.whole[tile], tile * columns
        for column in range(columns if weight else 0):
            scratch.values[column] += weight * scratch.passes[unsigned(row + column)]


@kernel
def _round_weights(stack: Stack, scratch: Scratch, depth: int) -> int:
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
def _weigh_ahead(moves: Moves, stack: Stack, scratch: Scratch, depth: int) -> int:
    """Find the heaviest chain from each node to the back. Return that from the front."""
    frame, nodes, ahead = depth * FRAME, stack.nodes, scratch.ahead
    low, high = stack.frames[frame + LOW], stack.frames[frame + HIGH]
    for index in range(low * nodes, (high + 1) * nodes):
        ahead[unsigned(index)] = scratch.behind[unsigned(index)] = NEVER
    ahead[high * nodes + stack.frames[frame + BACK]] = 0
    for position in range(high - 1, low - 1, -1):
        at, row = depth * stack.chords + position, position * nodes
        for index in range(stack.starts[at], stack.stops[at]):
            move = unsigned(stack.lists[unsigned(index)])
            value = scratch.values[unsigned(scratch.columns[move])]
            source = unsigned(row + moves.sources[move])
            through = value + ahead[unsigned(row + nodes + moves.targets[move])]
            ahead[source] = max(ahead[source], through)
    return int(ahead[low * nodes + stack.frames[frame + FRONT]])


@kernel
def _keep_heavy(moves: Moves, stack: Stack, scratch: Scratch, depth: int, goal: int) -> int:
    """Strike out the moves on no chain that reaches the goal, and follow the heaviest chain.

    Returns how many list entries are left.
    """
    frame, nodes, behind = depth * FRAME, stack.nodes, scratch.behind
    low, node = stack.frames[frame + LOW], stack.frames[frame + FRONT]
    behind[low * nodes + node] = 0
    heaviest, listed = scratch.ahead[low * nodes + node], 0
    for position in range(low, stack.frames[frame + HIGH]):
        at, row = depth * stack.chords + position, position * nodes
        kept, best = stack.starts[at], 0
        for index in range(kept, stack.stops[at]):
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
        stack.stops[at], node = kept, moves.targets[best]
        listed += kept - stack.starts[at]
        for entry in range(moves.entered[best], moves.stops[best]):
            scratch.hits[moves.tiles[entry]] += 1
    return listed


@kernel
def _shift_weights(stack: Stack, scratch: Scratch, depth: int, step: float) -> None:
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
