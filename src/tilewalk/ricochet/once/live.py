"""Lists of *live* moves: those that may still be in the route. A list is `live[start:stop]`.

A set of tiles is `words` integers of BITS bits each.
"""

from typing import NamedTuple

from tilewalk.kernels import Array, count_bits, divided, kernel, unsigned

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
    start_spans: Array  # two numbers a move
    end_spans: Array
    roomy: Array  # whether a chord can start and end in the tile


class Scratch(NamedTuple):
    live: Array  # a stack of lists of moves
    frames: Array  # one for each list on it
    reached: Array  # by node
    leads_out: Array
    contested: Array  # a set of tiles
    counts: Array  # by tile
    viable: Array  # the answer: pairs of a move, and the fewest chords that it takes in all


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
    word, bit = divided(tile, BITS)
    return bool(mask_of(cover, move, word) >> bit & 1)


@kernel
def place(cover: Cover, live: Array, placed: int, start: int, stop: int) -> int:
    """List, after `stop`, the moves that can be in one route with `placed`. Return the new stop."""
    end = stop
    for index in range(start, stop):
        move, shared = live[unsigned(index)], 0
        for word in range(cover.words):
            shared |= mask_of(cover, move, word) & mask_of(cover, placed, word)
        live[unsigned(end)] = move
        end += (shared == 0) | (move == placed)
    kept, tile = stop, cover.first_tiles[placed]
    for index in range(stop, end):
        move = live[unsigned(kept)] = live[unsigned(index)]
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
    return bool(cover.roomy[tile] or (meet and starts_within(cover, later, ends)))


@kernel
def keep_connected(cover: Cover, scratch: Scratch, node: int, start: int, stop: int) -> int:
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
def fewest_chords(cover: Cover, scratch: Scratch, todo: Array, start: int, stop: int) -> int:
    """Each tile costs at least its share of the largest move that enters it; NONE if none does."""
    shares = 0
    for word in range(cover.words):
        left, index = todo[word], start
        while left:
            if index == stop:
                return NONE
            move = scratch.live[unsigned(index)]
            fresh = left & mask_of(cover, move, word)
            if fresh:
                shares += SHARE * count_bits(fresh) // cover.sizes[move]
                left ^= fresh
            index += 1
    return (shares + SHARE - 1) // SHARE
