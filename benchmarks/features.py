"""Every other feature, on inputs that are drawn afresh in each run. SCALE multiplies their size."""

import random
from itertools import islice

import numpy as np

import tilewalk as tw
from benchmarks.measuring import (
    SCRATCH,
    duration,
    fastest,
    lines_file,
    print_row,
    report_time,
    tilewalk,
)
from tests.support.tilings import random_tiling
from tilewalk.drawing.spirals import MAX_TILES
from tilewalk.tiling.files import BUILT_IN

SCALE = 1


def report_each(job, seconds, count, unit):
    print_row(job, duration(seconds), "", f"{duration(seconds / count)} {unit}", "")


def some_name():
    return random.choice(list(BUILT_IN))


def streams():
    count = 10**6 * SCALE
    file = lines_file(random.randrange(1, 10**12) for _ in range(count))
    tilewalk("locate", stdin=lines_file(range(1, 10**6)), keep_output=False)
    for command, name, style in (
        ("neighbours", "4.6.12", "csv"),
        ("neighbours", some_name(), "json"),
        ("locate", some_name(), "text"),
    ):
        arguments = f"{command} --tiling {name} --format {style}"
        seconds = tilewalk(arguments, stdin=file, keep_output=False).seconds
        report_each(f"`{arguments}`, {count:,} lines", seconds, count, "a line")
    arguments = f"rings --tiling {some_name()} --format bfile 1..{count // 10}"
    report_each(
        f"`{arguments}`", tilewalk(arguments, keep_output=False).seconds, count // 10, "a line"
    )


def a_users_spiral():
    spiral, count = tw.Spiral(random_tiling(random.randrange(10**6), 20)), 10**6 * SCALE
    numbers = np.random.default_rng().integers(1, 10**15, count)
    tiles, few = spiral.locate(numbers), numbers[:10_000].tolist()
    for call, many, one in (
        (spiral.neighbours, numbers, few),
        (spiral.locate, numbers, few),
        (spiral.number, tiles, list(map(spiral.locate, few))),
    ):
        name = f"`{call.__name__}` on a random 20-tile tiling"
        report_each(f"array {name}", fastest(lambda c=call, m=many: c(m), 2), count, "each")
        report_each(
            f"scalar {name}", fastest(lambda c=call, o=one: list(map(c, o)), 2), len(one), "each"
        )
    report_each(
        "array `neighbours` of 100", fastest(lambda: spiral.neighbours(numbers[:100])), 100, "each"
    )
    patch = range(1, count // 20)
    report_each(
        f"`graph` of {len(patch):,} tiles",
        fastest(lambda: spiral.graph(patch), 1),
        len(patch),
        "a tile",
    )


def shapes():
    for kind in tw.Walks, tw.Footprints:
        name, count = some_name(), 10_000 * SCALE
        paths = kind(30, name)
        seconds = fastest(lambda paths=paths, count=count: list(islice(paths, count)), 1)
        report_each(
            f"list {count:,} {kind.__name__.lower()} of 30 steps on {name}", seconds, count, "each"
        )
        seconds = fastest(lambda paths=paths, count=count: paths.sample(count // 100), 1)
        report_each(f"sample {count // 100:,} of them", seconds, count // 100, "each")


def routes():
    route = lines_file([tilewalk("ricochet 99x100 --format json").output])
    report_each("`check` a route in 99x100", tilewalk(f"check {route}").seconds, 9900, "a tile")
    run = tilewalk("ricochet 6x4 --visit at-least-once --all --format csv")
    count = run.output.count("\n") - 1
    report_each(f"`--all` {count:,} routes of 6x4 `at-least-once`", run.seconds, count, "each")


def pictures():
    count, name = min(100_000 * SCALE, MAX_TILES), some_name()
    run = tilewalk(
        f"locate 1..{count} --tiling {name} --svg {SCRATCH.name}/big.svg", keep_output=False
    )
    report_time(f"`--svg` of {count:,} tiles of {name}", run.seconds, 5 * count // 100_000)


JOBS = [streams, a_users_spiral, shapes, routes, pictures]
