"""Spirals by scalar call, array call and command. Inputs are drawn afresh in each run."""

import json
import random
from functools import partial

import numpy as np

import tilewalk as tw
from benchmarks.measuring import (
    SCRATCH,
    command,
    each,
    fastest,
    lines_file,
    planepath_peer,
    python_peer,
    report,
    report_alone,
    steady,
)
from tests.support.tilings import random_tiling

PEER = "Math::PlanePath"
CALLS = {"locate": 1, "number": 1, "neighbours": 8}  # each with its target for a scalar call


def planepath(numbers, tiling="square"):
    """Seconds for each of the CALLS."""
    run = planepath_peer("planepath.pl", tiling, stdin=lines_file(numbers))
    return dict(zip(CALLS, map(float, run.output.split())))


def scalar_times(tiling, numbers):
    spiral = tw.Spiral(tiling)
    tiles = list(map(spiral.locate, numbers))
    return {
        call: each(getattr(spiral, call), tiles if call == "number" else numbers) for call in CALLS
    }


def array_times(tiling, numbers):
    spiral = tw.Spiral(tiling)
    given = dict.fromkeys(CALLS, numbers) | {"number": spiral.locate(numbers)}
    return {
        call: fastest(partial(getattr(spiral, call), given[call])) / len(numbers) for call in CALLS
    }


def near_a_billion(count):
    return np.random.default_rng().integers(10**9, 2 * 10**9, count)


def scalar_calls():
    numbers = near_a_billion(50_000).tolist()
    peer, ours = planepath(numbers), scalar_times("square", numbers)
    for call, least in CALLS.items():
        report(f"one call of `{call}` near 10^9", ours[call], PEER, peer[call], least)
    huge = [random.randrange(10**1000, 2 * 10**1000) for _ in range(10)]
    ours = each(tw.Spiral().neighbours, huge * 20)
    report("one call of `neighbours` near 10^1000", ours, PEER, planepath(huge)["neighbours"], 500)


def array_calls():
    numbers = near_a_billion(10**7)
    peer, ours = planepath(numbers[:50_000]), array_times("square", numbers)
    report(
        "`neighbours`, for each of 10^7 in an array", ours["neighbours"], PEER, peer["neighbours"]
    )


def streams(cases=(("neighbours", 1), ("neighbours", 10**6), ("locate", 10**6)), options=""):
    for job, count in cases:
        numbers = near_a_billion(count)
        lines = (f"{i},{j}" for i, j in tw.Spiral().locate(numbers).tolist())
        file = lines_file(lines if job == "number" else numbers)
        peer = steady(partial(planepath_peer, "planepath_lines.pl", job, stdin=file))
        ours = command(f"{job}{options}", stdin=file)
        assert options or ours.output == peer.output
        name = f"`tilewalk {job}{options}`, {count:,} line{'s' * (count > 1)}"
        report(name, ours.seconds, PEER, peer.seconds)


def rings():
    ours = command("rings --ring edge 0..300")
    peer = steady(partial(python_peer, "networkx", "networkx_rings.py", 300))
    assert ours.output == peer.output
    report("`rings --ring edge 0..300`", ours.seconds, "NetworkX", peer.seconds)


def pictures(count=100_000):
    svg, polygons = f"{SCRATCH.name}/tiles.svg", f"{SCRATCH.name}/tiles.npy"
    spiral = tw.Spiral("hexagon")
    shifts = spiral.locate(range(1, count + 1)) @ spiral.tiling.periods
    np.save(polygons, np.array(spiral.tiling.tiles[0]) + shifts[:, None])
    ours = command(f"locate 1..{count} --tiling hexagon --svg {svg}").seconds
    peer = steady(partial(python_peer, "matplotlib", "matplotlib_tiles.py", polygons, svg)).seconds
    report(f"`--svg` of {count:,} hexagons", ours, "Matplotlib, given the polygons", peer)


def slowest_tilings():
    """The peer knows no other tiling, so it is timed on squares."""
    numbers, own = near_a_billion(10**7), random_tiling(random.randrange(10**6), 20)
    few, tilings = numbers[:50_000].tolist(), [*map(tw.Tiling.load, tw.Tiling.NAMES), own]
    peer = planepath(few)
    for form, times_of, given in ("scalar", scalar_times, few), ("array", array_times, numbers):
        times = {tiling.name: times_of(tiling, given) for tiling in tilings}
        for call in CALLS:
            seconds, name = max((own[call], name) for name, own in times.items())
            report(f"{form} `{call}` on the slowest tiling, {name}", seconds, PEER, peer[call], 1)


def other_streams():
    streams([(job, count) for job in CALLS for count in (30_000, 10**7)])
    for style in "csv", "json":
        streams([("locate", 10**6)], f" --format {style}")


def users_files():
    def certify(tiling):
        text = f"periods = {json.dumps(tiling.periods)}\ntiles = {json.dumps(tiling.tiles)}"
        return command(f"neighbours --tiling {lines_file([text])} {10**30}")

    slowest = max(certify(random_tiling(seed, 20)) for seed in range(21))
    report_alone("load and certify a 20-tile file, the slowest of 21 random ones", slowest)


def graphs():
    import networkx

    for side in 10, 220:
        ours = fastest(partial(tw.Spiral().graph, range(1, side**2 + 1)), 3)
        peer = fastest(partial(networkx.grid_2d_graph, side, side), 3)
        report(f"`graph` of {side**2:,} squares", ours, "NetworkX's own, with no `pos`", peer)


MANUAL = [scalar_calls, array_calls, streams, rings, pictures]
MORE = [slowest_tilings, other_streams, users_files, graphs]
