"""Choose a frame by trials at smaller n, estimate the cost, and cut the work into jobs.

Trials count their work and do not time it, so the same question always gets the same plan.
"""

from collections import Counter
from collections.abc import Sequence
from math import exp, log
from time import thread_time
from typing import NamedTuple

import numpy as np

from tilewalk.paths.listing import log_growth, steps_for
from tilewalk.paths.planning.frames import candidate_frames, smallest_layout
from tilewalk.paths.planning.plan import Plan
from tilewalk.paths.sweep.job import StripJob
from tilewalk.paths.sweep.strip import Strip
from tilewalk.runtime.checkpoint import Facts
from tilewalk.runtime.jobs import JobLog
from tilewalk.runtime.machine import memory_limit
from tilewalk.runtime.runner import Runner
from tilewalk.tiling import Tiling

# A trial is sized by its number of walks. The first takes about a twentieth of a second.
FIRST_TRIAL, TRIAL_GROWTH = 1e7, 50
# A count with fewer walks takes about a second.
WORTH_A_TRIAL = {"footprints": 1e11, "walks": 1e13}
TRIAL_SHARE = 0.04  # of the estimated work, for each round of trials
MAX_TRIAL_WORK = 5e9
SMALL_TRIAL_DRAG = 3  # a small trial is mostly Python, which does not run on several cores
PER_TILE = 25_000  # units of work that a sweep spends on each tile, whatever it finds there
MAX_ENTRANTS = 40
HOPELESS = 30  # times the memory that there is
# As measured: work grows as this power of the number of walks, and memory as this of the work.
WORK_POWER, MEMORY_POWER = 0.51, 0.72
MEMORY_SLACK = 1.6  # what the allocator holds, over what a sweep counts
JOB_BYTES = 48 << 20  # and for each thread, whatever its job
# The dearest of a strip's pieces, as a share of the whole strip, by the number of cuts.
DEAREST_PIECE = (1, 0.55, 0.4, 0.3, 0.2)


class Question(NamedTuple):
    """What a sweep is asked to count."""

    tiling: Tiling
    start: int
    touch: str
    n: int
    footprints: bool

    def identity(self) -> Facts:
        """What decides the answer."""
        steps = [sorted(own) for own in self.tiling.steps(self.touch)]
        count = "footprints" if self.footprints else "walks"
        return {"count": count, "n": self.n, "start": self.start, "steps": steps}

    def title(self) -> str:
        where = f"on {self.tiling.name} by {self.touch}, from tile {self.start}"
        return f"{self.identity()['count']} to n = {self.n} {where}"


class Trial(NamedTuple):
    n: int
    work: float
    cost: float  # with the overhead for each tile
    peak_bytes: float
    by_width: Counter[int]  # work
    seconds: float


class Forecast(NamedTuple):
    work: float
    cost: float
    seconds: float  # on one core
    peak_bytes: float  # of the largest job


