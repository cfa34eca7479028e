import os
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import proclimits
import pytest
from support.command import COMMAND

import tilewalk as tw
from tilewalk.runtime import machine
from tilewalk.runtime.runner import Runner, StoppedError


@pytest.mark.parametrize("plain_seconds", [0, 1000])
def test_results_come_in_order_and_reports_on_the_calling_thread(plain_seconds):
    reporters = set()

    def square(n):
        runner.poll()
        time.sleep(0.002 * (n % 3))
        return n * n

    with Runner(3, plain_seconds, report=lambda: reporters.add(threading.get_ident())) as runner:
        assert list(runner.map(square, range(30))) == [n * n for n in range(30)]
    assert reporters == {threading.get_ident()}
    assert runner.threads == (3 if plain_seconds else 1)


def test_a_deadline_stops_every_thread():
    def endless(item):
        while True:
            runner.poll()

    with pytest.raises(StoppedError), Runner(2, deadline=time.monotonic() + 0.05) as runner:
        list(runner.finished(endless, range(5)))


def test_running_out_of_memory_is_one_of_our_errors():
    with pytest.raises(tw.LimitError, match="memory"), Runner(1) as runner:
        list(runner.map(bytearray, [1 << 60]))


def test_the_limits_of_the_process_own_cgroup_are_kept(monkeypatch):
    monkeypatch.setattr(proclimits, "get_cpu_limit", lambda: 0.5)
    monkeypatch.setattr(proclimits, "get_memory_budget", lambda: SimpleNamespace(limit=1 << 28))
    assert (Runner().threads, machine.memory_limit.__wrapped__()) == (1, 1 << 28)


@pytest.mark.skipif(sys.platform != "linux", reason="needs an enforced limit on memory")
@pytest.mark.parametrize("option", ["-d", "-v"])
def test_a_count_past_ulimit_is_refused_before_it_starts(option):
    limited = ["sh", "-c", f'ulimit {option} 2097152; exec "$@"', "sh", *COMMAND]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each of its threads takes a buffer
    question = "footprints", "70", "--threads", "1"
    done = subprocess.run([*limited, *question], capture_output=True, text=True, env=environment)
    assert done.returncode == 2
    assert "past the limit of 2 GiB here; --insist" in done.stderr
