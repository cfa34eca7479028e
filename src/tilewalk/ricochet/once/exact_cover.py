"""Which moves leave a remainder that might still be covered?

The moves of a route tile the room exactly. So we list the live moves, drop those that can be in no
route, and try a small exact-cover search on the rest. The answer "no" is a proof; when the search
runs out of fuel, the answer is "perhaps".
"""

from typing import NamedTuple

from tilewalk.kernels import Array, kernel, lowest_bit, unsigned
from tilewalk.ricochet.once.live import (
    BITS,
    NONE,
    Cover,
    Scratch,
    enters,
    fewest_chords,
    keep_connected,
    mask_of,
    place,
    starts_within,
)

# A frame: where its list lies, the tile that it must cover, and the next index to try for that.
START, STOP, TILE, NEXT, FRAME = range(5)


class Question(NamedTuple):
    todo: Array
    node: int
    span: tuple[int, int]  # of the boar's position
    most_chords: int
    fuel: int
    share: int  # try only one live move in `shares`, from this one,
    shares: int  # so that threads can split one question


@kernel
def viable_moves(cover: Cover, scratch: Scratch, question: Question) -> int:
    """List the moves that the boar might make next. Return how many there are."""
    live, stop = scratch.live, 0
    for move in range(len(cover.sizes)):
        outside = 0
        for word in range(cover.words):
            outside |= mask_of(cover, move, word) & ~question.todo[word]
        live[unsigned(stop)] = move
        stop += outside == 0
    stop = keep_connected(cover, scratch, question.node, 0, stop)
    chords = fewest_chords(cover, scratch, question.todo, 0, stop)
    if chords == NONE or chords > question.most_chords:
        return 0
    found = 0
    for index in range(question.share, stop, question.shares):
        move = live[index]
        if cover.sources[move] == question.node and starts_within(cover, move, question.span):
            needed = chords + 1
            if cover.sizes[move]:
                needed = _try(cover, scratch, question, stop, place(cover, live, move, 0, stop))
            if needed != NONE and needed <= question.most_chords:
                scratch.viable[2 * found], scratch.viable[2 * found + 1] = move, needed
                found += 1
    return found


@kernel
def _try(cover: Cover, scratch: Scratch, question: Question, start: int, stop: int) -> int:
    """Search a list depth first. Return NONE if it holds no route, or a bound on the chords."""
    live, frames, top, bound = scratch.live, scratch.frames, -FRAME, 0
    for _ in range(question.fuel):
        stop = keep_connected(cover, scratch, question.node, start, stop)
        chords = fewest_chords(cover, scratch, question.todo, start, stop)
        bound = bound or chords
        if chords != NONE and chords <= question.most_chords:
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
        stop = place(cover, live, move, frames[top + START], start)
    return bound


@kernel
def _next_choice(cover: Cover, scratch: Scratch, frame: int) -> int:
    frames = scratch.frames
    for index in range(frames[frame + NEXT], frames[frame + STOP]):
        if enters(cover, scratch.live[unsigned(index)], frames[frame + TILE]):
            frames[frame + NEXT] = index + 1
            return int(scratch.live[index])
    return NONE


@kernel
def _tile_to_cover(cover: Cover, scratch: Scratch, start: int, stop: int) -> int:
    """The tile with the fewest moves among those where there is a choice to make, or NONE."""
    tile = _forced_tile(cover, scratch, start, stop)
    return tile if tile != NONE else _scarcest_tile(cover, scratch, start, stop)


@kernel
def _forced_tile(cover: Cover, scratch: Scratch, start: int, stop: int) -> int:
    """A tile with only one move, which still has rivals on other tiles."""
    live, contested = scratch.live, scratch.contested
    for word in range(cover.words):
        once = twice = 0
        for index in range(start, stop):
            mask = mask_of(cover, live[unsigned(index)], word)
            once, twice = once | mask, twice | once & mask
        contested[word] = twice
    for index in range(start, stop):
        sole, rivals = NONE, 0
        for word in range(cover.words):
            mask = mask_of(cover, live[unsigned(index)], word)
            rivals |= mask & contested[word]
            if mask & ~contested[word]:
                sole = word * BITS + lowest_bit(mask & ~contested[word])
        if sole != NONE and rivals:
            return sole
    return NONE


@kernel
def _scarcest_tile(cover: Cover, scratch: Scratch, start: int, stop: int) -> int:
    """The tile with the fewest moves, but more than one."""
    live, counts = scratch.live, scratch.counts
    for tile in range(len(counts)):
        counts[tile] = 0
    for index in range(start, stop):
        for word in range(cover.words):
            mask = mask_of(cover, live[unsigned(index)], word)
            while mask:
                counts[unsigned(word * BITS + lowest_bit(mask))] += 1
                mask &= mask - 1
    scarcest = NONE
    for tile in range(len(counts)):
        if counts[tile] > 1 and (scarcest == NONE or counts[tile] < counts[scarcest]):
            scarcest = tile
    return scarcest
