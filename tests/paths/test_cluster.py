import os
import signal

import pytest
from distributed import Client, LocalCluster
from support.command import lines
from support.reference import FOOTPRINTS, OEIS

import tilewalk as tw
from tilewalk.paths import cluster


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    scheduler = {"dashboard_address": "127.0.0.1:0"}  # its HTTP routes would listen everywhere
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, processes=True, scheduler_kwargs=scheduler, **options
        ) as local,
        Client(local) as client,
    ):
        yield client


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


def test_the_command_takes_an_address(client):
    assert lines("walks", 20, "--scheduler", client.scheduler.address) == [str(OEIS["A001411"][20])]


def test_a_failing_job_is_one_of_our_errors(client, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "0.0")
    with pytest.raises(tw.TilewalkError, match=r"the client has 0\.0"):
        tw.Walks(5).count(cluster=client)


def test_no_scheduler_there(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with pytest.raises(tw.InputError, match="cannot reach"):
        tw.Walks(5).count(cluster="tcp://127.0.0.1:1")
