"""Stage 3: count sets of tiles, not walks, by the subset construction.

Going back up the strip, each tile is empty, covered, or the start. A state is the set of
signatures that the choices so far allow, tagged with whether the start has come. A footprint makes
one sequence of choices, so it follows exactly one chain of states, however many walks cover it.

A state's note is `fewest | most << 8`, and it has a count for each number of tiles in that range.
The more tiles a footprint has used, the fewer signatures can still finish within the budget; they
are numbered so that dropping the others is one comparison.

`count_footprints` runs stage 1 down the strip, and then stages 2 and 3 back up.
"""

from typing import NamedTuple

import numpy as np

from tilewalk.paths.sweep import sets, signatures
from tilewalk.paths.sweep.pruning import Survivors, Turned, survivors, turn_arcs
from tilewalk.paths.sweep.sets import CANDIDATES, END, HEADER, MEMBERS, Batch, Hashing, Sets
from tilewalk.paths.sweep.signatures import (
    FIRST_END,
    LAST_END,
    PASS,
    SKIP,
    Automaton,
    Layer,
    make_arc,
)
from tilewalk.paths.sweep.strip import Strip
from tilewalk.paths.sweep.tally import Modulus, add_counts, save_sweep
from tilewalk.runtime.checkpoint import Snapshot
from tilewalk.runtime.jobs import JobLog
from tilewalk.runtime.kernels import BLOCK, Int32s, Int64s, kernel, unsigned
from tilewalk.runtime.runner import compiled

RECORD, TICK = range(2)
# A candidate adds `times` the counts from `source + first` to `source + last`.
CANDIDATE = sets.candidate_type("note", "source", "first", "last", "times")
ZEROS = np.zeros(256, np.int64)
PER_WORD = 7  # units of work
NO_TABLE = np.empty(0, np.int64)
NO_SURVIVORS = Survivors(
    np.empty(0, np.int32), np.empty(0, np.int8), np.empty(0, np.int8), np.empty(0, np.int64)
)


class Ascent(NamedTuple):
    """The sweep back over one tile."""

    budget: int
    start_weight: int
    turned: Turned
    targets: Survivors
    hashing: Hashing  # a target's rank is its need: the tiles that we have swept
    modulus: Modulus


class SetSpace(NamedTuple):
    batch: Batch
    reached: Int32s  # the targets of the state in hand, with repeats
    stamps: Int32s  # for each target, the last TICK at which it was reached
    progress: Int64s  # by RECORD and TICK


class OldState(NamedTuple):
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
def cross_tile(tile: Ascent, old: Sets, new: Sets, work: SetSpace) -> None:
    """Carry on for a while, or until `new` might not hold another batch."""
    progress, filled = work.progress, work.batch.filled
    for _ in range(sets.BATCHES_PER_CALL):
        fits = sets.has_space(new, work.batch, tile.budget + 1)
        if progress[RECORD] == old.totals[END] or not fits:
            return
        filled[CANDIDATES], filled[MEMBERS], record = 0, 0, progress[RECORD]
        while filled[CANDIDATES] < sets.BATCH and progress[RECORD] < old.totals[END]:
            if not _expand(tile, old, work):
                break
        if progress[RECORD] == record:
            return
        _add_candidates(tile, old, new, work.batch)


@kernel
def _expand(tile: Ascent, old: Sets, work: SetSpace) -> bool:
    """Offer the next state's successors, unless the batch might not hold them."""
    record = work.progress[RECORD]
    head = old.words[unsigned(record)]
    size, started = sets.size_of(head), sets.tag_of(head)
    fewest, most = count_range(old.words[unsigned(record + sets.NOTE)])
    counts = sets.counts_at(record, size) - fewest
    following = 2 * (counts + most + 1)
    while old.counts[unsigned(counts + most)] == 0:
        most -= 1
    while old.counts[unsigned(counts + fewest)] == 0:
        fewest += 1
    source = OldState(record + HEADER, size, counts, fewest, most)

    # Only the end that we meet first, the LAST_END of stage 1, may pass without being the start.
    reached = _follow(tile, old, work, source, PASS, LAST_END + started, 0)
    may_start = tile.start_weight > 0 and not started
    ends = _follow(tile, old, work, source, LAST_END, FIRST_END, reached) if may_start else reached
    space = len(work.batch.members) - work.batch.filled[MEMBERS] - BLOCK
    if (size + ends) * (most - fewest + 1) >= space:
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
def _limit(tile: Ascent, tiles: int) -> int:
    """With so many tiles swept, the targets that can still finish are those below this."""
    return int(tile.targets.within[unsigned(tile.budget + 1 - tiles)])


