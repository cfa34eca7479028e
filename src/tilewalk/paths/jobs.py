"""A job counts one strip. The same jobs run on threads and on a cluster."""

from typing import NamedTuple

from tilewalk.paths.footprint_sweep import count_footprints
from tilewalk.paths.meter import Meter, Snapshot
from tilewalk.paths.sets import BATCH, candidate_type, new_batch, new_sets, with_room
from tilewalk.paths.strip import LEFT, RIGHT, Strip
from tilewalk.paths.tally import WORD_BITS, Modulus, exact_counts
from tilewalk.paths.walk_sweep import count_walks


class Job(NamedTuple):
    strip: Strip
    footprints: bool
    share: float = 0  # of the whole count's work, by the estimate

    def run(self, meter: Meter | None = None, word_bits: int = WORD_BITS) -> list[int]:
        """Return the counts by number of tiles."""
        own = meter or Meter()

        def sweep(modulus: Modulus) -> list[int]:
            saved = own.load(modulus)
            if saved and saved.tile is None:
                return list(saved.totals)
            count = count_footprints if self.footprints else count_walks
            totals = count(self.strip, modulus, own, saved)
            if modulus.reached[0]:  # more sweeps will follow
                own.save(modulus, Snapshot(None, totals))
            return totals

        return exact_counts(sweep, self.strip.most_walks(), word_bits)


def load_kernels(footprints: bool) -> None:
    """Compile or load, at one go, all that any job may need: sweep a column of single tiles."""
    Job(Strip(((-1, 1),), (LEFT | RIGHT,), (1,), (0,), 1, 0, 1, (1, 1), 3, 2, 1), footprints).run()
    with_room(new_sets(0, 0), new_batch(candidate_type(), 8 * BATCH, 0), 0)


class Schedule(NamedTuple):
    """The jobs' counts add up to `divisor` times the answer. Costs are estimated, or 0."""

    jobs: list[Job]
    divisor: int
    frame: int
    work: float
    seconds: float  # on one core
    peak_bytes: float  # of the largest job
