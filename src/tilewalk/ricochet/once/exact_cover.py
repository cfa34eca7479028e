"""Which moves leave a remainder that might still be covered?

The moves of a route tile the room exactly. So we list the *candidates*, the moves that may still be
in the route, drop those that cannot, and try a small exact-cover search on the rest. The answer
"no" is a proof; when the search runs out of fuel, the answer is "perhaps".

A list is `candidates[start:stop]`. A set of tiles is `words` integers of BITS bits each.
"""

from typing import NamedTuple

from tilewalk.runtime import kernels
from tilewalk.runtime.kernels import Int8s, Int16s, Int32s, Int64s, kernel, unsigned

BITS = 64
SHARE = 1 << 20  # a whole chord
NONE = -1
# A frame: where its list lies, the tile that it must cover, and the next index to try for that.
START, STOP, TILE, NEXT, FRAME = range(5)


class Cover(NamedTuple):
    """By move, in order of falling size; `can_stay` is by tile."""

    words: int
    exit: int
    masks: Int64s
    sizes: Int16s
    sources: Int16s
    targets: Int16s
    first_tiles: Int16s  # where the boar is before the move,
    last_tiles: Int16s  # and after it
    start_spans: Int32s  # two numbers a move
    end_spans: Int32s
    can_stay: Int64s  # whether a chord can start and end in the tile


class CoverScratch(NamedTuple):
    candidates: Int32s  # a stack of lists of moves
    frames: Int64s  # one for each list on it
    reached: Int8s  # by node
    leads_out: Int8s
    contested: Int64s  # a set of tiles
    counts: Int64s  # by tile
    viable: Int64s  # the answer: pairs of a move, and the fewest chords that it takes in all


@kernel
def mask_of(cover: Cover, move: int, word: int) -> int:
    """One word of the tiles that a move enters."""
    return int(cover.masks[unsigned(move * cover.words + word)])


@kernel
def starts_within(cover: Cover, move: int, span: tuple[int, int]) -> bool:
    first, last = cover.start_spans[unsigned(2 * move)], cover.start_spans[unsigned(2 * move + 1)]
    return bool(first <= span[1] and span[0] <= last)


@kernel
def enters(cover: Cover, move: int, tile: int) -> bool:
    word, bit = kernels.divided(tile, BITS)
    return bool(mask_of(cover, move, word) >> bit & 1)


@kernel
def place(cover: Cover, candidates: Int32s, placed: int, start: int, stop: int) -> int:
    """List, after `stop`, the moves that can be in one route with `placed`. Return the new stop."""
    end = stop
    for index in range(start, stop):
        move, shared = candidates[unsigned(index)], 0
        for word in range(cover.words):
            shared |= mask_of(cover, move, word) & mask_of(cover, placed, word)
        candidates[unsigned(end)] = move
        end += (shared == 0) | (move == placed)
    kept, tile = stop, cover.first_tiles[placed]
    for index in range(stop, end):
        move = candidates[unsigned(kept)] = candidates[unsigned(index)]
        own = cover.first_tiles[unsigned(move)]
        touches = (own == tile) | enters(cover, placed, own) | enters(cover, move, tile)
        is_free = not touches or move == placed or cover.sizes[move] == 0
        kept += is_free or _agree(cover, placed, move)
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
    if not enters(cover, earlier, tile):
        return True
    if cover.last_tiles[earlier] != tile:
        return False
    ends = cover.end_spans[2 * earlier], cover.end_spans[2 * earlier + 1]
    meet = cover.targets[earlier] == cover.sources[later]
    return bool(cover.can_stay[tile] or (meet and starts_within(cover, later, ends)))


@kernel
def keep_connected(cover: Cover, scratch: CoverScratch, node: int, start: int, stop: int) -> int:
    """Every move of a route lies on a chain of candidates from the boar to the exit."""
    candidates, reached, leads_out = scratch.candidates, scratch.reached, scratch.leads_out
    for each in range(len(reached)):
        reached[each], leads_out[each] = each == node, each == cover.exit
    # Most moves are settled at the first sight, so only the others are looked at again.
    unsettled, first, last, changed = stop, start, stop, True
    while changed:
        unsettled, changed = stop, False
        for index in range(first, last):
            move = candidates[unsigned(unsettled)] = candidates[unsigned(index)]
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
        move = candidates[unsigned(kept)] = candidates[unsigned(index)]
        source, target = cover.sources[unsigned(move)], cover.targets[unsigned(move)]
        kept += reached[unsigned(source)] & leads_out[unsigned(target)]
    return kept


@kernel
def fewest_chords(cover: Cover, scratch: CoverScratch, todo: Int64s, start: int, stop: int) -> int:
    """Each tile costs at least its share of the largest move that enters it; NONE if none does."""
    shares = 0
    for word in range(cover.words):
        left, index = todo[word], start
        while left:
            if index == stop:
                return NONE
            move = scratch.candidates[unsigned(index)]
            fresh = left & mask_of(cover, move, word)
            if fresh:
                shares += SHARE * kernels.count_bits(fresh) // cover.sizes[move]
                left ^= fresh
            index += 1
    return (shares + SHARE - 1) // SHARE


