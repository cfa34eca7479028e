import asyncio
import os
import signal
import socket
import sys
import time
from contextlib import contextmanager

import dask
import pytest
from distributed import Client, LocalCluster
from support import calls
from support.command import lines, run, start
from support.reference import FOOTPRINTS, OEIS

import tilewalk as tw
from tilewalk.runtime import cluster

pytestmark = pytest.mark.xdist_group("cluster")


@contextmanager
def local_client(workers):
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "worker_dashboard_address": "127.0.0.1:0",
    }
    scheduler = {"dashboard_address": "127.0.0.1:0"}  # its HTTP routes would listen everywhere
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 1}),
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=True,
            memory_limit=0,
            scheduler_kwargs=scheduler,
            **options,
        ) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def shared_client():
    with local_client(2) as client:
        yield client


@pytest.fixture
def client(shared_client):
    shared_client.wait_for_workers(2)
    return shared_client


def results(client, call, poll=lambda: None):
    with cluster.connected(client) as own:
        return list(own.finished({0: call}, poll))


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_busy(client):
    return any(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())


def one_line(*arguments):
    done = run(*arguments)
    [line] = [line for line in done.stderr.splitlines() if "compiling" not in line]
    assert (done.returncode, done.stdout) == (2, "")
    return line


def test_the_command_takes_an_address(client):
    assert lines("walks", 20, "--scheduler", client.scheduler.address) == [str(OEIS["A001411"][20])]


def test_the_count_survives_a_killed_worker(client, tmp_path):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_midway(progress):
        if victims and progress.done > 0.2:
            assert progress.done < 1
            os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    counts = tw.Footprints(26).counts(cluster=client, progress=kill_midway, checkpoint=tmp_path)
    assert not victims
    assert counts == FOOTPRINTS["square", "edge"][:27]
    assert tw.Footprints(26).counts(checkpoint=tmp_path) == counts


def test_a_worker_with_other_code_is_refused(client, monkeypatch):
    monkeypatch.setattr(cluster, "source_hash", lambda: "another commit")
    with pytest.raises(tw.TilewalkError, match="other code"):
        tw.Walks(5).count(cluster=client)


def test_a_worker_without_tilewalk_is_named(client):
    name = "tilewalk.runtime.cluster"
    client.run(lambda: sys.modules.update({name: None}))
    try:
        assert "a worker cannot import" in one_line(
            "walks", 5, "--scheduler", client.scheduler.address
        )
    finally:
        client.run(lambda: sys.modules.pop(name))


def test_another_version_of_dask_is_named(client):
    def claim(version, dask_worker):
        facts = dask_worker.versions()
        facts["packages"]["distributed"] = version or facts["packages"]["distributed"]
        dask_worker.handlers["versions"] = lambda **options: facts

    client.run(claim, "2020.1")
    try:
        assert "has Dask 2020.1" in one_line("walks", 5, "--scheduler", client.scheduler.address)
    finally:
        client.run(claim, None)


def test_a_job_that_raises_a_timeout_is_not_taken_for_a_wait(client):
    with pytest.raises(tw.TilewalkError, match="of the job's own"):
        results(client, calls.time_out)


def test_paused_workers_are_named_and_then_given_up(client, monkeypatch, caplog):
    def set_status(name, dask_worker):
        dask_worker.status = type(dask_worker.status)[name]

    monkeypatch.setattr(cluster, "PAUSE_SECONDS", 1.5)
    client.run(set_status, "paused")
    try:
        with pytest.raises(tw.TilewalkError, match=r"every worker is paused.*--memory-limit"):
            results(client, calls.keep_busy)
    finally:
        client.run(set_status, "running")
    assert caplog.text.count("a worker is paused") == 1


def test_waiting_leaks_nothing_and_ctrl_c_stops_the_running_jobs(client):
    waiting = []

    def poll():
        waiting.append(len(asyncio.all_tasks(client.loop.asyncio_loop)))
        if len(waiting) > 60 and is_busy(client):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        results(client, calls.keep_busy, poll)
    assert min(waiting[-10:]) <= max(waiting[:10])
    until(lambda: not is_busy(client))


def test_a_job_that_kills_its_workers_is_named(client):
    with pytest.raises(tw.TilewalkError, match="killed several workers"):
        results(client, calls.die)


def test_a_lost_scheduler_and_a_closed_client_are_named():
    with local_client(0) as client:
        process = start("walks", 5, "--scheduler", client.scheduler.address)
        while "waiting for the cluster" not in process.stderr.readline():
            assert process.poll() is None
    output, errors = process.communicate(timeout=30)
    assert (process.returncode, output, errors) == (2, "", f"tilewalk: {cluster.LOST}\n")
    with pytest.raises(tw.TilewalkError, match="closed"):
        tw.Walks(5).count(cluster=client)


@pytest.mark.parametrize("is_listening", [False, True])
def test_a_port_with_no_scheduler_on_it(is_listening, monkeypatch):
    """A dashboard's port accepts the connection, and then waits in silence for a request."""
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as other:
        other.bind(("127.0.0.1", 0))
        if is_listening:
            other.listen()
        with pytest.raises(tw.InputError, match="cannot reach"):
            tw.Walks(5).count(cluster=f"tcp://127.0.0.1:{other.getsockname()[1]}")
