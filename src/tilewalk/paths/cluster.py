"""Run jobs on a Dask cluster. Dask runs a job again if its worker dies."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tilewalk import __version__
from tilewalk.errors import InputError, TilewalkError
from tilewalk.inputs import shown
from tilewalk.paths.jobs import Job
from tilewalk.threads import PATIENCE

CONNECT_SECONDS = 10


@contextmanager
def connected(cluster: Any) -> Iterator[Any]:
    """Yield a Client, given one or the address of a scheduler."""
    try:
        from distributed import Client
    except ImportError:
        raise TilewalkError("a cluster needs Dask: install tilewalk's `cluster` extra") from None
    if isinstance(cluster, Client):
        yield cluster
        return
    if not isinstance(cluster, str) or not cluster.strip():
        raise InputError(f"a cluster must be a Dask Client or an address, not {shown(cluster)}")
    try:
        client = Client(cluster.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError:
        example = "tcp://127.0.0.1:8786"
        raise InputError(f"an address must be like {example}, not {shown(cluster)}") from None
    except OSError as error:
        raise InputError(f"cannot reach a scheduler at {shown(cluster)}: {error}") from None
    with client:
        yield client


def cluster_threads(client: Any) -> int:
    return int(sum(client.nthreads().values()))


def finished_on(
    client: Any, jobs: Mapping[int, Job], poll: Callable[[], None]
) -> Iterator[tuple[int, list[int]]]:
    """Yield each job's number and counts as it ends."""
    from distributed import wait

    if not cluster_threads(client):
        logging.getLogger("tilewalk").warning("tilewalk: waiting for the cluster to have a worker")
    running = {
        client.submit(_run, job, __version__, priority=job.share, pure=False): number
        for number, job in jobs.items()
    }
    try:
        while running:
            poll()
            try:
                with client.as_current():
                    done = wait(list(running), 5 * PATIENCE, "FIRST_COMPLETED").done
                results = [(future, future.result()) for future in done]
            except TimeoutError:
                continue
            except Exception as error:  # Dask passes on whatever a worker or a connection raised
                cause = f"{type(error).__name__}: {error}"
                raise TilewalkError(f"the cluster failed: {cause}") from error
            for future, counts in results:
                yield running.pop(future), counts
    finally:
        for future in running:
            future.release()


def _run(job: Job, version: str) -> list[int]:
    if version != __version__:
        raise TilewalkError(f"a worker has tilewalk {__version__}, but the client has {version}")
    return job.run()
