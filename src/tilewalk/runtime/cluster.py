"""Run calls on a Dask cluster. Dask runs one again if its worker dies.

Dask's own waits can last for ever, and its timed one leaks. So every question to the scheduler has
a deadline, and we look at the futures ourselves.
"""

import logging
import pickle
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from importlib.metadata import version
from time import monotonic, sleep
from typing import Any, TypeVar

from tilewalk.errors import OUT_OF_MEMORY, InputError, TilewalkError, located, missing_package, warn
from tilewalk.inputs import quoted
from tilewalk.runtime.runner import PATIENCE, StoppedError
from tilewalk.runtime.storage import DamagedError, source_hash

Result = TypeVar("Result")
Call = Callable[[Callable[[], None]], Result]  # it is given a function that raises to stop it
CONNECT_SECONDS, REPLY_SECONDS, PAUSE_SECONDS, SECONDS_BETWEEN_LOOKS = 10.0, 60.0, 15.0, 1.0
LOST = "the connection to the scheduler was lost, or its Client was closed"
MORE_MEMORY = "give workers a larger --memory-limit, or fewer threads"
SAME_CODE = "install the same code everywhere, and restart the workers"


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client, self._warn_once = client, cache(warn)
        self._futures: dict[Any, int] = {}
        self._last_alive = monotonic()
        if client.asynchronous:
            raise InputError("a cluster's Client must not be asynchronous")
        versions = self._ask(client.get_versions)
        ours = versions["client"]["packages"]["distributed"]
        for other in versions["scheduler"], *versions["workers"].values():
            if (theirs := other["packages"]["distributed"]) != ours:
                raise TilewalkError(
                    f"the cluster has Dask {theirs}, but this process has {ours}; they must match"
                )
        self.threads = max(1, sum(self._ask(client.nthreads).values()))

    def finished(
        self, calls: Mapping[int, Call[Result]], poll: Callable[[], None]
    ) -> Iterator[tuple[int, Result]]:
        """Start the calls in order, and yield each one's number and result as it ends."""
        source, running, next_look = _own_source("this process"), self._futures, 0.0
        for rank, (number, call) in enumerate(calls.items()):
            parcel = pickle.dumps(_Parcel((source, pickle.dumps(call))))
            submit = partial(self._client.submit, pickle.loads, parcel, priority=-rank, pure=False)
            running[self._ask(submit)] = number
        while running:
            sleep(PATIENCE / 4)
            poll()
            for future in [future for future in running if future.done()]:
                yield running.pop(future), self._ask(future.result)
            if running and monotonic() > next_look:
                self._look_at_workers()
                next_look = monotonic() + SECONDS_BETWEEN_LOOKS

    def stop(self) -> None:
        """Give up the calls that are left. Those that are running notice, and end."""
        while self._futures:
            self._futures.popitem()[0].release()

    def _look_at_workers(self) -> None:
        """Dask pauses a worker that is short of memory, and then says nothing."""
        client = self._client
        workers = self._ask(lambda: client.sync(client.scheduler.identity))["workers"].values()
        paused = [worker for worker in workers if worker["status"] == "paused"]
        is_busy = any(own["metrics"].get("task_counts", {}).get("executing") for own in paused)
        if is_busy or not 0 < len(paused) == len(workers):
            self._last_alive = monotonic()
        if monotonic() - self._last_alive > PAUSE_SECONDS:
            raise TilewalkError(f"every worker is paused for lack of memory; {MORE_MEMORY}")
        if not workers:
            self._warn_once("waiting for the cluster to have a worker")
        elif paused:
            self._warn_once(f"a worker is paused for lack of memory; {MORE_MEMORY}")

    def _ask(self, question: Callable[[], Result]) -> Result:
        from distributed import KilledWorker

        def require_connection() -> None:
            if self._client.status != "running":
                raise TilewalkError(LOST)

        require_connection()
        reply = _within(REPLY_SECONDS, question, require_connection)
        if not reply.done():
            raise TilewalkError(f"the scheduler has not answered for {REPLY_SECONDS:.0f} seconds")
        try:
            return reply.result()
        except TilewalkError as error:
            raise located("on a worker", error) from None
        except KilledWorker:
            cause = f"a job has killed several workers, most likely for memory; {MORE_MEMORY}"
        except ImportError as error:
            cause = f"a worker cannot import {error.name}; {SAME_CODE}"
        except MemoryError:
            cause = f"on a worker, {OUT_OF_MEMORY}"
        except Exception as error:  # Dask passes on whatever a job or a connection raised
            require_connection()
            cause = f"the cluster failed: {type(error).__name__}: {' '.join(str(error).split())}"
        raise TilewalkError(cause)


@contextmanager
def connected(where: object) -> Iterator[Cluster]:
    """`where` is a Client, or the address of a scheduler."""
    try:
        from distributed import Client
    except ImportError:
        raise missing_package("a cluster", "distributed") from None
    with ExitStack() as stack:
        client = where
        if not isinstance(client, Client):
            for logger in map(logging.getLogger, ["distributed", "distributed.client"]):
                stack.callback(logger.setLevel, logger.level)
                logger.setLevel(logging.CRITICAL)  # it would log pages on what we say in a line
            client = _connect(where)
            stack.callback(_within, 2, client.close)
        cluster = Cluster(client)
        stack.callback(cluster.stop)
        yield cluster


def _connect(address: object) -> Any:
    from distributed import Client
    from distributed.versions import VersionMismatchWarning

    example = "such as tcp://127.0.0.1:8786"
    if not isinstance(address, str) or not address.strip():
        raise InputError(f"a cluster is a Client or an address {example}, not {quoted(address)}")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", VersionMismatchWarning)  # `Cluster` names those that matter
        connect = partial(Client, address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
        reply = _within(CONNECT_SECONDS + 1, connect)
    error = reply.exception() if reply.done() else TimeoutError()
    if isinstance(error, ValueError):
        raise InputError(f"a scheduler has an address {example}, not {quoted(address)}")
    if error:
        raise InputError(
            f"cannot reach a scheduler at {quoted(address)}; it must have Dask "
            f"{version('distributed')}, and this must be its own port, not its dashboard's"
        )
    return reply.result()


def _within(
    seconds: float, function: Callable[[], Result], poll: Callable[[], None] = lambda: None
) -> Future[Result]:
    """Call a function on a thread that can be left behind, and wait only so long for it."""
    reply: Future[Result] = Future()

    def call() -> None:
        try:
            reply.set_result(function())
        except Exception as error:
            reply.set_exception(error)

    threading.Thread(target=call, daemon=True).start()
    deadline = monotonic() + seconds
    while not wait([reply], PATIENCE).done and monotonic() < deadline:
        poll()
    return reply


def _own_source(who: str) -> str:
    with suppress(DamagedError, OSError):
        return f"{source_hash()} {version('distributed')}"
    raise TilewalkError(f"tilewalk's files have changed since {who} started; restart it")


class _Parcel(tuple[str, bytes]):
    """Unpickling this makes the call. Dask sees only bytes, so a scheduler needs no tilewalk, and a
    worker that lacks it fails the job where otherwise it would hang.
    """

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_on_worker, tuple(self)


def _run_on_worker(source: str, call: bytes) -> object:
    from distributed import get_worker

    if source != _own_source("it"):
        raise TilewalkError(f"it has other code of tilewalk or Dask than we do; {SAME_CODE}")
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def poll() -> None:
        if task.state == "cancelled":
            raise StoppedError

    return pickle.loads(call)(poll)