class CoverQuery(NamedTuple):
    todo: Int64s
    node: int
    span: tuple[int, int]  # of the boar's position
    most_chords: int
    fuel: int
    share: int  # try only one candidate in `shares`, from this one,
    shares: int  # so that threads can split one query


@kernel
def viable_moves(cover: Cover, scratch: CoverScratch, query: CoverQuery) -> int:
    """List the moves that the boar might make next. Return how many there are."""
    candidates, stop = scratch.candidates, 0
    for move in range(len(cover.sizes)):
        outside = 0
        for word in range(cover.words):
            outside |= mask_of(cover, move, word) & ~query.todo[word]
        candidates[unsigned(stop)] = move
        stop += outside == 0
    stop = keep_connected(cover, scratch, query.node, 0, stop)
    chords = fewest_chords(cover, scratch, query.todo, 0, stop)
    if chords == NONE or chords > query.most_chords:
        return 0
    found = 0
    for index in range(query.share, stop, query.shares):
        move = candidates[index]
        if cover.sources[move] == query.node and starts_within(cover, move, query.span):
            needed = chords + 1
            if cover.sizes[move]:
                needed = _try(cover, scratch, query, stop, place(cover, candidates, move, 0, stop))
            if needed != NONE and needed <= query.most_chords:
                scratch.viable[2 * found], scratch.viable[2 * found + 1] = move, needed
                found += 1
    return found


@kernel
def _try(cover: Cover, scratch: CoverScratch, query: CoverQuery, start: int, stop: int) -> int:
    """Search a list depth first. Return NONE if it holds no route, or a bound on the chords."""
    candidates, frames, top, bound = scratch.candidates, scratch.frames, -FRAME, 0
    for _ in range(query.fuel):
        stop = keep_connected(cover, scratch, query.node, start, stop)
        chords = fewest_chords(cover, scratch, query.todo, start, stop)
        bound = bound or chords
        if chords != NONE and chords <= query.most_chords:
            tile = _tile_to_cover(cover, scratch, start, stop)
            if tile == NONE:
                break
            top += FRAME
            frames[top + START], frames[top + STOP] = start, stop
            frames[top + TILE], frames[top + NEXT] = tile, start
        move = NONE
        while move == NONE:
            if top < 0:
                return NONE
            move = _next_choice(cover, scratch, top)
            top -= FRAME * (move == NONE)
        start = frames[top + STOP]
        stop = place(cover, candidates, move, frames[top + START], start)
    return bound


@kernel
def _next_choice(cover: Cover, scratch: CoverScratch, frame: int) -> int:
    frames = scratch.frames
    for index in range(frames[frame + NEXT], frames[frame + STOP]):
        if enters(cover, scratch.candidates[unsigned(index)], frames[frame + TILE]):
            frames[frame + NEXT] = index + 1
            return int(scratch.candidates[index])
    return NONE


@kernel
def _tile_to_cover(cover: Cover, scratch: CoverScratch, start: int, stop: int) -> int:
    """The tile with the fewest moves among those where there is a choice to make, or NONE."""
    tile = _forced_tile(cover, scratch, start, stop)
    return tile if tile != NONE else _scarcest_tile(cover, scratch, start, stop)


@kernel
def _forced_tile(cover: Cover, scratch: CoverScratch, start: int, stop: int) -> int:
    """A tile with only one move, which still has rivals on other tiles."""
    candidates, contested = scratch.candidates, scratch.contested
    for word in range(cover.words):
        once = twice = 0
        for index in range(start, stop):
            mask = mask_of(cover, candidates[unsigned(index)], word)
            once, twice = once | mask, twice | once & mask
        contested[word] = twice
    for index in range(start, stop):
        sole, rivals = NONE, 0
        for word in range(cover.words):
            mask = mask_of(cover, candidates[unsigned(index)], word)
            rivals |= mask & contested[word]
            if mask & ~contested[word]:
                sole = word * BITS + kernels.lowest_bit(mask & ~contested[word])
        if sole != NONE and rivals:
            return sole
    return NONE


@kernel
def _scarcest_tile(cover: Cover, scratch: CoverScratch, start: int, stop: int) -> int:
    """The tile with the fewest moves, but more than one."""
    candidates, counts = scratch.candidates, scratch.counts
    for tile in range(len(counts)):
        counts[tile] = 0
    for index in range(start, stop):
        for word in range(cover.words):
            mask = mask_of(cover, candidates[unsigned(index)], word)
            while mask:
                counts[unsigned(word * BITS + kernels.lowest_bit(mask))] += 1
                mask &= mask - 1
    scarcest = NONE
    for tile in range(len(counts)):
        if counts[tile] > 1 and (scarcest == NONE or counts[tile] < counts[scarcest]):
            scarcest = tile
    return scarcest
