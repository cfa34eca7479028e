"""Stage 1: follow the signatures of walks over one tile.

A signature says how the unswept part of a walk will go (after Clisby and Jensen, 2012). It is a
set of links between slots of the frontier, tagged with the sides of the strip touched so far:

    (a, b)        the walk has entered both tiles, and will join them
    (a, a)        the walk enters and leaves this tile by swept tiles
    (a, free)     the walk will go on from this tile to one of its ends
    (free, free)  the walk has not begun

New strands are only ever spliced into a link, so the result is one path and never a loop; and as
the links are known, the tiles that they need have a cheap and tight lower bound (see `costs`).
A signature's note is its number. An arc is `target's number << 2 | move`.
"""

from typing import NamedTuple

from tilewalk.kernels import Array, kernel, unsigned
from tilewalk.paths.sweep.costs import NO_LINKS, joined, tiles_to_touch
from tilewalk.paths.sweep.sets import (
    BATCH,
    BATCHES_PER_CALL,
    CANDIDATES,
    END,
    FIRST_RECORD,
    HEADER,
    MEMBERS,
    NOTE,
    RECORDS,
    Batch,
    Hashing,
    Sets,
    candidate_type,
    copy_run,
    counts_at,
    find_or_add,
    has_room,
    look_ahead,
    size_of,
    submit,
    tag_of,
)

# The walk avoids the tile, passes through it, or has there the last or first end to be swept.
SKIP, PASS, LAST_END, FIRST_END = range(4)
NONE = -1
RECORD, SOURCE, ARCS, FINISHED = range(4)
CANDIDATE = candidate_type("past", "need", "move")


class Crossing(NamedTuple):
    """The sweep of one tile. Slots are those of the frontier after it."""

    budget: int
    shift: int
    free: int
    own_sides: int
    targets: int  # LEFT and RIGHT, and BOTTOM if this tile is above that
    ruled_sides: int  # of these sides, a walk must by now have touched
    overdue_sides: int  # exactly these
    may_wait: bool  # whether a walk may begin after this tile
    ahead: Array  # the slots of the tile's unswept neighbours
    renamed: Array  # by slot before the tile
    costs: Array  # by link
    hashing: Hashing


class Arcs(NamedTuple):
    """The arcs over one tile, in the order of their sources, and what is known of the targets."""

    degrees: Array
    arcs: Array
    past: Array  # the fewest tiles with which each target is reached
    need: Array  # a lower bound on the tiles that it needs


class Work(NamedTuple):
    batch: Batch
    links: Array  # of the signature in hand, but for the one on the swept tile
    before: Array  # the cost of the links before each
    taken: Array  # for each slot, the last signature to have entered it
    progress: Array  # by RECORD, SOURCE, ARCS and FINISHED


class Source(NamedTuple):
    """The signature in hand."""

    number: int
    size: int
    touched: int
    past: int


class Change(NamedTuple):
    """To the links in hand: the index of one that is spent, and two new ones. Each may be NONE."""

    spent: int
    one: int
    two: int


NO_CHANGE = Change(NONE, NONE, NONE)


@kernel
def make_arc(target: int, move: int) -> int:
    return target << 2 | move


@kernel
def target_of(arc: int) -> int:
    return arc >> 2


@kernel
def move_of(arc: int) -> int:
    return arc & 3


@kernel
def cross_tile(tile: Crossing, old: Sets, past: Array, new: Sets, out: Arcs, work: Work) -> None:
    """Carry on for a while, or until an array might not hold another batch."""
    progress, filled = work.progress, work.batch.filled
    for _ in range(BATCHES_PER_CALL):
        arcs_fit = progress[ARCS] + len(work.batch.candidates) <= len(out.arcs)
        if progress[RECORD] == old.totals[END] or not (arcs_fit and has_room(new, work.batch, 0)):
            return
        filled[CANDIDATES] = filled[MEMBERS] = 0
        while filled[CANDIDATES] < BATCH and progress[RECORD] < old.totals[END]:
            before = filled[CANDIDATES]
            _expand(tile, old, past, work)
            out.degrees[unsigned(progress[SOURCE])] = filled[CANDIDATES] - before
            progress[SOURCE] += 1
        _record_arcs(new, out, work)


@kernel
def _expand(tile: Crossing, old: Sets, past: Array, work: Work) -> None:
    """Offer every way in which the next signature can go over the tile."""
    record, number, free = work.progress[RECORD], work.progress[SOURCE], tile.free
    head = old.words[unsigned(record)]
    work.progress[RECORD] = 2 * counts_at(record, size_of(head))
    size, cost, ends_left, own_link, partner = 0, NO_LINKS, 0, NONE, NONE
    for index in range(size_of(head)):
        link = old.words[unsigned(record + HEADER + index)]
        near, far = tile.renamed[unsigned(link >> tile.shift)], tile.renamed[unsigned(link & free)]
        work.taken[unsigned(near)] = work.taken[unsigned(far)] = number
        ends_left += (near == free) + (far == free)
        if link <= free:  # on slot 0, the tile itself
            own_link, partner = link, far
        else:
            link = near << tile.shift | far
            work.links[unsigned(size)], work.before[unsigned(size)] = link, cost
            size, cost = size + 1, joined(cost, tile.costs[unsigned(link)])

    source = Source(number, size, tag_of(head), past[unsigned(number)])
    end = FIRST_END if ends_left == 2 else LAST_END
    if own_link == 0:
        _offer(tile, work, source, cost, PASS, NO_CHANGE)
    elif own_link != NONE:
        _go_on(tile, work, source, partner, cost, end)
    elif size:
        if tile.may_wait or work.links[0] >> tile.shift != free:
            _offer(tile, work, source, cost, SKIP, NO_CHANGE)
        after = NO_LINKS
        for index in range(size - 1, -1, -1):
            _splice(tile, work, source, index, joined(work.before[unsigned(index)], after), end)
            after = joined(after, tile.costs[unsigned(work.links[unsigned(index)])])


