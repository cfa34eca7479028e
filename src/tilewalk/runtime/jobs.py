"""Run the independent jobs of long work on threads or a cluster, with progress and a checkpoint."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from time import monotonic
from typing import NamedTuple, Protocol, TypeVar

from tilewalk.runtime.checkpoint import Checkpoint, Facts, Snapshot
from tilewalk.runtime.cluster import Cluster
from tilewalk.runtime.machine import memory_limit, require_memory
from tilewalk.runtime.runner import Estimate, Progress, Runner

Item = TypeVar("Item")
BASE_BYTES = 150 << 20  # Python with Numba loaded
SECONDS_BETWEEN_SNAPSHOTS = 30.0


class JobLog:
    """What one job has done: its work, counted in units of about 1 ns, and its snapshots.

    The job calls `poll` often, which may raise to stop it.
    """

    def __init__(
        self,
        poll: Callable[[], None] = lambda: None,
        checkpoint: Checkpoint | None = None,
        number: int = 0,
    ) -> None:
        self.poll, self._checkpoint, self._number = poll, checkpoint, number
        self.work = self.steps = self.peak_bytes = 0
        self._saved_at = monotonic()

    def polling(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            self.poll()
            yield item

    def add_step(self, work: int, held_bytes: int) -> None:
        self.work, self.steps = self.work + int(work), self.steps + 1
        self.peak_bytes = max(self.peak_bytes, int(held_bytes))

    def is_snapshot_due(self) -> bool:
        return bool(self._checkpoint) and monotonic() - self._saved_at >= SECONDS_BETWEEN_SNAPSHOTS

    def save(self, part: int, snapshot: Snapshot) -> None:
        if self._checkpoint:
            self._checkpoint.save(self._number, part, snapshot)
            self._saved_at = monotonic()

    def load(self, part: int) -> Snapshot | None:
        """Where an earlier run got to."""
        return self._checkpoint.load(self._number, part) if self._checkpoint else None


class Job(Protocol):
    """It can be pickled, and its result does not depend on where it runs."""

    @property
    def share(self) -> float:
        """Of all the work, by the estimate."""

    def run(self, log: JobLog) -> Facts: ...


class Workload(NamedTuple):
    """Jobs in the order in which to start them. Their costs are estimated, or 0."""

    jobs: Sequence[Job]
    work: float
    seconds: float  # on one core
    peak_bytes: float  # of the largest job
    plan: Facts  # what a checkpoint must keep for the caller to make this again

    def affordable(self, threads: int) -> int:
        """How many jobs fit in memory at once."""
        return max(1, min(threads, int((memory_limit() - BASE_BYTES) / (self.peak_bytes + 1))))

    def estimate(self, threads: int, share_left: float = 1) -> Estimate:
        threads = min(threads, len(self.jobs))
        memory = BASE_BYTES + threads * self.peak_bytes
        return Estimate(self.seconds * share_left / threads, int(memory))


def run_jobs(
    workload: Workload,
    threads: int,
    cluster: Cluster | None,
    checkpoint: Checkpoint | None,
    progress: Callable[[Progress], None] | None,
    insist: bool,
) -> list[Facts]:
    """Return each job's result. Unless we `insist`, what seems not to fit here is refused."""
    jobs, done = workload.jobs, dict(checkpoint.done if checkpoint else {})
    left = [number for number in range(len(jobs)) if number not in done]
    logs: dict[int, JobLog] = {}
    if left and not (cluster or insist):
        remedy = "; --insist or insist=True starts it anyway"
        require_memory(BASE_BYTES + workload.peak_bytes, "by an estimate, this work", remedy)
        threads = workload.affordable(threads)
    if checkpoint and not checkpoint.plan:
        checkpoint.begin(workload.plan)
    estimate = workload.estimate(threads, sum(jobs[number].share for number in left))

    def report() -> None:
        if progress:
            share = sum(jobs[number].share for number in done)
            for number in logs.keys() - done.keys() if workload.work else ():
                share += min(logs[number].work / workload.work, 0.98 * jobs[number].share)
            progress(Progress(1.0 if len(done) == len(jobs) else share, estimate))

    with Runner(threads, report=report) as runner:
        runner.poll()
        if cluster:
            calls = {number: partial(_run_unsaved, jobs[number]) for number in left}
            results = cluster.finished(calls, runner.poll)
        else:
            logs |= {number: JobLog(runner.poll, checkpoint, number) for number in left}
            results = runner.finished(lambda number: jobs[number].run(logs[number]), left)
        for number, result in results:
            if checkpoint:
                checkpoint.finish(number, result)
            done[number] = result
            report()
    return [done[number] for number in range(len(jobs))]


def _run_unsaved(job: Job, poll: Callable[[], None]) -> Facts:
    return job.run(JobLog(poll))
