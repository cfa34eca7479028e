"""Visiting each tile once: which moves leave a remainder that might still be covered?

The moves of a route tile the room exactly. So we list the *live* moves, drop those that can be in
no route, and try a small exact-cover search on the rest. The answer "no" is a proof; when the
search runs out of fuel, the answer is "perhaps".

A set of tiles is `words` integers of BITS bits each.
"""

from typing import NamedTuple

from tilewalk.kernels import Array, count_bits, divided, kernel, lowest_bit, unsigned

BITS = 64
SHARE = 1 << 20  # a whole chord
NONE = -1


class Cover(NamedTuple):
    """By move, in order of falling size; `roomy` is by tile."""

    words: int
    exit: int
    masks: Array
    sizes: Array
    sources: Array
    targets: Array
    first_tiles: Array  # where the boar is before the move,
    last_tiles: Array  # and after it
    spans: Array  # four a move: of its start points, and of its end points
    roomy: Array  # whether a chord can start and end in the tile


class Scratch(NamedTuple):
    live: Array  # a stack of lists of moves
    frames: Array  # for each list on it: its start, its stop, a tile, and the next move to try
    reached: Array  # by node
    leads_out: Array
    contested: Array  # a set of tiles
    counts: Array  # by tile
    viable: Array  # the answer: pairs of a move, and the fewest chords that it takes in all


class Question(NamedTuple):
    todo: Array
    node: int
    first: int  # the span of the boar's position
    last: int
    most_chords: int
    fuel: int


@kernel
def viable_moves(cover: Cover, scratch: Scratch, question: Question) -> int:
    """List the moves that the boar might make next. Return how many there are."""
    live, stop = scratch.live, 0
    for move in range(len(cover.sizes)):
        outside = 0
        for word in range(cover.words):
            outside |= cover.masks[unsigned(move * cover.words + word)] & ~question.todo[word]
        live[unsigned(stop)] = move
        stop += outside == 0
    stop = _keep_connected(cover, scratch, question.node, 0, stop)
    chords = _fewest_chords(cover, scratch, question.todo, 0, stop)
    if chords == NONE or chords > question.most_chords:
        return 0
    found = 0
    for index in range(stop):
        move = live[index]
        starts_here = _overlap(cover.spans, 4 * move, question.first, question.last)
        if cover.sources[move] == question.node and starts_here:
            needed = chords + 1
            if cover.sizes[move]:
                needed = _try(cover, scratch, question, stop, _place(cover, live, move, 0, stop))
            if needed != NONE and needed <= question.most_chords:
                scratch.viable[2 * found], scratch.viable[2 * found + 1] = move, needed
                found += 1
    return found


@kernel
def _try(cover: Cover, scratch: Scratch, question: Question, start: int, stop: int) -> int:
    """Search a list depth first. Return NONE if it holds no route, or a bound on the chords."""
    live, frames, top, bound = scratch.live, scratch.frames, 0, 0
    for _ in range(question.fuel):
        stop = _keep_connected(cover, scratch, question.node, start, stop)
        chords = _fewest_chords(cover, scratch, question.todo, start, stop)
        bound = bound or chords
        if chords != NONE and chords <= question.most_chords:
            tile = _hardest_tile(cover, scratch, start, stop)
            if tile == NONE:
                break
            frames[top], frames[top + 1], frames[top + 2], frames[top + 3] = (
                start,
                stop,
                tile,
                start,
            )
            top += 4
        move = NONE
        while move == NONE:
            if top == 0:
                return NONE
            move = _next_choice(cover, scratch, top - 4)
            top -= 4 * (move == NONE)
        start, stop = frames[top - 3], _place(cover, live, move, frames[top - 4], frames[top - 3])
    return bound


@kernel
def _next_choice(cover: Cover, scratch: Scratch, frame: int) -> int:
    frames = scratch.frames
    for index in range(frames[frame + 3], frames[frame + 1]):
        if _enters(cover, scratch.live[unsigned(index)], frames[frame + 2]):
            frames[frame + 3] = index + 1
            return int(scratch.live[index])
    return NONE


@kernel
def _enters(cover: Cover, move: int, tile: int) -> bool:
    word, bit = divided(tile, BITS)
    return bool(cover.masks[unsigned(move * cover.words + word)] >> bit & 1)


@kernel
def _overlap(spans: Array, at: int, first: int, last: int) -> bool:
    return bool(spans[unsigned(at)] <= last and first <= spans[unsigned(at + 1)])


