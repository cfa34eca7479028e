"""Stage 3: count sets of tiles, not walks, by the subset construction.

Going back up the strip, each tile is empty, covered, or the start. A state is the set of
signatures that the choices so far allow, tagged with whether the start has come. A footprint makes
one sequence of choices, so it follows exactly one chain of states, however many walks cover it.

A state's note is `fewest | most << 8`, and it has a count for each number of tiles in that range.
The more tiles a footprint has used, the fewer signatures can still finish within the budget; they
are numbered so that dropping the others is one comparison.
"""

from typing import NamedTuple

import numpy as np

from tilewalk.kernels import BLOCK, Array, kernel, unsigned
from tilewalk.paths.sweep.pruning import Survivors, Turned
from tilewalk.paths.sweep.sets import (
    BATCH,
    BATCHES_PER_CALL,
    CANDIDATES,
    END,
    HEADER,
    MEMBERS,
    NOTE,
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
from tilewalk.paths.sweep.signatures import FIRST_END, LAST_END, PASS, SKIP, make_arc
from tilewalk.paths.sweep.tally import Modulus, add_counts

RECORD, TICK = range(2)
# A candidate adds `times` the counts from `source + first` to `source + last`.
CANDIDATE = candidate_type("note", "source", "first", "last", "times")
ZEROS = np.zeros(256, np.int64)


class Crossing(NamedTuple):
    """The sweep back over one tile."""

    budget: int
    start_weight: int
    turned: Turned
    targets: Survivors
    hashing: Hashing  # a target's rank is its need: the tiles that we have swept
    modulus: Modulus


class Work(NamedTuple):
    batch: Batch
    reached: Array  # the targets of the state in hand, with repeats
    stamps: Array  # for each target, the last TICK at which it was reached
    progress: Array  # by RECORD and TICK


class Source(NamedTuple):
    """The state in hand. Its count for t tiles is at `counts + t`."""

    members: int
    size: int
    counts: int
    fewest: int
    most: int


class Choice(NamedTuple):
    """What a footprint does with the tile."""

    added: int  # 1 if it covers it
    started: int  # the successor's tag
    times: int  # that each footprint then counts


@kernel
def count_range(note: int) -> tuple[int, int]:
    return note & 255, note >> 8


@kernel
def cross_tile(tile: Crossing, old: Sets, new: Sets, work: Work) -> None:
    """Carry on for a while, or until `new` might not hold another batch."""
    progress, filled = work.progress, work.batch.filled
    for _ in range(BATCHES_PER_CALL):
        if progress[RECORD] == old.totals[END] or not has_room(new, work.batch, tile.budget + 1):
            return
        filled[CANDIDATES], filled[MEMBERS], record = 0, 0, progress[RECORD]
        while filled[CANDIDATES] < BATCH and progress[RECORD] < old.totals[END]:
            if not _expand(tile, old, work):
                break
        if progress[RECORD] == record:
            return
        _add_candidates(tile, old, new, work.batch)


@kernel
def _expand(tile: Crossing, old: Sets, work: Work) -> bool:
    """Offer the next state's successors, unless the batch might not hold them."""
    record = work.progress[RECORD]
    head = old.words[unsigned(record)]
    size, started = size_of(head), tag_of(head)
    fewest, most = count_range(old.words[unsigned(record + NOTE)])
    counts = counts_at(record, size) - fewest
    following = 2 * (counts + most + 1)
    while old.counts[unsigned(counts + most)] == 0:
        most -= 1
    while old.counts[unsigned(counts + fewest)] == 0:
        fewest += 1
    source = Source(record + HEADER, size, counts, fewest, most)

    # Only the end that we meet first, the LAST_END of stage 1, may pass without being the start.
    reached = _follow(tile, old, work, source, PASS, LAST_END + started, 0)
    may_start = tile.start_weight > 0 and not started
    ends = _follow(tile, old, work, source, LAST_END, FIRST_END, reached) if may_start else reached
    room = len(work.batch.members) - work.batch.filled[MEMBERS] - BLOCK
    if (size + ends) * (most - fewest + 1) >= room:
        return False
    work.progress[RECORD] = following
    stop = _skip(tile, old, work.batch, source)
    _offer(tile, old, work.batch, source, stop, Choice(0, started, 1))
    stop = _distinct(tile, work, source, 0, reached)
    _offer(tile, old, work.batch, source, stop, Choice(1, started, 1))
    if ends > reached:
        stop = _distinct(tile, work, source, reached, ends)
        _offer(tile, old, work.batch, source, stop, Choice(1, 1, tile.start_weight))
    return True


@kernel
def _limit(tile: Crossing, tiles: int) -> int:
    """With so many tiles swept, the targets that can still finish are those below this."""
    return int(tile.targets.within[unsigned(tile.budget + 1 - tiles)])


@kernel
def _skip(tile: Crossing, old: Sets, batch: Batch, source: Source) -> int:
    """List the targets for an empty tile; no two members share one. Return where the list ends."""
    first, sources = tile.turned
    stop, limit = batch.filled[MEMBERS], _limit(tile, source.fewest)
    for index in range(source.members, source.members + source.size):
        key = make_arc(old.words[unsigned(index)], SKIP)
        target = batch.members[unsigned(stop)] = sources[unsigned(first[unsigned(key)])]
        stop += (first[unsigned(key + 1)] != first[unsigned(key)]) & (target < limit)
    return int(stop)


@kernel
def _follow(
    tile: Crossing, old: Sets, work: Work, source: Source, low: int, high: int, count: int
) -> int:
    """Add to the `count` reached the targets of all moves from `low` to `high`."""
    first, sources = tile.turned
    for index in range(source.members, source.members + source.size):
        key = make_arc(old.words[unsigned(index)], low)
        start, stop = first[unsigned(key)], first[unsigned(key + high - low + 1)]
        copy_run(work.reached, count, sources, start, stop - start)
        count += stop - start
    return count


@kernel
def _distinct(tile: Crossing, work: Work, source: Source, first: int, last: int) -> int:
    """List some of the targets reached over a covered tile. Return where the list ends."""
    work.progress[TICK] += 1
    tick, members = work.progress[TICK], work.batch.members
    stop, limit = work.batch.filled[MEMBERS], _limit(tile, source.fewest + 1)
    for index in range(first, last):
        target = members[unsigned(stop)] = work.reached[unsigned(index)]
        stop += (work.stamps[unsigned(target)] != tick) & (target < limit)
        work.stamps[unsigned(target)] = tick
    return int(stop)


@kernel
def _offer(
    tile: Crossing, old: Sets, batch: Batch, source: Source, stop: int, choice: Choice
) -> None:
    """Submit the targets just listed, and the subsets of them that are left at higher counts."""
    added, started, times = choice
    counts, tiles, most = source.counts - added, source.fewest + added, source.most + added
    while stop > batch.filled[MEMBERS]:
        start = batch.filled[MEMBERS]
        candidate = batch.candidates[unsigned(batch.filled[CANDIDATES])]
        neediest, fewest = submit(batch, tile.hashing, stop, started, started)
        room = tile.budget - tile.targets.past[unsigned(neediest)]
        candidate.source, candidate.first, candidate.last = counts, tiles, min(most, room)
        candidate.note, candidate.times = fewest | room << 8, times
        if room >= most:
            return
        tiles = room + 1
        while old.counts[unsigned(counts + tiles)] == 0:
            tiles += 1
        limit = _limit(tile, tiles)
        for index in range(start, stop):
            member = batch.members[unsigned(stop)] = batch.members[unsigned(index)]
            stop += member < limit


@kernel
def _add_candidates(tile: Crossing, old: Sets, new: Sets, batch: Batch) -> None:
    for index in range(batch.filled[CANDIDATES]):
        look_ahead(new, batch, index)
        candidate = batch.candidates[unsigned(index)]
        record, is_new = find_or_add(new, batch, index)
        counts = counts_at(record, size_of(candidate.head))
        fewest, most = count_range(candidate.note)
        if is_new:
            new.words[unsigned(record + NOTE)] = candidate.note
            copy_run(new.counts, counts, ZEROS, 0, most - fewest + 1)
            new.totals[END] = 2 * (counts + most - fewest + 1)
        to, start = counts + candidate.first - fewest, candidate.source + candidate.first
        size = candidate.last - candidate.first + 1
        add_counts(new.counts, to, old.counts, start, size, candidate.times, tile.modulus)
