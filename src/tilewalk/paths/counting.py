"""Count by sweeping: choose a frame, and run its strips on all cores."""

from functools import partial

import psutil

from tilewalk.errors import LimitError
from tilewalk.paths.footprint_sweep import count_footprints
from tilewalk.paths.frame import plain_frame
from tilewalk.paths.meter import Meter
from tilewalk.paths.plan import Plan
from tilewalk.paths.strip import Strip
from tilewalk.paths.tally import WORD_BITS, exact_counts
from tilewalk.paths.walk_sweep import count_walks
from tilewalk.threads import Workers
from tilewalk.tiling import Tiling


def swept_counts(
    tiling: Tiling, start: int, touch: str, n: int, footprints: bool, threads: int | None
) -> list[int]:
    """Return the counts for 0..n steps."""
    plan = Plan(tiling.steps(touch), start, plain_frame(tiling, touch))
    strips = list(plan.strips(n + 1))
    widest = max(strip.phases for strip in strips)
    strips.sort(key=lambda strip: abs(strip.phases - 0.55 * widest))  # the dearest first
    totals = [0] * (n + 2)
    with Workers(threads) as workers:
        job = partial(count_strip, footprints=footprints, meter=Meter(workers.poll))
        for _, counts in workers.finished(job, strips):
            totals = [a + b for a, b in zip(totals, counts)]
    assert not any(total % plan.divisor for total in totals)
    return [1, *(total // plan.divisor for total in totals[2:])]


def count_strip(strip: Strip, footprints: bool, meter: Meter, bits: int = WORD_BITS) -> list[int]:
    sweep = count_footprints if footprints else count_walks
    return exact_counts(lambda modulus: sweep(strip, modulus, meter), strip.most_walks(), bits)