class Planner:
    """Frames are named by their rank among the candidates."""

    def __init__(self, question: Question, runner: Runner) -> None:
        self._layout = smallest_layout(question.tiling, question.start, question.touch)
        self._footprints, self._runner = question.footprints, runner
        self.frames = candidate_frames(self._layout)
        self._trials: dict[int, list[Trial]] = {}

    def plan(self, frame: int) -> Plan:
        return Plan(self._layout, self.frames[frame])

    def choose(self, n: int, entrants: Sequence[int], always_try: bool) -> int:
        """Hold rounds of ever larger trials among ever fewer frames. Return the winner."""
        worth_it = WORTH_A_TRIAL["footprints" if self._footprints else "walks"]
        if n < self._size(worth_it) and not always_try:
            return entrants[0]
        best, size = entrants[0], min(self._size(FIRST_TRIAL), n)
        self._try([best], size)
        affordable = int(self._allowance(best, n) / (SMALL_TRIAL_DRAG * self._trials[best][0].cost))
        entrants = self._shortlist(entrants[: min(max(affordable, 1), MAX_ENTRANTS)], size)
        while True:
            costs = {frame: self.forecast(frame, n).cost for frame in entrants}
            best = min(costs, key=costs.__getitem__)
            if len(self._trials[best]) > 1:
                entrants = [frame for frame in entrants if costs[frame] < 1.2 * costs[best]]
            size = self._next_size(size)
            if self.forecast(best, size).cost * len(entrants) > self._allowance(best, n):
                return best
            self._try(entrants, size)

    def forecast(self, frame: int, n: int) -> Forecast:
        """Carry on the growth between a frame's last two trials, or else the usual growth."""
        *earlier, last = self._trials[frame]
        per_step = exp(WORK_POWER * log_growth(self._layout.steps, self._layout.start))
        if earlier:
            per_step = (last.work / earlier[-1].work) ** (1 / (last.n - earlier[-1].n))
        growth = per_step ** (n - last.n)
        cost = last.work * growth + (last.cost - last.work) * (n / last.n) ** 3
        memory = JOB_BYTES + MEMORY_SLACK * last.peak_bytes * growth**MEMORY_POWER
        return Forecast(last.work * growth, cost, cost * last.seconds / last.cost, memory)

    def _allowance(self, frame: int, n: int) -> float:
        """The work that a round of trials may take."""
        forecast = self.forecast(frame, n)
        if forecast.peak_bytes > HOPELESS * memory_limit():
            return 0
        return min(TRIAL_SHARE * forecast.work, MAX_TRIAL_WORK)

    def was_tried(self, frame: int) -> bool:
        return frame in self._trials

    def jobs(self, frame: int, n: int, most_share: float) -> list[StripJob]:
        """The dearest first. Strips that would take over `most_share` of the work are split."""
        strips = list(self.plan(frame).strips(n + 1))
        jobs = []
        for strip, share in zip(strips, self._shares(frame, strips)):
            enough = (cuts for cuts, part in enumerate(DEAREST_PIECE) if share * part <= most_share)
            pieces = strip.pieces(next(enough, len(DEAREST_PIECE) - 1))
            jobs += [StripJob(piece, self._footprints, share / len(pieces)) for piece in pieces]
        return sorted(jobs, key=lambda job: -job.share)

    def _shares(self, frame: int, strips: Sequence[Strip]) -> list[float]:
        """The dearest width is about the same fraction of n at every size."""
        alike, budget = Counter(strip.width for strip in strips), strips[0].budget
        if self.was_tried(frame):
            trial = self._trials[frame][-1]
            widths, works = zip(*sorted(trial.by_width.items()))
            scale = (trial.n + 1) / budget
            curve = {w: np.interp(1 + (w - 1) * scale, widths, works) ** 1.2 for w in alike}
        else:
            curve = {width: 2 ** -abs(width - 0.4 * max(alike)) for width in alike}
        total = sum(curve.values())
        return [float(curve[strip.width] / alike[strip.width] / total) for strip in strips]

    def _shortlist(self, entrants: Sequence[int], size: int) -> list[int]:
        """Frames with more corners start dearer but may grow more slowly: keep one of each."""
        self._try(entrants, size)
        works = {frame: self._trials[frame][0].work for frame in entrants}
        ranked = sorted(entrants, key=works.__getitem__)
        sorts = {self.frames[frame].corner_count(): frame for frame in reversed(ranked)}
        chosen = dict.fromkeys([*ranked[:2], *sorts.values()])
        return [frame for frame in chosen if works[frame] < 2 * works[ranked[0]]]

    def _size(self, walks: float) -> int:
        return steps_for(self._layout.steps, self._layout.start, log(walks))

    def _next_size(self, size: int) -> int:
        """An even number of steps more, since odd and even n differ on some tilings."""
        more = self._size(FIRST_TRIAL * TRIAL_GROWTH) - self._size(FIRST_TRIAL)
        return size + max(2, more + more % 2)

    def _try(self, frames: Sequence[int], n: int) -> None:
        def run(job: StripJob) -> tuple[JobLog, float]:
            own, began = JobLog(self._runner.poll), thread_time()
            job.run(own)
            return own, thread_time() - began

        for frame in frames:
            if any(trial.n == n for trial in self._trials.get(frame, ())):
                continue
            jobs = [StripJob(strip, self._footprints) for strip in self.plan(frame).strips(n + 1)]
            logs, seconds = zip(*self._runner.map(run, jobs))
            by_width: Counter[int] = Counter()
            for job, own in zip(jobs, logs):
                by_width[job.strip.width] += own.work
            work, peak = by_width.total() + 1, max(own.peak_bytes for own in logs)
            cost = work + PER_TILE * sum(own.steps for own in logs)
            trial = Trial(n, work, cost, peak, by_width, sum(seconds))
            self._trials.setdefault(frame, []).append(trial)
