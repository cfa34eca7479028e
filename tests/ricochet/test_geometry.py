from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reference import CHORD_CLASSES
from support.ricochet import tiles_passed

from tilewalk.ricochet.geometry import (
    contains,
    intersection,
    is_empty,
    posts,
    site_at,
    site_of_point,
    span,
)
from tilewalk.ricochet.moves import Tracer, find_moves, image, trace
from tilewalk.ricochet.puzzle import read_room
from tilewalk.runtime.runner import Runner


@pytest.mark.parametrize("n", range(2, 7))
def test_the_number_of_chord_classes(n):
    tracer = Tracer(n, n, [True] * 8 * n, True, [0] * 2 * n, [0] * (2 * n + 1))
    corners = {site_of_point(n, n, x, y) for x in (0, n) for y in (0, n)}
    by_points = Counter()
    for node in range(16 * n):
        if node & 1 and (node & 2 or node >> 1 in corners):
            continue
        chords = trace(tracer, node)
        for end, first, stop in zip(chords.ends, [0, *chords.stops], chords.stops):
            inner = sum(posts(gate)[2] for gate in chords.gates[first + 1 : stop])
            by_points[min(inner + (not node & 2) + (not end & 1), 2)] += 1
    none, many = CHORD_CLASSES[0][n - 2], CHORD_CLASSES[2][n - 2]
    assert by_points == {0: none, 1: none + many + 4 * (n - 1), 2: many}


@cache
def moves_of_5x4():
    return find_moves(read_room(5, 4, None, None), Runner(plain_seconds=0))


positions = st.fractions(0, 1, max_denominator=12).filter(lambda f: 0 < f < 1)


@given(st.integers(0, 10**6), positions, positions)
def test_each_real_chord_belongs_to_exactly_the_move_with_its_tiles(choice, start, end):
    moves = moves_of_5x4()
    chosen = choice % len(moves.sources)
    nodes = moves.sources[chosen], moves.targets[chosen]
    points, bounds = [], []
    for node, at in zip(nodes, (start, end)):
        x, y, dx, dy = site_at(5, 4, node >> 1)
        points.append((x + dx * at, y + dy * at))
        bounds.append(((*(at if node & 2 else Fraction(0)).as_integer_ratio(), 0),) * 2)
    found = [
        move
        for move, (source, target) in enumerate(zip(moves.sources, moves.targets))
        if (source, target >> 1) == (nodes[0], nodes[1] >> 1)
        and contains(image(moves, move, bounds[0], False), bounds[1])
    ]
    expected = [y * 5 + x for x, y in tiles_passed(*points)]
    assert [moves.passed(move) for move in found] == [expected] * bool(expected)
    assert all(contains(image(moves, move, bounds[1], True), bounds[0]) for move in found)


fractions = st.one_of(st.fractions(0, 1, max_denominator=128), st.fractions(0, 1))


@given(fractions, st.sampled_from([0, 1, 10**-9, 10**-4]), st.booleans(), st.booleans())
def test_intervals_that_meet_have_spans_that_meet(point, overlap, low_is_open, high_is_open):
    above = (*point.as_integer_ratio(), int(low_is_open)), (2, 1, 0)
    below = (-1, 1, 0), (*(point + Fraction(overlap)).as_integer_ratio(), -high_is_open)
    assert is_empty(intersection(above, below)) or span(above)[0] <= span(below)[1]