@kernel
def _place(cover: Cover, live: Array, placed: int, start: int, stop: int) -> int:
    """List, after `stop`, the moves that can be in one route with `placed`. Return the new stop."""
    end = stop
    for index in range(start, stop):
        move, shared = live[unsigned(index)], 0
        for word in range(cover.words):
            mine = cover.masks[unsigned(move * cover.words + word)]
            shared |= mine & cover.masks[unsigned(placed * cover.words + word)]
        live[unsigned(end)] = move
        end += (shared == 0) | (move == placed)
    kept, tile = stop, cover.first_tiles[placed]
    for index in range(stop, end):
        move = live[unsigned(kept)] = live[unsigned(index)]
        own = cover.first_tiles[unsigned(move)]
        touches = (own == tile) | _enters(cover, placed, own) | _enters(cover, move, tile)
        kept += (
            not touches or move == placed or cover.sizes[move] == 0 or _agree(cover, placed, move)
        )
    return kept


@kernel
def _agree(cover: Cover, a: int, b: int) -> bool:
    """The boar leaves each tile once, and only a tile in which a move has ended."""
    if cover.first_tiles[unsigned(a)] == cover.first_tiles[unsigned(b)]:
        return False
    return _may_follow(cover, a, b) and _may_follow(cover, b, a)


@kernel
def _may_follow(cover: Cover, earlier: int, later: int) -> bool:
    """If one leaves a tile that the other enters, they meet there or a short chord joins them."""
    tile = cover.first_tiles[unsigned(later)]
    if not _enters(cover, earlier, tile):
        return True
    if cover.last_tiles[earlier] != tile:
        return False
    first, last = cover.spans[4 * later], cover.spans[4 * later + 1]
    meet = cover.targets[earlier] == cover.sources[later]
    return bool(cover.roomy[tile] or (meet and _overlap(cover.spans, 4 * earlier + 2, first, last)))


@kernel
def _keep_connected(cover: Cover, scratch: Scratch, node: int, start: int, stop: int) -> int:
    """Every move of a route lies on a chain of live moves from the boar to the exit."""
    live, reached, leads_out = scratch.live, scratch.reached, scratch.leads_out
    for each in range(len(reached)):
        reached[each], leads_out[each] = each == node, each == cover.exit
    # Most moves are settled at the first sight, so only the others are looked at again.
    unsettled, first, last, changed = stop, start, stop, True
    while changed:
        unsettled, changed = stop, False
        for index in range(first, last):
            move = live[unsigned(unsettled)] = live[unsigned(index)]
            source, target = cover.sources[unsigned(move)], cover.targets[unsigned(move)]
            is_reached, is_useful = reached[unsigned(source)], leads_out[unsigned(target)]
            if is_reached > reached[unsigned(target)] or is_useful > leads_out[unsigned(source)]:
                reached[unsigned(target)] |= is_reached
                leads_out[unsigned(source)] |= is_useful
                changed = True
            unsettled += 1 - (is_reached & is_useful)
        first, last = stop, unsettled
    if unsettled == stop:
        return stop
    kept = start
    for index in range(start, stop):
        move = live[unsigned(kept)] = live[unsigned(index)]
        source, target = cover.sources[unsigned(move)], cover.targets[unsigned(move)]
        kept += reached[unsigned(source)] & leads_out[unsigned(target)]
    return kept


@kernel
def _fewest_chords(cover: Cover, scratch: Scratch, todo: Array, start: int, stop: int) -> int:
    """Each tile costs at least its share of the largest move that enters it; NONE if none does."""
    shares = 0
    for word in range(cover.words):
        left, index = todo[word], start
        while left:
            if index == stop:
                return NONE
            move = scratch.live[unsigned(index)]
            fresh = left & cover.masks[unsigned(move * cover.words + word)]
            if fresh:
                shares += SHARE * count_bits(fresh) // cover.sizes[move]
                left ^= fresh
            index += 1
    return (shares + SHARE - 1) // SHARE


@kernel
def _hardest_tile(cover: Cover, scratch: Scratch, start: int, stop: int) -> int:
    """The tile with the fewest moves among those where there is a choice to make, or NONE.

    A tile with one move counts if that move still has rivals on other tiles.
    """
    live, counts, contested = scratch.live, scratch.counts, scratch.contested
    for word in range(cover.words):
        once = twice = 0
        for index in range(start, stop):
            mask = cover.masks[unsigned(live[unsigned(index)] * cover.words + word)]
            once, twice = once | mask, twice | once & mask
        contested[word] = twice
    for index in range(start, stop):
        sole, rivals = NONE, 0
        for word in range(cover.words):
            mask = cover.masks[unsigned(live[unsigned(index)] * cover.words + word)]
            rivals |= mask & contested[word]
            if mask & ~contested[word]:
                sole = word * BITS + lowest_bit(mask & ~contested[word])
        if sole != NONE and rivals:
            return sole

    for tile in range(len(counts)):
        counts[tile] = 0
    for index in range(start, stop):
        for word in range(cover.words):
            mask = cover.masks[unsigned(live[unsigned(index)] * cover.words + word)]
            while mask:
                counts[unsigned(word * BITS + lowest_bit(mask))] += 1
                mask &= mask - 1
    hardest = NONE
    for tile in range(len(counts)):
        if counts[tile] > 1 and (hardest == NONE or counts[tile] < counts[hardest]):
            hardest = tile
    return hardest