@kernel
def _skip(tile: Ascent, old: Sets, batch: Batch, source: OldState) -> int:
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
    tile: Ascent, old: Sets, work: SetSpace, source: OldState, low: int, high: int, count: int
) -> int:
    """Add to the `count` reached the targets of all moves from `low` to `high`."""
    first, sources = tile.turned
    for index in range(source.members, source.members + source.size):
        key = make_arc(old.words[unsigned(index)], low)
        start, stop = first[unsigned(key)], first[unsigned(key + high - low + 1)]
        sets.copy_run(work.reached, count, sources, start, stop - start)
        count += stop - start
    return count


@kernel
def _distinct(tile: Ascent, work: SetSpace, source: OldState, first: int, last: int) -> int:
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
    tile: Ascent, old: Sets, batch: Batch, source: OldState, stop: int, choice: Choice
) -> None:
    """Submit the targets just listed, and the subsets of them that are left at higher counts."""
    added, started, times = choice
    counts, tiles, most = source.counts - added, source.fewest + added, source.most + added
    while stop > batch.filled[MEMBERS]:
        start = batch.filled[MEMBERS]
        candidate = batch.candidates[unsigned(batch.filled[CANDIDATES])]
        neediest, fewest = sets.submit(batch, tile.hashing, stop, started, started)
        space = tile.budget - tile.targets.past[unsigned(neediest)]
        candidate.source, candidate.first, candidate.last = counts, tiles, min(most, space)
        candidate.note, candidate.times = fewest | space << 8, times
        if space >= most:
            return
        tiles = space + 1
        while old.counts[unsigned(counts + tiles)] == 0:
            tiles += 1
        limit = _limit(tile, tiles)
        for index in range(start, stop):
            member = batch.members[unsigned(stop)] = batch.members[unsigned(index)]
            stop += member < limit


@kernel
def _add_candidates(tile: Ascent, old: Sets, new: Sets, batch: Batch) -> None:
    for index in range(batch.filled[CANDIDATES]):
        sets.look_ahead(new, batch, index)
        candidate = batch.candidates[unsigned(index)]
        record, is_new = sets.find_or_add(new, batch, index)
        counts = sets.counts_at(record, sets.size_of(candidate.head))
        fewest, most = count_range(candidate.note)
        if is_new:
            new.words[unsigned(record + sets.NOTE)] = candidate.note
            sets.copy_run(new.counts, counts, ZEROS, 0, most - fewest + 1)
            new.totals[END] = 2 * (counts + most - fewest + 1)
        to, start = counts + candidate.first - fewest, candidate.source + candidate.first
        size = candidate.last - candidate.first + 1
        add_counts(new.counts, to, old.counts, start, size, candidate.times, tile.modulus)


