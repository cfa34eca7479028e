"""Drive stage 1 down a strip: the automaton of its walks, one layer for each tile."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from tilewalk.kernels import BLOCK, Array, compiled
from tilewalk.paths.costs import link_costs
from tilewalk.paths.frontier import Frontier
from tilewalk.paths.meter import Meter
from tilewalk.paths.sets import (
    BATCH,
    END,
    FIRST_RECORD,
    NO_MIRROR,
    RECORDS,
    Hashing,
    Sets,
    counts_at,
    enlarged,
    new_batch,
    new_marks,
    new_sets,
    with_room,
)
from tilewalk.paths.signatures import (
    ARCS,
    CANDIDATE,
    FINISHED,
    NONE,
    SOURCE,
    Arcs,
    Crossing,
    Work,
    cross_tile,
    find_images,
)
from tilewalk.paths.strip import BOTTOM, LEFT, RIGHT, Strip


class Layer(NamedTuple):
    """The arcs over one tile, and the signatures after it."""

    degrees: Array
    arcs: Array
    past: Array
    need: Array
    finished: int  # the signature of a whole walk, or NONE
    images: Array  # each signature's mirror image, or NO_MIRROR


# Before the first tile there is one signature: the walk that has not begun.
NOT_BEGUN = Layer(
    np.empty(0, np.int32), np.empty(0, np.int32), *np.zeros((2, 1), np.int8), NONE, NO_MIRROR
)


def layers(strip: Strip, merge_images: bool, meter: Meter) -> Iterator[Layer]:
    """Yield a layer for each tile, until no walk is left."""
    frontier = Frontier(strip)
    universe = (frontier.free + 1) ** 2
    marks, work = new_marks(np.zeros(universe)), _new_work(frontier)
    phases = [
        (frontier.passage(phase), link_costs(frontier, (phase + 1) % strip.phases))
        for phase in meter.polling(range(strip.phases))
    ]
    old, spare, past = new_sets(universe, 1), None, NOT_BEGUN.past
    old.words[FIRST_RECORD : FIRST_RECORD + 3] = 1 << 2, 0, universe - 1
    old.totals[END] = 2 * counts_at(FIRST_RECORD, 1)

    for tile in count():
        passage, costs = phases[tile % strip.phases]
        crossing = Crossing(
            budget=strip.budget,
            shift=frontier.shift,
            own_sides=strip.sides[tile % strip.phases],
            targets=LEFT | RIGHT | BOTTOM * (tile < strip.bottom),
            may_wait=tile + 1 < strip.top,
            ahead=passage.ahead,
            renamed=passage.renamed,
            sides=passage.sides,
            costs=costs[min((tile + 1) // strip.phases, len(costs) - 1)],
            hashing=Hashing(marks, passage.mirror if merge_images else NO_MIRROR),
        )
        new, out = _cross(crossing, old, past, new_sets(universe, len(past), spare), work, meter)
        if not len(out.past):
            return
        images = NO_MIRROR
        if len(passage.mirror) and not merge_images:
            images = np.empty(len(out.past), np.int32)
            compiled(find_images)(new, passage.mirror, crossing.hashing, work.batch, images)
        yield Layer(*out, int(work.progress[FINISHED]), images)
        old, spare, past = new, old.counts, out.past


def _new_work(frontier: Frontier) -> Work:
    links = min(frontier.free, frontier.strip.budget) + 2
    ahead = max(sum(jump > 0 for jump in own) for own in frontier.strip.jumps)
    candidates = BATCH + links * (ahead + 1) ** 2
    return Work(
        batch=new_batch(CANDIDATE, candidates, candidates * links),
        links=np.empty(links + BLOCK, np.int32),
        before=np.empty(links, np.int64),
        taken=np.empty(frontier.free + 1, np.int64),
        progress=np.empty(4, np.int64),
    )


def _cross(
    crossing: Crossing, old: Sets, past: Array, new: Sets, work: Work, meter: Meter
) -> tuple[Sets, Arcs]:
    most = len(work.batch.candidates)
    room = 3 * len(past) + 2 * most
    out = Arcs(np.empty(len(past), np.int32), *(np.empty(room, t) for t in (np.int32, np.int8, np.int8)))
    work.progress[:] = FIRST_RECORD, 0, 0, NONE
    work.taken[:] = NONE
    while work.progress[SOURCE] < len(past):
        meter.poll()
        new = with_room(new, work.batch, 0)
        if work.progress[ARCS] + most > len(out.arcs):
            out = Arcs(out.degrees, *(enlarged(array, work.progress[ARCS]) for array in out[1:]))
        compiled(cross_tile)(crossing, old, past, new, out, work)
    targets = new.totals[RECORDS]
    arcs = out.arcs[: work.progress[ARCS]].copy()
    return new, Arcs(out.degrees, arcs, out.past[:targets].copy(), out.need[:targets].copy())
