"""Proofs of the least bounces, as whole processes."""

import random
import time
from functools import partial

import tilewalk as tw
from benchmarks.measuring import (
    command,
    duration,
    print_row,
    python_peer,
    report,
    report_alone,
    steady,
    tilewalk,
)
from tests.support.ricochet import doors


def against_z3():
    arguments = "ricochet 4x4 --visit at-least-once"
    ours, peer = command(arguments), steady(partial(python_peer, "z3", "z3_routes.py", 4, 4))
    assert ours.output.split()[0] == peer.output.strip()
    report(f"`{arguments}`", ours.seconds, "Z3", peer.seconds)


def large_rooms(rooms=("4x4", "10x10", "8x8 --visit at-least-once")):
    for visit in "once", "at-least-once":
        tilewalk(f"ricochet 6x6 --visit {visit}")  # to compile
    for room in rooms:
        run = command(f"ricochet {room}")
        assert "(proved" in run.output
        report_alone(f"`ricochet {room}`", run)


def other_rooms():
    again = [f"{size} --visit at-least-once" for size in ("9x9", "10x8", "6x4 --all")]
    large_rooms(["8x8", "10x8", "14x6", "11x11", *again])


def random_doors():
    draw, runs = random.Random(2007), []
    for index in range(200):
        size, visit = (draw.randint(2, 7), draw.randint(2, 7)), ("once", "at-least-once")[index % 2]
        room, began = tw.Room(*size, *draw.sample(doors(*size), 2)), time.perf_counter()
        assert room.solve(visit).proved
        name = f"{room.width}x{room.height}, {room.entrance} to {room.exit}, {visit}"
        runs.append((time.perf_counter() - began, name))
    seconds, name = max(runs)
    print_row(f"the slowest of 200 random door pairs up to 7x7: {name}", duration(seconds), "", "")


MANUAL, MORE = [against_z3, large_rooms], [other_rooms, random_doors]