def count_footprints(
    strip: Strip, modulus: Modulus, log: JobLog, saved: Snapshot | None
) -> list[int]:
    """Return the counts by number of tiles. To resume, stages 1 and 2 are done again."""
    budget, stack = strip.budget, [signatures.NOT_BEGUN]
    automaton = Automaton(strip, False, log)
    for layer in automaton.layers():
        stack.append(layer)
        automaton.held_bytes += layer.size()
    held = automaton.held_bytes
    del automaton

    later = compiled(survivors)(stack[-1], signatures.NOT_BEGUN, NO_SURVIVORS, budget)
    old, spare = sets.restored(saved.arrays[0]) if saved else sets.new_sets(0, 0), None
    batch = sets.new_batch(CANDIDATE, sets.BATCH + 3 * (budget + 1), 1 << 14)
    work = SetSpace(batch, np.empty(BLOCK, np.int32), np.empty(0, np.int32), np.empty(2, np.int64))
    for tile in log.polling(range(len(stack) - 2, -1, -1)):
        layer = stack.pop()
        earlier = compiled(survivors)(stack[-1], layer, later, budget)
        if saved and tile >= saved.facts["tile"]:
            later = earlier
            continue
        if layer.finished != signatures.NONE:
            _add_first_state(old, later.numbers[layer.finished], strip.weight(tile))
        crossing = Ascent(
            budget=budget,
            start_weight=strip.starts[tile % strip.phases],
            turned=compiled(turn_arcs)(layer, earlier, later, budget),
            targets=earlier,
            hashing=Hashing(sets.new_marks(earlier.need), _images(stack[-1], earlier)),
            modulus=modulus,
        )
        if spare is None or len(spare) < sets.records(old).size:  # growing later would need a copy
            spare = np.empty(2 * sets.records(old).size + (1 << 17), np.int64)
        new, work = _cross(crossing, old, spare, work, log)
        held_now = held + sets.records(old).nbytes + sets.bytes_held(new)
        log.add_step(PER_WORD * new.totals[END], held_now)
        old, spare, later = new._replace(table=NO_TABLE), old.counts, earlier
        del new
        if log.is_snapshot_due():
            save_sweep(log, modulus, tile, [], sets.records(old))
    return _totals(old, budget)


def _add_first_state(states: Sets, signature: int, weight: int) -> None:
    """Add the state of footprints whose last tile is the next one that we sweep back over."""
    record = states.totals[END]
    states.words[record : record + HEADER + 1] = sets.make_head(1, 0), 0, signature
    states.counts[sets.counts_at(record, 1)] = weight
    states.totals[END] = 2 * (sets.counts_at(record, 1) + 1)


def _images(layer: Layer, kept: Survivors) -> Int32s:
    """Exact pruning is symmetric, so a survivor's mirror image survives."""
    if not len(layer.images):
        return sets.NO_MIRROR
    alive, images = kept.numbers != signatures.NONE, np.empty(len(kept.need), np.int32)
    images[kept.numbers[alive]] = kept.numbers[layer.images[alive]]
    return images


def _cross(
    crossing: Ascent, old: Sets, spare: Int64s, work: SetSpace, log: JobLog
) -> tuple[Sets, SetSpace]:
    new = sets.new_sets(len(crossing.targets.need), old.totals[sets.RECORDS], spare)
    # A state follows each arc at most twice: once to pass, and once to start.
    reached = np.empty(2 * len(crossing.turned.sources), np.int32)
    work = work._replace(reached=reached, stamps=np.zeros(len(crossing.targets.need), np.int32))
    work.progress[:] = sets.FIRST_RECORD, 0
    while True:
        log.poll()
        new = sets.with_space(new, work.batch, crossing.budget + 1)
        record = work.progress[RECORD]
        if record == old.totals[END]:
            return new, work
        compiled(cross_tile)(crossing, old, new, work)
        if work.progress[RECORD] == record:  # one state is too large for a batch
            members = sets.enlarged(work.batch.members, 0)
            work = work._replace(batch=work.batch._replace(members=members))


def _totals(states: Sets, budget: int) -> list[int]:
    """Above the strip, the footprints are those that have had their start."""
    totals, record = [0] * (budget + 1), sets.FIRST_RECORD
    while record < states.totals[END]:
        head, note = states.words[record : record + HEADER].tolist()
        (fewest, most), start = count_range(note), sets.counts_at(record, sets.size_of(head))
        stop = start + most - fewest + 1
        if sets.tag_of(head):
            totals[fewest : most + 1] = states.counts[start:stop].tolist()
        record = 2 * stop
    return totals