@kernel
def _go_on(tile: Crossing, work: Work, source: Source, partner: int, others: int, end: int) -> None:
    """The walk has entered the tile, and is bound for `partner`."""
    for slot in tile.ahead:
        link = _link(tile, work, source, partner, slot)
        if link != NONE:
            cost = joined(others, tile.costs[unsigned(link)])
            _offer(tile, work, source, cost, PASS, Change(NONE, link, NONE))
    if partner == tile.free:
        _offer(tile, work, source, others, end, NO_CHANGE)


@kernel
def _splice(tile: Crossing, work: Work, source: Source, index: int, others: int, end: int) -> None:
    """The walk has not entered the tile, and link number `index` takes it in."""
    free = tile.free
    near, far = work.links[unsigned(index)] >> tile.shift, work.links[unsigned(index)] & free
    if near == far and near != free:
        return
    for slot in tile.ahead:
        one = _link(tile, work, source, near, slot)
        if one == NONE:
            continue
        cost = joined(others, tile.costs[unsigned(one)])
        if far == free:
            _offer(tile, work, source, cost, end, Change(index, one, NONE))
        for second in tile.ahead:
            # The halves of a walk that has not begun are alike, so take them in one order only.
            if second > slot or (second < slot and near != free):
                other = _link(tile, work, source, far, second)
                if other != NONE:
                    both = joined(cost, tile.costs[unsigned(other)])
                    _offer(tile, work, source, both, PASS, Change(index, one, other))


@kernel
def _link(tile: Crossing, work: Work, source: Source, goal: int, slot: int) -> int:
    """The link that is left when the strand bound for `goal` steps on to `slot`, if it may."""
    if slot != goal and work.taken[unsigned(slot)] == source.number:
        return NONE
    return min(goal, slot) << tile.shift | max(goal, slot)


@kernel
def _offer(
    tile: Crossing, work: Work, source: Source, cost: int, move: int, change: Change
) -> None:
    """Submit the changed links, if their `cost` is within the budget."""
    past = source.past + (move != SKIP)
    touched = source.touched | tile.own_sides * (move != SKIP)
    need = tiles_to_touch(cost, tile.targets & ~touched)
    if past + need > tile.budget or touched & tile.ruled_sides != tile.overdue_sides:
        return
    batch, start = work.batch, work.batch.filled[MEMBERS]
    copy_run(batch.members, start, work.links, 0, source.size)
    stop = start + source.size
    spent, one, two = change
    if spent != NONE:
        stop -= 1
        batch.members[unsigned(start + spent)] = work.links[unsigned(source.size - 1)]
    batch.members[unsigned(stop)], batch.members[unsigned(stop + 1)] = one, two
    stop += (one != NONE) + (two != NONE)
    candidate = batch.candidates[unsigned(batch.filled[CANDIDATES])]
    candidate.past, candidate.need, candidate.move = past, need, move
    submit(batch, tile.hashing, stop, touched, _mirrored(touched))


@kernel
def _mirrored(sides: int) -> int:
    return sides >> 1 | (sides & 1) << 1


@kernel
def _record_arcs(new: Sets, out: Arcs, work: Work) -> None:
    count, first_arc = work.batch.filled[CANDIDATES], work.progress[ARCS]
    for index in range(count):
        look_ahead(new, work.batch, index)
        candidate = work.batch.candidates[unsigned(index)]
        record, is_new = find_or_add(new, work.batch, index)
        if is_new:
            target = new.words[unsigned(record + NOTE)] = new.totals[RECORDS] - 1
            out.past[unsigned(target)], out.need[unsigned(target)] = candidate.past, candidate.need
            if size_of(candidate.head) == 0:
                work.progress[FINISHED] = target
        else:
            target = new.words[unsigned(record + NOTE)]
            out.past[unsigned(target)] = min(out.past[unsigned(target)], candidate.past)
        out.arcs[unsigned(first_arc + index)] = make_arc(target, candidate.move)
    work.progress[ARCS] += count


@kernel
def find_images(
    signatures: Sets, mirror: Array, hashing: Hashing, batch: Batch, images: Array
) -> None:
    """Number each signature's mirror image. The costs are symmetric, so every image is there."""
    record = FIRST_RECORD
    for number in range(len(images)):
        head = signatures.words[record]
        for index in range(size_of(head)):
            batch.members[index] = mirror[signatures.words[record + HEADER + index]]
        batch.filled[CANDIDATES] = batch.filled[MEMBERS] = 0
        submit(batch, hashing, size_of(head), _mirrored(tag_of(head)), 0)
        image, is_new = find_or_add(signatures, batch, 0)
        assert not is_new
        images[number] = signatures.words[image + NOTE]
        record = 2 * counts_at(record, size_of(head))
