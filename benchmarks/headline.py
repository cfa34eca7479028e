"""The three puzzles as a newcomer meets them: whole processes."""

import sys

from benchmarks.measuring import built, lines_file, median, tilewalk, timed
from benchmarks.rows import report_cost, report_gain, report_memory, report_time


def small_questions():
    numbers = lines_file(range(1, 1001))
    bare = median(41, lambda: timed(sys.executable, "-c", "pass")).seconds
    ours = median(41, lambda: tilewalk("neighbours --tiling floret", stdin=numbers, fresh=True))
    report_cost(
        "`seq 1000 | tilewalk neighbours --tiling floret`",
        ours.seconds,
        "`python -c pass`",
        bare,
        4,
    )
    ours = median(41, lambda: tilewalk("footprints 9", fresh=True))
    report_cost("`footprints 9`, fresh install", ours.seconds, "`python -c pass`", bare, 7)


def ricochet_4x4():
    peer = timed(built("ricochet/sampled.cpp"), "loops", keep_output=False).seconds
    for visit in "once", "at-least-once":
        arguments = f"ricochet 4x4 --visit {visit}"
        ours = median(5, lambda arguments=arguments: tilewalk(arguments, fresh=True))
        report_gain(f"`{arguments}`, fresh install", ours.seconds, "C++ sampling", peer, 30)


def footprints_30():
    peer = timed(built("footprints/sweep_prototype.cpp"), "square", 30)
    tilewalk("footprints 14")
    ours = tilewalk("footprints 30")
    assert peer.output.endswith(f",{ours.output}")
    report_gain("`footprints 30`", ours.seconds, "C++ sweep", peer.seconds, 1)
    report_memory("`footprints 30`, memory", ours.mib, 500, f"C++ sweep {peer.mib:.0f} MiB")


def first_compilation():
    for arguments in (
        "footprints 14",
        "walks 14",
        "ricochet 6x6",
        "ricochet 6x6 --visit at-least-once",
        "neighbours 1..1000000",
    ):
        run = tilewalk(arguments, fresh=True, keep_output=False)
        assert run.errors.count("compiling") == 1
        report_time(f"`{arguments}`, with its first compilation", run.seconds, 30)


JOBS = [small_questions, ricochet_4x4, footprints_30, first_compilation]
