"""Long counts, whole process on all cores, against one-core C++."""

import json
from math import log

import tilewalk as tw
from benchmarks.measuring import built, python_peer, shared, tilewalk, timed
from benchmarks.rows import duration, print_row, report_gain, report_memory, verdict
from tilewalk.paths import counting
from tilewalk.paths.question import Question
from tilewalk.paths.schedule import make_schedule
from tilewalk.paths.sweep.meter import Meter
from tilewalk.threads import Workers
from tilewalk.tiling.files import BUILT_IN

OPTIONS = {
    "square": "",
    "hex": " --tiling hexagon",
    "triangle": " --tiling triangle",
    "floret": " --tiling floret",
    "king": " --touch corner",
}


def against_the_prototype():
    program = built("footprints/sweep_prototype.cpp")
    tilewalk("walks 14"), tilewalk("footprints 14")
    interpreter = tilewalk("footprints 14").mib
    for name, n, least in (
        ("square", 32, 3),
        ("hex", 21, 3),
        ("triangle", 46, 3),
        ("king", 17, 3),
        ("floret", 20, 6),
    ):
        arguments = f"footprints {n}{OPTIONS[name]}"
        peer, ours = timed(program, name, n), tilewalk(arguments)
        assert peer.output.endswith(f",{ours.output}")
        report_gain(f"`{arguments}`", ours.seconds, "C++ sweep", peer.seconds, least)
        report_memory(
            "the same, memory",
            ours.mib,
            2.5 * peer.mib + interpreter,
            f"C++ sweep {peer.mib:.0f} MiB",
        )
    peer, ours = timed(program, "square", 38, "--walks"), tilewalk("walks 38")
    assert peer.output.endswith(f",{ours.output}")
    report_gain("`walks 38`", ours.seconds, "C++ sweep", peer.seconds, 4)


def against_brute_force():
    peer = timed(built("footprints/baseline.cpp"), "square", 19)
    report_gain(
        "`footprints 19`", tilewalk("footprints 19").seconds, "C++ brute force", peer.seconds, 2
    )


def against_graphillion():
    script = shared("footprints/peer_graphillion.py")
    for kind in "footprints", "walks":
        peer = python_peer("graphillion", script, kind, 16)
        report_gain(f"`{kind} 16`", tilewalk(f"{kind} 16").seconds, "Graphillion", peer.seconds, 2)


def the_split_for_a_cluster():
    """Work is counted by the sweep itself, so these figures are the same on any machine."""

    def work(job):
        meter = Meter()
        job.run(meter)
        return meter.work + meter.overhead

    question = Question(tw.Tiling.load("square"), 0, "edge", 34, True)
    with Workers(None) as workers:
        schedules = [
            make_schedule(question, workers, None, share, False)
            for share in (1, counting.CLUSTER_SHARE)
        ]
        whole, split = (list(workers.map(work, own.jobs, workers.poll)) for own in schedules)
    share, planning = max(split) / sum(split), tilewalk("footprints 34 --estimate").seconds
    job = f"`footprints 34` on a cluster: the largest of {len(split)} jobs"
    print_row(
        job,
        f"{share:.1%}",
        f"unsplit {max(whole) / sum(whole):.1%}",
        f"{sum(split) / sum(whole) - 1:.0%} more work",
        verdict("at most 3%", share <= 0.03),
    )
    share = planning / schedules[0].seconds
    print_row(
        "the same: starting and planning, the only serial stage",
        f"{share:.1%}",
        "",
        "",
        verdict("at most 3%", share <= 0.03),
    )


def every_other_tiling():
    """Brute force is timed on squares, and must visit one walk in 12 at the very least."""
    peer = timed(built("footprints/baseline.cpp"), "square", 18)
    per_walk = peer.seconds / (tw.Walks(18).count() / 8)
    for name in sorted(BUILT_IN.keys() - {"square", "hexagon", "triangle", "floret"}):
        n = ten_second_size(name)
        ours = tilewalk(f"footprints {n} --tiling {name}").seconds
        brute = per_walk * tw.Walks(n, name).count() / 12
        job = f"`footprints {n} --tiling {name}`"
        print_row(
            job,
            duration(ours),
            f"C++ brute force, extrapolated, {brute:,.0f} s",
            f"{brute / ours:,.0f}x faster",
            "",
        )


def ten_second_size(name):
    counts = tw.Walks(6, name).counts()
    growth = (counts[6] / counts[4]) ** 0.5
    n = int(log(1e12 / counts[6], growth)) + 6
    seconds = json.loads(
        tilewalk(f"footprints {n} --tiling {name} --estimate --format json").output
    )["seconds"]
    return n + round(log(10 / max(seconds, 1), growth) / 0.53)


JOBS = [against_the_prototype, against_brute_force, against_graphillion, the_split_for_a_cluster]
TILING_JOBS = [every_other_tiling]
