"""Counts, lists and samples, as whole processes."""

from functools import partial

import tilewalk as tw
from benchmarks.measuring import command, print_row, python_peer, report, report_alone, steady
from tilewalk.paths import counting
from tilewalk.paths.planning.planner import PER_TILE, Question
from tilewalk.runtime.jobs import JobLog
from tilewalk.runtime.runner import Runner

KINDS = "footprints", "walks"


def graphillion(*arguments):
    return steady(partial(python_peer, "graphillion", "graphillion_paths.py", *arguments))


def counts(n=17):
    for kind in KINDS:
        ours, peer = command(f"{kind} {n}"), graphillion(kind, n)
        assert ours.output == peer.output
        report(f"`{kind} {n}`", ours.seconds, "Graphillion", peer.seconds)


def long_counts(questions=("footprints 32", "footprints 21 --tiling hexagon", "walks 38")):
    for arguments in questions:
        report_alone(f"`{arguments}`", command(arguments))


def lists():
    for kind in KINDS:
        arguments = f"{kind} 30 --list --limit 100000"
        peer = steady(partial(python_peer, None, "recursive_walks.py", kind, 30, 100_000))
        report(f"`{arguments}`", command(arguments).seconds, "a Python recursion", peer.seconds)


def samples(kinds=KINDS[:1]):
    for kind in kinds:
        arguments = f"{kind} 8 --sample 10000"
        peer = graphillion(kind, 8, 10_000)
        report(f"`{arguments}`", command(arguments).seconds, "Graphillion", peer.seconds)


def small_counts():
    counts(8)
    samples(KINDS[1:])


def every_tiling():
    """Each at the n where it has about 10^12 walks."""
    for name in tw.Tiling.NAMES:
        known = tw.Walks(6, name).counts()
        growth = (known[6] / known[4]) ** 0.5
        n = next(n for n in range(6, 99) if known[6] * growth ** (n - 6) > 1e12)
        long_counts([f"footprints {n} --tiling {name}", f"walks 40 --tiling {name} --sample 100"])


def the_split_for_a_cluster():
    """Work is counted by the sweep itself, so these figures are the same on any machine."""

    def work(job):
        job.run(log := JobLog())
        return log.work + PER_TILE * log.steps

    question = Question(tw.Tiling.load("square"), 0, "edge", 34, True)
    with Runner() as runner:
        shares = 1, counting.CLUSTER_SHARE
        plans = [counting.make_plan(question, runner, None, share, False) for share in shares]
        whole, split = (list(runner.map(work, counting.workload_of(own).jobs)) for own in plans)
    print_row(
        f"`footprints 34` on a cluster: the largest of {len(split)} jobs",
        f"{max(split) / sum(split):.1%}",
        f"unsplit: {max(whole) / sum(whole):.1%}",
        f"{sum(split) / sum(whole) - 1:.0%} more work",
    )


MANUAL = [counts, long_counts, lists, samples]
MORE = [small_counts, every_tiling, the_split_for_a_cluster]
