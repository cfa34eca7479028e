"""Calls that go wrong on a cluster's worker. Each is given the function to poll."""

import os
import time


def time_out(poll):
    raise TimeoutError("of the job's own")


def die(poll):
    os._exit(1)


def keep_busy(poll):
    for _ in range(3000):
        poll()
        time.sleep(0.01)
