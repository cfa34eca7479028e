"""Every feature, small and large, on inputs that are drawn afresh in each run.

SCALE multiplies the size of the large ones. Where a peer knows only squares, it is timed there.
"""

import random
from functools import partial

import networkx
import numpy as np

import tilewalk as tw
from benchmarks.measuring import (
    SCRATCH,
    built,
    each,
    fastest,
    lines_file,
    median,
    planepath_peer,
    python_peer,
    shared,
    tilewalk,
    timed,
)
from benchmarks.rows import duration, print_row, report_gain, report_time
from benchmarks.spirals import PEER, planepath
from tests.support.tilings import random_tiling
from tilewalk.drawing.spirals import MAX_TILES
from tilewalk.tiling.files import BUILT_IN

SCALE = 1


def some_name():
    return random.choice(list(BUILT_IN))


def steady(run):
    """The seconds that a process takes; a short one is timed several times."""
    first = run()
    first = run() if "compiling" in first.errors else first
    return first.seconds if first.seconds > 1.5 else median(7, run).seconds


def command(arguments, **options):
    return steady(partial(tilewalk, arguments, keep_output=False, **options))


def streams():
    def tiles_file(name, numbers):
        return lines_file(
            ",".join(map(str, tile)) for tile in tw.Spiral(name).locate(numbers).tolist()
        )

    for count in 1, 30_000, 10**6 * SCALE:
        numbers = np.random.default_rng().integers(1, 10**12, count)
        for job, style in ("neighbours", "csv"), ("locate", "json"), ("number", "text"):
            name = some_name()
            ours = theirs = lines_file(numbers)
            if job == "number":
                ours, theirs = tiles_file(name, numbers), tiles_file("square", numbers)
            arguments = f"{job} --tiling {name} --format {style}"
            peer = steady(partial(planepath_peer, "planepath_lines.pl", job, stdin=theirs))
            lines = f"{count:,} line{'s' * (count > 1)}"
            report_gain(f"`{arguments}`, {lines}", command(arguments, stdin=ours), PEER, peer)


def rings():
    for last in 10, round(300 * SCALE**0.5):
        arguments = f"rings --tiling {some_name()} --ring edge 0..{last}"
        peer = steady(partial(python_peer, "networkx", "networkx_rings.py", last))
        report_gain(f"`{arguments}`", command(arguments), "NetworkX", peer)


def a_users_spiral():
    spiral = tw.Spiral(random_tiling(random.randrange(10**6), 20))
    numbers = np.random.default_rng().integers(1, 10**15, 10**6 * SCALE)
    tiles = spiral.locate(numbers)
    peers = planepath("square", numbers[:10_000])
    calls = (spiral.locate, numbers), (spiral.number, tiles), (spiral.neighbours, numbers)
    for (call, given), peer in zip(calls, peers):
        singles = [tuple(one) if given is tiles else one for one in given[:10_000].tolist()]
        name = f"`{call.__name__}` on a random 20-tile tiling"
        report_gain(f"scalar {name}", each(call, singles), PEER, peer)
        for array in given, given[:100]:
            ours = fastest(partial(call, array)) / len(array)
            report_gain(f"array {name}, each of {len(array):,}", ours, PEER, peer)


def graphs():
    for side in 10, round(220 * SCALE**0.5):
        ours = fastest(partial(tw.Spiral().graph, range(1, side**2 + 1)), 3)
        peer = fastest(partial(networkx.grid_2d_graph, side, side), 3)
        report_gain(f"`graph` of {side**2:,} squares", ours, "NetworkX's own, no `pos`,", peer)


def small_counts():
    program, script = (
        built("footprints/sweep_prototype.cpp"),
        shared("footprints/peer_graphillion.py"),
    )
    for kind, flags, sizes in ("footprints", [], (8, 22)), ("walks", ["--walks"], (8, 28)):
        small, middling = (f"{kind} {n}" for n in sizes)
        peer = steady(partial(python_peer, "graphillion", script, kind, sizes[0]))
        report_gain(f"`{small}`", command(small), "Graphillion", peer)
        peer = steady(partial(timed, program, "square", sizes[1], *flags))
        report_gain(f"`{middling}`", command(middling), "C++ sweep", peer)


def lists():
    for kind in "walks", "footprints":
        for n, count in (6, 100), (random.randint(25, 35), 100_000 * SCALE):
            arguments = f"{kind} {n} --list --limit {count}"
            peer = steady(partial(python_peer, None, "recursive_walks.py", kind, n, count))
            report_gain(f"`{arguments}`", command(arguments), "a Python recursion", peer)


def samples():
    folder = shared("footprints")
    for kind in "walks", "footprints":
        for n, count in (6, 10), (8, 10_000 * SCALE):
            arguments = f"{kind} {n} --sample {count}"
            job = "graphillion_shapes.py", folder, kind, n, count
            peer = steady(partial(python_peer, "graphillion", *job))
            report_gain(f"`{arguments}`", command(arguments), "Graphillion", peer)
        arguments = f"{kind} 40 --tiling {some_name()} --sample {100 * SCALE}"
        print_row(f"`{arguments}`", duration(command(arguments)), "none", "", "")


def routes():
    z3, checker = shared("ricochet/z3_peer.py"), shared("ricochet/check_route.py")
    peer = sum(python_peer("z3", z3, 3, 3, "once", bounces, 600).seconds for bounces in (1, 2))
    report_gain("`ricochet 3x3`", command("ricochet 3x3"), "Z3", peer)
    for width, height in (3, 3), (99, 100):
        route = lines_file([tilewalk(f"ricochet {width}x{height} --format json").output])
        peer = steady(partial(python_peer, None, checker, width, height, "once", stdin=route))
        report_gain(
            f"`check` in {width}x{height}", command(f"check {route}"), "Python checker", peer
        )
    tilewalk("ricochet 6x6 --visit at-least-once")
    run = tilewalk("ricochet 6x4 --visit at-least-once --all --format csv")
    count = len(run.output.splitlines()) - 1
    print_row(
        f"`--all` {count:,} routes of 6x4 `at-least-once`", duration(run.seconds), "none", "", ""
    )


def pictures():
    svg, polygons = f"{SCRATCH.name}/tiles.svg", f"{SCRATCH.name}/tiles.npy"
    for count in 100, min(100_000 * SCALE, MAX_TILES):
        spiral = tw.Spiral(random.choice(["square", "hexagon", "floret", "cairo", "triakis"]))
        i, j, *kind = spiral.locate(range(1, count + 1)).T
        shifts = np.column_stack([i, j]) @ spiral.tiling.periods
        np.save(polygons, np.array(spiral.tiling.tiles)[kind[0] if kind else 0] + shifts[:, None])
        ours = command(f"locate 1..{count} --tiling {spiral.tiling.name} --svg {svg}")
        peer = steady(partial(python_peer, "matplotlib", "matplotlib_tiles.py", polygons, svg))
        job = f"`--svg` of {count:,} tiles of {spiral.tiling.name}"
        report_gain(job, ours, "Matplotlib, given the polygons,", peer)
    report_time("the same", ours, 5 * count // 100_000)


JOBS = [streams, rings, a_users_spiral, graphs, small_counts, lists, samples, routes, pictures]
