"""Run jobs on worker threads, so that kernels use all cores and Ctrl-C reaches the main thread."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, ThreadPoolExecutor, wait
from types import TracebackType
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")
PATIENCE = 0.1  # seconds; on Windows, only a wait with a timeout can be interrupted


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """A pool of threads. Leaving its `with` block tells the jobs still running to stop."""

    def __init__(self, threads: int | None) -> None:
        self.count = threads or usable_cores()
        self._pool = ThreadPoolExecutor(self.count, "tilewalk")
        self._stopped = threading.Event()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._stopped.set()
        # After Ctrl-C do not wait: a thread may be compiling, and that cannot be stopped.
        self._pool.shutdown(wait=kind is not KeyboardInterrupt, cancel_futures=True)

    def poll(self) -> None:
        """Jobs call this between kernels."""
        if self._stopped.is_set():
            raise CancelledError

    def map(
        self, function: Callable[[Job], Result], jobs: Iterable[Job], poll: Callable[[], None]
    ) -> Iterator[Result]:
        """Yield the results in order, calling `poll` while waiting."""
        futures = deque(self._pool.submit(function, job) for job in jobs)
        while futures:
            while not wait([futures[0]], PATIENCE).done:
                poll()
            yield futures.popleft().result()

    def finished(
        self, function: Callable[[Job], Result], jobs: Iterable[Job], poll: Callable[[], None]
    ) -> Iterator[tuple[Job, Result]]:
        """Start the jobs in order, and yield each with its result as it ends."""
        running = {self._pool.submit(function, job): job for job in jobs}
        while running:
            poll()
            for future in wait(running, PATIENCE, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
