import random
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.paths import brute_counts
from support.reference import FOOTPRINTS, OEIS
from support.tilings import ODD, random_tiling, repeated

import tilewalk as tw
from tilewalk.paths.counting import make_plan, workload_of
from tilewalk.paths.listing import listed_counts
from tilewalk.paths.planning.frames import smallest_layout
from tilewalk.paths.planning.planner import Planner, Question
from tilewalk.paths.sweep.frontier import joined
from tilewalk.paths.sweep.job import StripJob
from tilewalk.runtime import machine
from tilewalk.runtime.jobs import JobLog
from tilewalk.runtime.kernels import kernel
from tilewalk.runtime.runner import Runner, compiled
from tilewalk.tiling.files import BUILT_IN

WALKS = {
    ("square", "edge"): "A001411",
    ("hexagon", "edge"): "A001334",
    ("triangle", "edge"): "A001668",
    ("square", "corner"): "A272763",
}


def planner(tiling, start=0, touch="edge"):
    return Planner(Question(tw.Tiling.load(tiling), start, touch, 0, True), Runner(1))


def strip_counts(strip, footprints, **options):
    return StripJob(strip, footprints).run(JobLog(), **options)["counts"]


def swept(plan, n, footprints, cuts=0, **options):
    strips = [piece for strip in plan.strips(n + 1) for piece in strip.pieces(cuts)]
    totals = map(sum, zip(*(strip_counts(strip, footprints, **options) for strip in strips)))
    return [1, *(total // plan.divisor for total in list(totals)[2:])]


@pytest.mark.parametrize(
    ("tiling", "touch", "n"),
    [
        ("square", "edge", 25),
        ("hexagon", "edge", 16),
        ("triangle", "edge", 34),
        ("floret", "edge", 17),
        ("square", "corner", 13),
    ],
)
def test_footprints_match_the_reference(tiling, touch, n):
    assert tw.Footprints(n, tiling, touch=touch).counts() == FOOTPRINTS[tiling, touch][: n + 1]


@pytest.mark.slow
@pytest.mark.parametrize(("tiling", "touch"), FOOTPRINTS)
def test_footprints_match_the_whole_reference(tiling, touch):
    expected = FOOTPRINTS[tiling, touch]
    assert tw.Footprints(len(expected) - 1, tiling, touch=touch).counts() == expected


@pytest.mark.parametrize(("tiling", "touch"), WALKS)
def test_walks_match_the_oeis(tiling, touch):
    expected = OEIS[WALKS[tiling, touch]][:32]
    assert tw.Walks(len(expected) - 1, tiling, touch=touch).counts() == expected


def check_against_brute_force(tiling, start, touch, seed):
    footprints, walks = brute_counts(20_000, tiling, start, touch)
    n, own = len(walks) - 1, planner(tiling, start, touch)
    assert tw.Footprints(n, tiling, start, touch).counts() == footprints
    assert tw.Walks(n, tiling, start, touch).counts() == walks
    for frame, cuts in (0, 0), (random.Random(seed).randrange(len(own.frames)), seed % 2):
        assert swept(own.plan(frame), n, True, cuts) == footprints
        assert swept(own.plan(frame), n, False, cuts) == walks


@pytest.mark.parametrize("touch", ["edge", "corner"])
@pytest.mark.parametrize("tiling", [*BUILT_IN, *ODD], ids=str)
def test_every_tiling_against_brute_force(tiling, touch):
    tiling = tw.Tiling.load(tiling)
    unlike = {len(own): start for start, own in enumerate(tiling.steps(touch))}
    for start in unlike.values():
        check_against_brute_force(tiling, start, touch, start + len(tiling.name))


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.sampled_from(["edge", "corner"]))
def test_random_tilings_against_brute_force(seed, touch):
    tiling = random_tiling(seed)
    check_against_brute_force(tiling, seed % len(tiling.tiles), touch, seed)


@settings(max_examples=12)
@given(
    st.sampled_from(["square", "triangle", "4.8.8", "cairo", *ODD]),
    st.tuples(st.integers(1, 3), st.integers(2, 3), st.integers(-2, 2)),
    st.sampled_from(["edge", "corner"]),
    st.integers(0, 100),
)
def test_a_needlessly_large_unit_cell_is_reduced(small, times, touch, seed):
    large = repeated(small, *times)
    start = seed % len(large.tiles)
    assert len(smallest_layout(large, start, touch).steps) <= len(tw.Tiling.load(small).tiles)
    check_against_brute_force(large, start, touch, seed)


def test_tiles_of_different_sizes_may_count_as_one_kind():
    boxes = [[[0, low], [1, low], [1, high], [0, high]] for low, high in pairwise([0, 1, 3, 9])]
    rows = tw.Tiling([[1, 0], [0, 9]], boxes)
    assert len(smallest_layout(rows, 2, "edge").steps) == 1
    assert tw.Footprints(18, rows, 2).counts() == FOOTPRINTS["square", "edge"][:19]


@pytest.mark.slow
@pytest.mark.parametrize("touch", ["edge", "corner"])
@pytest.mark.parametrize("name", BUILT_IN)
def test_every_start(name, touch):
    for start in range(len(tw.Tiling.load(name).tiles)):
        n, own = len(brute_counts(5000, name, start, touch)[1]) + 1, planner(name, start, touch)
        for footprints in True, False:
            expected = listed_counts(tw.Tiling.load(name).steps(touch), start, n, footprints)
            for frame in {0, start % len(own.frames)}:
                assert swept(own.plan(frame), n, footprints) == expected


@pytest.mark.parametrize("frame", [0, 1])
@pytest.mark.parametrize("cuts", [1, 3])
def test_the_pieces_of_a_strip_add_up(frame, cuts):
    plan = planner("square").plan(frame)
    assert swept(plan, 15, True, cuts) == FOOTPRINTS["square", "edge"][:16]
    assert swept(plan, 15, False, cuts) == OEIS["A001411"][:16]


def test_counts_are_exact_past_the_word_size():
    plan = planner("square").plan(0)
    assert FOOTPRINTS["square", "edge"][16] > 2 ** (2 * 10)
    assert swept(plan, 16, True, word_bits=10) == FOOTPRINTS["square", "edge"][:17]
    assert swept(plan, 16, False, word_bits=10) == OEIS["A001411"][:17]


def test_counts_are_exact_past_64_bits():
    """A strip two squares wide is cheap at any length. Narrow words give the same huge count."""
    strip = next(s for s in planner("square", 0, "corner").plan(0).strips(90) if s.width == 2)
    counts = strip_counts(strip, False)
    assert counts[-1] > 2**100
    assert counts == strip_counts(strip, False, word_bits=23)


def test_a_state_larger_than_a_batch(monkeypatch):
    from tilewalk.paths.sweep import sets

    new_batch = sets.new_batch
    monkeypatch.setattr(
        sets,
        "new_batch",
        lambda kind, size, members: new_batch(kind, size, 1 if "times" in kind.names else members),
    )
    assert swept(planner("square").plan(0), 18, True) == FOOTPRINTS["square", "edge"][:19]


@kernel
def _joined(a, b):
    return joined(a, b)


@given(st.binary(min_size=16, max_size=16))
def test_the_vector_instructions_join_costs_as_the_plain_code_does(data):
    a, b = np.frombuffer(data, np.int64).tolist()
    assert compiled(_joined)(a, b) == joined(a, b)


def test_no_steps_and_bad_arguments():
    assert tw.Footprints(0).count() == tw.Walks(0, "floret").count(frame=0) == 1
    for call in (
        lambda: tw.Walks(-1),
        lambda: tw.Walks(1.5),
        lambda: tw.Walks(3, start=1),
        lambda: tw.Walks(3).count(threads=0),
        lambda: tw.Walks(3).count(frame=99),
    ):
        with pytest.raises(tw.InputError):
            call()


def test_work_that_cannot_fit_is_refused_unless_we_insist(monkeypatch):
    for n, message in (1000, "limit is 120"), (70, "memory"):
        with pytest.raises(tw.LimitError, match=message):
            tw.Footprints(n).count()
    monkeypatch.setattr(machine, "memory_limit", lambda: 100 << 20)
    with pytest.raises(tw.LimitError, match="100 MiB"):
        tw.Footprints(23).count()
    assert tw.Footprints(23).count(insist=True) == FOOTPRINTS["square", "edge"][23]


def test_the_forecast_of_work_is_close():
    question = Question(tw.Tiling.load("square"), 0, "edge", 24, True)
    with Runner(2) as runner:
        workload = workload_of(make_plan(question, runner, 0, 1, True))
    log = JobLog()
    for job in workload.jobs:
        job.run(log)
    assert 0.5 < workload.work / log.work < 2
    assert sum(job.share for job in workload.jobs) == pytest.approx(1)


def test_progress_rises_to_one_and_can_stop_the_count():
    reports = []
    tw.Walks(26).count(progress=reports.append)
    done = [report.done for report in reports]
    assert (done[0], done[-1]) == (0, 1)
    assert all(b > a - 1e-9 for a, b in pairwise(done))

    def stop(progress):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        tw.Walks(36).count(progress=stop, frame=0)


def test_even_a_small_count_reports_that_it_is_done():
    reports = []
    assert tw.Walks(3).count(progress=reports.append) == 36
    assert [report.done for report in reports] == [1]
