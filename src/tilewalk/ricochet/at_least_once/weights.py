"""Strike out the moves that can be in no route.

Give the tiles to do any weights that are not negative: a route collects at least their sum. So a
move that lies on no chain of moves that heavy can be struck out. The weights are tuned in floats,
but used as integers, so rounding never enters the proof.
"""

from math import sqrt
from typing import NamedTuple

from tilewalk.kernels import Array, kernel, unsigned
from tilewalk.ricochet.at_least_once.stack import Frame, Stack, frame_at, list_at, store_list
from tilewalk.ricochet.moves import Moves

ROUNDS, FIRST_STEP, STEP_DECAY, MOMENTUM = 30, 0.13, 0.95, 0.5
UNIT = 1 << 16  # the length of the integer weights, as a vector
LANES = 32  # a whole number of vectors
NEVER = -(1 << 29)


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
def strike_out(moves: Moves, stack: Stack, scratch: Scratch, depth: int) -> bool:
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
def _tabulate(moves: Moves, stack: Stack, scratch: Scratch, frame: Frame) -> tuple[int, int]:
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
def _weigh_ahead(moves: Moves, stack: Stack, scratch: Scratch, frame: Frame) -> int:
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
def _keep_heavy(moves: Moves, stack: Stack, scratch: Scratch, frame: Frame, goal: int) -> int:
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
