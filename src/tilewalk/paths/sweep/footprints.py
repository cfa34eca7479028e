"""Count the footprints of a strip: stage 1 down it, then stages 2 and 3 back up."""

import numpy as np

from tilewalk.kernels import BLOCK, Array, compiled
from tilewalk.paths.sweep.automaton import NOT_BEGUN, Automaton, Layer
from tilewalk.paths.sweep.meter import PER_WORD, Meter, Snapshot
from tilewalk.paths.sweep.pruning import Survivors, survivors, turn_arcs
from tilewalk.paths.sweep.sets import (
    BATCH,
    END,
    FIRST_RECORD,
    HEADER,
    NO_MIRROR,
    RECORDS,
    Hashing,
    Sets,
    bytes_held,
    counts_at,
    enlarged,
    make_head,
    new_batch,
    new_marks,
    new_sets,
    records,
    restored,
    size_of,
    tag_of,
    with_room,
)
from tilewalk.paths.sweep.signatures import NONE
from tilewalk.paths.sweep.states import CANDIDATE, RECORD, Crossing, Work, count_range, cross_tile
from tilewalk.paths.sweep.strip import Strip
from tilewalk.paths.sweep.tally import Modulus

NO_TABLE = np.empty(0, np.int64)
NO_SURVIVORS = Survivors(
    np.empty(0, np.int32), np.empty(0, np.int8), np.empty(0, np.int8), np.empty(0, np.int64)
)


def count_footprints(
    strip: Strip, modulus: Modulus, meter: Meter, saved: Snapshot | None
) -> list[int]:
    """Return the counts by number of tiles. To resume, stages 1 and 2 are done again."""
    budget, stack = strip.budget, [NOT_BEGUN]
    automaton = Automaton(strip, False, meter)
    for layer in automaton.layers():
        stack.append(layer)
        automaton.held_bytes += layer.size()
    held = automaton.held_bytes
    del automaton

    later = compiled(survivors)(stack[-1], NOT_BEGUN, NO_SURVIVORS, budget)
    old, spare = restored(saved.arrays[0]) if saved else new_sets(0, 0), None
    batch = new_batch(CANDIDATE, BATCH + 3 * (budget + 1), 1 << 14)
    work = Work(batch, np.empty(BLOCK, np.int32), np.empty(0, np.int32), np.empty(2, np.int64))
    for tile in meter.polling(range(len(stack) - 2, -1, -1)):
        layer = stack.pop()
        earlier = compiled(survivors)(stack[-1], layer, later, budget)
        if saved and saved.tile is not None and tile >= saved.tile:
            later = earlier
            continue
        if layer.finished != NONE:
            _add_first_state(old, later.numbers[layer.finished], strip.weight(tile))
        crossing = Crossing(
            budget=budget,
            start_weight=strip.starts[tile % strip.phases],
            turned=compiled(turn_arcs)(layer, earlier, later, budget),
            targets=earlier,
            hashing=Hashing(new_marks(earlier.need), _images(stack[-1], earlier)),
            modulus=modulus,
        )
        if spare is None or len(spare) < records(old).size:  # growing later would need a copy
            spare = np.empty(2 * records(old).size + (1 << 17), np.int64)
        new, work = _cross(crossing, old, spare, work, meter)
        meter.crossed(PER_WORD * new.totals[END], held + records(old).nbytes + bytes_held(new))
        old, spare, later = new._replace(table=NO_TABLE), old.counts, earlier
        del new
        if meter.is_due():
            meter.save(modulus, Snapshot(tile, (), [records(old)]))
    return _totals(old, budget)


def _add_first_state(states: Sets, signature: int, weight: int) -> None:
    """Add the state of footprints whose last tile is the next one that we sweep back over."""
    record = states.totals[END]
    states.words[record : record + HEADER + 1] = make_head(1, 0), 0, signature
    states.counts[counts_at(record, 1)] = weight
    states.totals[END] = 2 * (counts_at(record, 1) + 1)


def _images(layer: Layer, kept: Survivors) -> Array:
    """Exact pruning is symmetric, so a survivor's mirror image survives."""
    if not len(layer.images):
        return NO_MIRROR
    alive, images = kept.numbers != NONE, np.empty(len(kept.need), np.int32)
    images[kept.numbers[alive]] = kept.numbers[layer.images[alive]]
    return images


def _cross(
    crossing: Crossing, old: Sets, spare: Array, work: Work, meter: Meter
) -> tuple[Sets, Work]:
    new = new_sets(len(crossing.targets.need), old.totals[RECORDS], spare)
    # A state follows each arc at most twice: once to pass, and once to start.
    reached = np.empty(2 * len(crossing.turned.sources), np.int32)
    work = work._replace(reached=reached, stamps=np.zeros(len(crossing.targets.need), np.int32))
    work.progress[:] = FIRST_RECORD, 0
    while True:
        meter.poll()
        new = with_room(new, work.batch, crossing.budget + 1)
        record = work.progress[RECORD]
        if record == old.totals[END]:
            return new, work
        compiled(cross_tile)(crossing, old, new, work)
        if work.progress[RECORD] == record:  # one state is too large for a batch
            work = work._replace(batch=work.batch._replace(members=enlarged(work.batch.members, 0)))


def _totals(states: Sets, budget: int) -> list[int]:
    """Above the strip, the footprints are those that have had their start."""
    totals, record = [0] * (budget + 1), FIRST_RECORD
    while record < states.totals[END]:
        head, note = states.words[record : record + HEADER].tolist()
        (fewest, most), start = count_range(note), counts_at(record, size_of(head))
        stop = start + most - fewest + 1
        if tag_of(head):
            totals[fewest : most + 1] = states.counts[start:stop].tolist()
        record = 2 * stop
    return totals
