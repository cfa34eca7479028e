"""Proofs, whole process on all cores, against the one-core C++ solver."""

import csv
import json
import random
import time

import tilewalk as tw
from benchmarks.measuring import built, shared, tilewalk, timed
from benchmarks.rows import report_gain, report_time
from tests.support.ricochet import doors

VISITS = {"once": "once", "cover": "at-least-once"}
LARGE = {"once": [(8, 8), (10, 8), (14, 6), (10, 10), (11, 11)], "cover": [(8, 8), (9, 9), (10, 8)]}


def optima():
    with shared("ricochet/data/optima.csv").open() as file:
        return {(row["rule"], int(row["W"]), int(row["H"])): row for row in csv.DictReader(file)}


def solve(rule, width, height, expected):
    run = tilewalk(f"ricochet {width}x{height} --visit {VISITS[rule]} --format json")
    facts = json.loads(run.output)
    assert facts["proved"]
    assert str(facts["bounces"]).lower() == expected
    return run.seconds


def warm_up():
    for visit in VISITS.values():
        tilewalk(f"ricochet 6x6 --visit {visit}")


def large_rooms():
    rows, totals = optima(), [0, 0]
    warm_up()
    for rule, sizes in LARGE.items():
        for width, height in sizes:
            row = rows[rule, width, height]
            program = built(
                "ricochet/exact_prototype.cpp",
                f"-DBITS={128 if (width + 1) * height <= 128 else 192}",
            )
            # Given the zigzag, the peer need only refute the smaller numbers of bounces.
            most = [f"to={int(row['bounces']) - 1}"] if row["method"] == "lag" else []
            peer = timed(
                program, width, height, rule, f"method={row['method']}", "limit=1000", *most
            ).seconds
            ours = solve(rule, width, height, row["bounces"])
            report_gain(f"`ricochet {width}x{height} --visit {VISITS[rule]}`", ours, "C++", peer, 2)
            totals = [totals[0] + ours, totals[1] + peer]
    report_gain("all eight", totals[0], "C++", totals[1], 5)


def small_rooms():
    quick = {key: row for key, row in optima().items() if float(row["cpu_seconds"]) <= 1}
    warm_up()
    seconds, (rule, width, height) = max(
        (solve(*key, row["bounces"]), key) for key, row in quick.items()
    )
    report_time(
        f"slowest of {len(quick)} rooms that are quick in C++ ({width}x{height}, {VISITS[rule]})",
        seconds,
        2,
    )


def random_doors():
    draw, runs = random.Random(2007), []
    for index in range(200):
        size, visit = (draw.randint(2, 7), draw.randint(2, 7)), list(VISITS.values())[index % 2]
        room, began = tw.Room(*size, *draw.sample(doors(*size), 2)), time.perf_counter()
        assert room.solve(visit).proved
        name = f"{room.width}x{room.height}, {room.entrance} to {room.exit}, {visit}"
        runs.append((time.perf_counter() - began, name))
    report_time(
        f"slowest of 200 random door pairs up to 7x7, by library call ({max(runs)[1]})",
        max(runs)[0],
        30,
    )


JOBS = [large_rooms, small_rooms, random_doors]
