"""Drive stage 1 down a strip: the automaton of its walks, one layer for each tile."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tilewalk.kernels import BLOCK, Array, compiled
from tilewalk.paths.sweep.costs import link_costs
from tilewalk.paths.sweep.frontier import Frontier
from tilewalk.paths.sweep.meter import PER_SIGNATURE, Meter
from tilewalk.paths.sweep.sets import (
    BATCH,
    FIRST_RECORD,
    NO_MIRROR,
    RECORDS,
    Hashing,
    Sets,
    bytes_held,
    enlarged,
    make_head,
    new_batch,
    new_marks,
    new_sets,
    restored,
    with_room,
)
from tilewalk.paths.sweep.signatures import (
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
from tilewalk.paths.sweep.strip import BOTTOM, LEFT, RIGHT, Strip


class Layer(NamedTuple):
    """The arcs over one tile, and the signatures after it."""

    degrees: Array
    arcs: Array
    past: Array
    need: Array
    finished: int  # the signature of a whole walk, or NONE
    images: Array  # each signature's mirror image, or NO_MIRROR

    def size(self) -> int:
        return sum(
            array.nbytes for array in (self.degrees, self.arcs, self.past, self.need, self.images)
        )


# Before the first tile there is one signature: the walk that has not begun.
_NO_ARCS, _ZERO = np.empty(0, np.int32), np.zeros(1, np.int8)
NOT_BEGUN = Layer(_NO_ARCS, _NO_ARCS, _ZERO, _ZERO, NONE, NO_MIRROR)


class Automaton:
    """`tile` is the next to be swept; `signatures` and `past` describe the walks before it."""

    def __init__(self, strip: Strip, merge_images: bool, meter: Meter) -> None:
        self._strip, self._merge_images, self._meter = strip, merge_images, meter
        self._frontier = frontier = Frontier(strip)
        self._universe = (frontier.free + 1) ** 2
        self._marks, self._work = new_marks(np.zeros(self._universe)), _new_work(frontier)
        self._phases = [
            (frontier.passage(phase), link_costs(frontier, (phase + 1) % strip.phases))
            for phase in meter.polling(range(strip.phases))
        ]
        self.held_bytes = sum(costs.nbytes for _, costs in self._phases)
        anywhere = frontier.free << frontier.shift | frontier.free
        not_begun = [0] * FIRST_RECORD + [make_head(1, 0), 0, anywhere, 0]
        self.resume(0, np.array(not_begun, np.int32), NOT_BEGUN.past)

    def resume(self, tile: int, words: Array, past: Array) -> None:
        self.tile, self.signatures, self.past = tile, restored(words), past

    def layers(self) -> Iterator[Layer]:
        """Yield a layer for each tile, until no walk is left."""
        spare = None
        while True:
            passage, _ = self._phases[self.tile % self._strip.phases]
            crossing = self._crossing()
            new, out = self._cross(crossing, new_sets(self._universe, len(self.past), spare))
            if not len(out.past):
                return
            images = NO_MIRROR
            if len(passage.mirror) and not self._merge_images:
                images = np.empty(len(out.past), np.int32)
                batch = self._work.batch
                compiled(find_images)(new, passage.mirror, crossing.hashing, batch, images)
            held = self.held_bytes + 3 * bytes_held(new)
            self._meter.crossed(PER_SIGNATURE * len(out.past), held)
            spare = self.signatures.counts
            self.tile, self.signatures, self.past = self.tile + 1, new, out.past
            yield Layer(*out, int(self._work.progress[FINISHED]), images)

    def _crossing(self) -> Crossing:
        strip, tile = self._strip, self.tile
        passage, costs = self._phases[tile % strip.phases]
        too_early, overdue = strip.side_rules(tile)
        return Crossing(
            budget=strip.budget,
            shift=self._frontier.shift,
            free=self._frontier.free,
            own_sides=strip.sides[tile % strip.phases],
            targets=LEFT | RIGHT | BOTTOM * (tile < strip.bottom),
            ruled_sides=too_early | overdue,
            overdue_sides=overdue,
            may_wait=tile + 1 < strip.top,
            ahead=passage.ahead,
            renamed=passage.renamed,
            costs=costs[min((tile + 1) // strip.phases, len(costs) - 1)],
            hashing=Hashing(self._marks, passage.mirror if self._merge_images else NO_MIRROR),
        )

    def _cross(self, crossing: Crossing, new: Sets) -> tuple[Sets, Arcs]:
        work, past = self._work, self.past
        most = len(work.batch.candidates)
        by_arc = (np.empty(3 * len(past) + most, kind) for kind in (np.int32, np.int8, np.int8))
        out = Arcs(np.empty(len(past), np.int32), *by_arc)
        work.progress[:] = FIRST_RECORD, 0, 0, NONE
        work.taken[:] = NONE
        while work.progress[SOURCE] < len(past):
            self._meter.poll()
            new, used = with_room(new, work.batch, 0), work.progress[ARCS]
            if used + most > len(out.arcs):
                out = Arcs(out.degrees, *(enlarged(array, used) for array in out[1:]))
            compiled(cross_tile)(crossing, self.signatures, past, new, out, work)
        arcs, targets = out.arcs[: work.progress[ARCS]].copy(), new.totals[RECORDS]
        return new, Arcs(out.degrees, arcs, out.past[:targets].copy(), out.need[:targets].copy())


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
