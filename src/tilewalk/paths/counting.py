"""Count by sweeping: run a schedule's jobs on threads or a cluster, and add them up."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from typing import Any, NamedTuple

from tilewalk.memory import require_memory
from tilewalk.paths.checkpoint import Checkpoint, SavingMeter
from tilewalk.paths.cluster import cluster_threads, connected, finished_on
from tilewalk.paths.jobs import Job
from tilewalk.paths.progress import Progress
from tilewalk.paths.question import Question
from tilewalk.paths.schedule import BASE_BYTES, Schedule, make_schedule
from tilewalk.paths.sweep.meter import Meter
from tilewalk.threads import Workers

# The most that one job should be: of a core's work, and of all the work on a cluster.
CORE_SHARE, CLUSTER_SHARE = 0.5, 0.022


class Options(NamedTuple):
    """See `Walks.counts`."""

    threads: int | None
    progress: Callable[[Progress], None] | None
    checkpoint: str | None
    cluster: Any
    frame: int | None
    insist: bool


def swept_counts(question: Question, options: Options) -> list[int]:
    """Return the counts for 0..n steps."""
    folder = options.checkpoint
    checkpoint = None if folder is None else Checkpoint(folder, question, options.frame)
    saved = checkpoint.schedule if checkpoint else None
    with nullcontext() if options.cluster is None else connected(options.cluster) as client:
        with Workers(options.threads) as workers:
            cores = max(cluster_threads(client), 1) if client else workers.count
            share = min(CORE_SHARE / cores, CLUSTER_SHARE if client else 1)
            schedule = saved or make_schedule(question, workers, options.frame, share, False)
        if not (client or options.insist):
            require_memory(BASE_BYTES + schedule.peak_bytes, "by an estimate, this count")
            cores = schedule.affordable(cores)
        if checkpoint and not saved:
            checkpoint.begin(schedule)
        run = _Run(schedule, checkpoint, cores, options.progress)
        results = finished_on(client, run.jobs, run.report) if client else run.on_threads()
        for number, counts in results:
            run.record(number, counts)
    totals = [sum(column) for column in zip(*run.done.values())]
    assert not any(total % schedule.divisor for total in totals)
    return [1, *(total // schedule.divisor for total in totals[2:])]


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
        self._estimate = schedule.estimate(cores, sum(job.share for job in self.jobs.values()))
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
