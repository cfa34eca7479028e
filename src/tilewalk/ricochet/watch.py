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
    def __init__(self, deadline: float, workers: "Workers | None") -> None:
        self.deadline, self._workers = deadline, workers

    def poll(self) -> None:
        """Searches call this often, on any thread. It raises when they are to stop."""
        if monotonic() > self.deadline:
            raise OutOfTimeError
        if self._workers:
            self._workers.poll()

    def map(self, function: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
        """Results come in the order of the jobs, so an answer does not depend on the threads."""
        return self._workers.map(function, jobs, self.poll) if self._workers else map(function, jobs)
