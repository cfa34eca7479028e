"""Spirals by scalar call, array call and command, on every built-in tiling."""

import json
import random
import sys

import numpy as np

import tilewalk as tw
from benchmarks.measuring import each, fastest, lines_file, planepath_peer, tilewalk, timed
from benchmarks.rows import report_cost, report_gain, report_memory, report_time
from tests.support.tilings import random_tiling
from tilewalk.tiling.files import BUILT_IN

PEER = "Math::PlanePath"
PLAIN_LOOP = """
import sys, tilewalk
spiral = tilewalk.Spiral("floret")
for line in sys.stdin:
    print(",".join(map(str, spiral.neighbours(int(line)))))
"""


def planepath(tiling, numbers):
    """Seconds for each locate, number and neighbours."""
    run = planepath_peer("planepath.pl", tiling, stdin=lines_file(numbers))
    return list(map(float, run.output.split()))


def scalar_times(tiling, numbers):
    spiral = tw.Spiral(tiling)
    tiles = list(map(spiral.locate, numbers))
    return (
        each(spiral.locate, numbers),
        each(spiral.number, tiles),
        each(spiral.neighbours, numbers),
    )


def scalar_calls():
    start = random.randrange(10**9, 2 * 10**9)
    inputs = {
        "random": random.sample(range(10**9, 2 * 10**9), 50_000),
        "consecutive": range(start, start + 50_000),
    }
    for sort, numbers in inputs.items():
        numbers = list(numbers)
        peers = {name: planepath(name, numbers) for name in ("square", "hexagon")}
        ours = {name: scalar_times(name, numbers) for name in BUILT_IN}
        for name, peer in peers.items():
            for call, own, theirs, least in zip(
                ("locate", "number", "neighbours"), ours[name], peer, (1, 1, 8)
            ):
                report_gain(f"scalar `{call}`, {name}, {sort}", own, PEER, theirs, least)
        for index, call in enumerate(["locate", "number"]):
            name = max(ours, key=lambda name, index=index: ours[name][index])
            job = f"scalar `{call}`, slowest tiling ({name}), {sort}"
            report_gain(job, ours[name][index], f"{PEER}, square,", peers["square"][index], 1)
        per_neighbour = {name: times[2] / mean_neighbours(name) for name, times in ours.items()}
        name = max(per_neighbour, key=per_neighbour.get)
        job = f"scalar `neighbours`, for each neighbour, slowest tiling ({name}), {sort}"
        report_cost(job, per_neighbour[name], "our square", per_neighbour["square"], 2)


def mean_neighbours(name):
    steps = tw.Tiling.load(name).steps()
    return sum(map(len, steps)) / len(steps)


def huge_numbers():
    numbers = [random.randrange(10**1000, 2 * 10**1000) for _ in range(10)]
    peer = planepath("square", numbers)[2]
    name, ours = max(
        ((name, each(tw.Spiral(name).neighbours, numbers * 20)) for name in BUILT_IN),
        key=lambda pair: pair[1],
    )
    report_gain(
        "scalar `neighbours` at 10^1000, square",
        each(tw.Spiral().neighbours, numbers * 20),
        PEER,
        peer,
        500,
    )
    report_gain(f"the same, slowest tiling ({name})", ours, f"{PEER}, square,", peer, 500)


def array_times(name, numbers):
    spiral = tw.Spiral(name)
    tiles, shape = spiral.locate(numbers), (len(numbers), spiral.neighbours([1]).shape[1])
    calls = {
        "fill": lambda: np.full(shape, 1),
        "neighbours": lambda: spiral.neighbours(numbers),
        "locate": lambda: spiral.locate(numbers),
        "number": lambda: spiral.number(tiles),
    }
    return {call: fastest(function) / len(numbers) for call, function in calls.items()}


def array_calls():
    inputs = {
        "random": np.random.default_rng().integers(1, 10**15, 10**7),
        "consecutive": np.arange(1, 10**7 + 1),
    }
    for sort, numbers in inputs.items():
        times = {name: array_times(name, numbers) for name in BUILT_IN}
        for call, peer, peer_name, most in (
            ("neighbours", "fill", "`np.full`", 4),
            ("locate", "neighbours", "our `neighbours`", 1),
            ("number", "neighbours", "our `neighbours`", 1),
        ):
            ratios = {name: own[call] / own[peer] for name, own in times.items()}
            for label, name in (
                ("floret", "floret"),
                ("worst tiling ({})", max(ratios, key=ratios.get)),
            ):
                job = f"array `{call}`, each of 10^7, {label.format(name)}, {sort}"
                report_cost(job, times[name][call], peer_name, times[name][peer], most)


def many_lines():
    tilewalk("neighbours", stdin=lines_file(range(1, 10**6)), keep_output=False)
    for sort, numbers in (
        ("random", (random.randrange(1, 10**12) for _ in range(10**7))),
        ("consecutive", range(1, 10**7 + 1)),
    ):
        file = lines_file(numbers)
        peer = timed(sys.executable, "-c", PLAIN_LOOP, stdin=file, keep_output=False)
        ours = tilewalk("neighbours --tiling floret", stdin=file, keep_output=False)
        report_gain(
            f"10^7 lines through the command, {sort}", ours.seconds, "Python loop", peer.seconds, 5
        )
    fewer = tilewalk(
        "neighbours --tiling floret", stdin=lines_file(range(1, 10**6)), keep_output=False
    )
    report_memory("the same, memory", ours.mib, 1.1 * fewer.mib, f"10^6 lines {fewer.mib:.0f} MiB")


def users_files():
    def certify(tiling):
        text = f"periods = {json.dumps(tiling.periods)}\ntiles = {json.dumps(tiling.tiles)}"
        return tilewalk(f"neighbours --tiling {lines_file([text])} {10**30}").seconds

    seconds = sorted(certify(random_tiling(seed, 20)) for seed in range(21))
    report_time("load, build and certify a 20-tile file, median of 21 random ones", seconds[10], 2)
    report_time("the slowest of those", seconds[-1], 2)


JOBS = [many_lines, users_files, scalar_calls, huge_numbers, array_calls]
