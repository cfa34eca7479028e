"""Keeps a search's clock and threads."""

from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from tilewalk.threads import Workers

Job = TypeVar("Job")
Result = TypeVar("Result")


class OutOfTimeError(Exception):
    """The time limit has passed."""


class Watch:
    """Without `workers`, jobs run on the calling thread. `report` is only ever called there."""

    def __init__(
        self, deadline: float, workers: "Workers | None", report: Callable[[], None] = lambda: None
    ) -> None:
        self._deadline, self._workers, self._report = deadline, workers, report
        self.threads, self._next_report = workers.count if workers else 1, 0.0

    def poll(self) -> None:
        """Jobs call this often. It raises when they are to stop."""
        if monotonic() > self._deadline:
            raise OutOfTimeError
        if self._workers:
            self._workers.poll()

    def tick(self) -> None:
        """The calling thread's `poll`."""
        if monotonic() > self._next_report:
            self._next_report = monotonic() + 0.1
            self._report()
        self.poll()

    def map(self, function: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
        """Results come in the order of the jobs, so an answer does not depend on the threads."""
        results = (
            self._workers.map(function, jobs, self.tick) if self._workers else map(function, jobs)
        )
        for result in results:
            self.tick()
            yield result
