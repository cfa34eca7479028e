"""Count by sweeping: plan the jobs, run them on threads or a cluster, and add them up."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from typing import Any, NamedTuple

from tilewalk.inputs import whole_number
from tilewalk.memory import memory_limit, require_memory
from tilewalk.paths.checkpoint import Checkpoint, SavingMeter
from tilewalk.paths.cluster import cluster_threads, connected, finished_on
from tilewalk.paths.jobs import Job, Schedule, load_kernels
from tilewalk.paths.meter import Meter
from tilewalk.paths.planning import Forecast, Planner
from tilewalk.paths.progress import Estimate, Progress
from tilewalk.threads import Workers
from tilewalk.tiling import Tiling

# The most that one job should be: of a core's work, and of all the work on a cluster.
CORE_SHARE, CLUSTER_SHARE = 0.5, 0.022
WORTH_SPLITTING = 8e9  # units of work
NO_FORECAST = Forecast(0, 0, 0, 0)
BASE_BYTES = 150 << 20  # Python with Numba loaded


class Question(NamedTuple):
    tiling: Tiling
    start: int
    touch: str
    n: int
    footprints: bool

    def identity(self) -> dict[str, Any]:
        """What decides the answer."""
        steps = [sorted(own) for own in self.tiling.steps(self.touch)]
        count = "footprints" if self.footprints else "walks"
        return {"count": count, "n": self.n, "start": self.start, "steps": steps}

    def title(self) -> str:
        where = f"on {self.tiling.name} by {self.touch}, from tile {self.start}"
        return f"{self.identity()['count']} to n = {self.n} {where}"


def estimate(question: Question, threads: int | None, frame: int | None) -> Estimate:
    with Workers(threads) as workers:
        return _estimate(make_schedule(question, workers, frame, 1, True), workers.count, 1)


def swept_counts(
    question: Question,
    threads: int | None,
    frame: int | None,
    progress: Callable[[Progress], None] | None,
    folder: str | os.PathLike[str] | None,
    cluster: Any,
    insist: bool,
) -> list[int]:
    """Return the counts for 0..n steps."""
    checkpoint = (
        None if folder is None else Checkpoint(folder, question.identity(), question.title(), frame)
    )
    with nullcontext() if cluster is None else connected(cluster) as client:
        with Workers(threads) as workers:
            cores = max(cluster_threads(client), 1) if client else workers.count
            share = min(CORE_SHARE / cores, CLUSTER_SHARE if client else 1)
            saved = checkpoint.schedule if checkpoint else None
            schedule = saved or make_schedule(question, workers, frame, share, False)
        if not (client or insist):
            require_memory(BASE_BYTES + schedule.peak_bytes, "by an estimate, this count")
            cores = _affordable(schedule, cores)
        if checkpoint and not saved:
            checkpoint.begin(schedule)
        run = _Run(schedule, checkpoint, cores, progress)
        results = finished_on(client, run.jobs, run.report) if client else run.on_threads()
        for number, counts in results:
            run.record(number, counts)
    totals = [sum(column) for column in zip(*run.done.values())]
    assert not any(total % schedule.divisor for total in totals)
    return [1, *(total // schedule.divisor for total in totals[2:])]


def make_schedule(
    question: Question, workers: Workers, frame: int | None, most_share: float, always_try: bool
) -> Schedule:
    planner = Planner(*question[:3], question.footprints, workers)
    entrants = range(len(planner.frames))
    if frame is not None:
        entrants = entrants[
            whole_number(frame, "the frame for this tiling", 0, len(entrants) - 1) :
        ][:1]
    list(workers.map(load_kernels, [question.footprints], workers.poll))
    chosen = planner.choose(question.n, entrants, always_try)
    forecast = planner.forecast(chosen, question.n) if planner.was_tried(chosen) else NO_FORECAST
    is_short = forecast.work < WORTH_SPLITTING
    jobs = planner.jobs(chosen, question.n, 1 if is_short else most_share)
    return Schedule(jobs, planner.plan(chosen).divisor, chosen, forecast.work, *forecast[2:])


def _affordable(schedule: Schedule, cores: int) -> int:
    """How many jobs fit in memory at once."""
    return max(1, min(cores, int((memory_limit() - BASE_BYTES) / (schedule.peak_bytes + 1))))


def _estimate(schedule: Schedule, cores: int, share_left: float) -> Estimate:
    cores = min(_affordable(schedule, cores), len(schedule.jobs))
    memory = BASE_BYTES + cores * schedule.peak_bytes
    return Estimate(schedule.seconds * share_left / cores, int(memory))


class _Run:
    """The jobs of a schedule: those done, and those still to do."""

    def __init__(
        self,
        schedule: Schedule,
        checkpoint: Checkpoint | None,
        cores: int,
        progress: Callable[[Progress], None] | None,
    ) -> None:
        self._schedule, self._checkpoint = schedule, checkpoint
        self._cores, self._progress = cores, progress
        self.done = dict(checkpoint.done) if checkpoint else {}
        self.jobs: Mapping[int, Job] = {
            number: job for number, job in enumerate(schedule.jobs) if number not in self.done
        }
        self._meters: dict[int, Meter] = {}
        self._estimate = _estimate(schedule, cores, sum(job.share for job in self.jobs.values()))
        self.report()

    def on_threads(self) -> Iterator[tuple[int, list[int]]]:
        with Workers(self._cores) as workers:
            for number in self.jobs:
                saving = self._checkpoint and SavingMeter(workers.poll, self._checkpoint, number)
                self._meters[number] = saving or Meter(workers.poll)
            yield from workers.finished(
                lambda number: self.jobs[number].run(self._meters[number]), self.jobs, self.report
            )

    def record(self, number: int, counts: list[int]) -> None:
        if self._checkpoint:
            self._checkpoint.finish(number, counts)
        self.done[number] = counts
        self.report()

    def report(self) -> None:
        if self._progress:
            jobs, work = self._schedule.jobs, self._schedule.work or float("inf")
            done = sum(jobs[number].share for number in self.done)
            for number in self._meters.keys() - self.done.keys():
                done += min(self._meters[number].work / work, 0.98 * jobs[number].share)
            self._progress(Progress(1.0 if len(self.done) == len(jobs) else done, self._estimate))
