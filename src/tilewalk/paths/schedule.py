"""The jobs of a count, and what they are estimated to cost."""

from typing import NamedTuple

from tilewalk.inputs import whole_number
from tilewalk.memory import memory_limit
from tilewalk.paths.jobs import Job, load_kernels
from tilewalk.paths.planning.planner import Forecast, Planner
from tilewalk.paths.progress import Estimate
from tilewalk.paths.question import Question
from tilewalk.threads import Workers

WORTH_SPLITTING = 8e9  # units of work
NO_FORECAST = Forecast(0, 0, 0, 0)
BASE_BYTES = 150 << 20  # Python with Numba loaded


class Schedule(NamedTuple):
    """The jobs' counts add up to `divisor` times the answer. Costs are estimated, or 0."""

    jobs: list[Job]
    divisor: int
    frame: int
    work: float
    seconds: float  # on one core
    peak_bytes: float  # of the largest job

    def affordable(self, cores: int) -> int:
        """How many jobs fit in memory at once."""
        return max(1, min(cores, int((memory_limit() - BASE_BYTES) / (self.peak_bytes + 1))))

    def estimate(self, cores: int, share_left: float = 1) -> Estimate:
        cores = min(self.affordable(cores), len(self.jobs))
        memory = BASE_BYTES + cores * self.peak_bytes
        return Estimate(self.seconds * share_left / cores, int(memory))


def make_schedule(
    question: Question, workers: Workers, frame: int | None, most_share: float, always_try: bool
) -> Schedule:
    """Unless `always_try`, a short count is not worth trials, and gets no estimate."""
    planner = Planner(question, workers)
    entrants = list(range(len(planner.frames)))
    if frame is not None:
        entrants = [whole_number(frame, "the frame for this tiling", 0, entrants[-1])]
    list(workers.map(load_kernels, [question.footprints], workers.poll))
    chosen = planner.choose(question.n, entrants, always_try)
    forecast = planner.forecast(chosen, question.n) if planner.was_tried(chosen) else NO_FORECAST
    jobs = planner.jobs(chosen, question.n, 1 if forecast.work < WORTH_SPLITTING else most_share)
    divisor = planner.plan(chosen).divisor
    return Schedule(jobs, divisor, chosen, forecast.work, forecast.seconds, forecast.peak_bytes)


def estimate(question: Question, threads: int | None, frame: int | None) -> Estimate:
    with Workers(threads) as workers:
        return make_schedule(question, workers, frame, 1, always_try=True).estimate(workers.count)
