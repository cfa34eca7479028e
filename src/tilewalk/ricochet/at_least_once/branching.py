"""Search depth first, fixing one chord at a time at either end of the route."""

from tilewalk.ricochet.at_least_once.frames import (
    DONE_TILE,
    Stack,
    StackFrame,
    WeightScratch,
    ends_at,
    frame_at,
    list_at,
    store_frame,
    store_list,
    strike_out,
)
from tilewalk.ricochet.geometry import Interval, intersection, is_empty
from tilewalk.ricochet.moves import Moves, end_interval, image, start_interval
from tilewalk.runtime.kernels import kernel, unsigned

# With denominators up to this, no product in `image` passes 63 bits in any space that we search.
MAX_DENOMINATOR = 1 << 16
EXHAUSTED, PAUSED, FOUND = range(3)
NONE = -1


@kernel
def search(moves: Moves, stack: Stack, scratch: WeightScratch, quota: int) -> int:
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
