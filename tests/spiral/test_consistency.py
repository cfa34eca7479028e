"""One suite for every tiling and option."""

import pickle
import random
from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.spirals import by_the_rule
from support.tilings import ODD, random_tiling

import tilewalk as tw
from tilewalk.spiral import arrays
from tilewalk.tiling.files import BUILT_IN
from tilewalk.tiling.tiling import short_tile

EDGES = [n + step for n in (2**31, 2**53, 2**62, 2**63 - 2**50, 2**63 - 4) for step in range(-3, 4)]


@pytest.fixture(autouse=True)
def always_compiled(monkeypatch):
    monkeypatch.setattr(arrays, "SECONDS_PER_ELEMENT", 1)


def check(spiral):
    first, tiling = spiral.first, spiral.tiling
    assert spiral.number(spiral.locate(10**100)) == 10**100
    count = 2 * spiral._numbering.tables().forms_from + 5000
    options = spiral.start, spiral.ring, spiral.direction, spiral.clockwise
    tiles = by_the_rule(tiling, count, *options)
    numbers = {tile: n for n, tile in enumerate(tiles, first)}
    every = np.arange(first, first + count)
    assert spiral.locate(every).tolist() == [list(short_tile(tiling, tile)) for tile in tiles]
    assert (spiral.number(np.array(tiles)) == every).all()

    draw = random.Random(count)
    near = [*range(first, 30), *(draw.randrange(first, count // 2) for _ in range(150))]
    steps = tiling.steps(spiral.touch)
    for n in near:
        i, j, kind = tiles[n - first]
        assert spiral.locate(n) == short_tile(tiling, (i, j, kind))
        expected = tuple(numbers[i + di, j + dj, to] for di, dj, to in steps[kind])
        assert spiral.neighbours(n, "anticlockwise") == expected

    ring = 10**6 + draw.randrange(100)
    corner = spiral._numbering.ring_start(ring)
    assert spiral._numbering.ring_start(ring + 1) == corner + spiral.ring_size(ring)
    far = [
        *EDGES,
        *range(corner - 9, corner + 9),
        *(draw.randrange(2**k) + 1 for k in range(10, 63, 2)),
    ]
    located = spiral.locate(np.array(near + far))
    assert spiral.number(located).tolist() == near + far
    for order in "ascending", "anticlockwise":
        rows = spiral.neighbours(np.array(near + far), order).tolist()
        for n, row in zip(near + far, rows):
            around = spiral.neighbours(n, order)
            assert row == [*around, *[-1] * (len(row) - len(around))]
    for n, tile in zip(near + far, located.tolist()):
        assert spiral.locate(n) == tuple(tile)
        assert spiral.number(tuple(tile)) == n
        assert spiral.neighbours(n) == tuple(sorted(spiral.neighbours(n, "anticlockwise")))
        assert all(n in spiral.neighbours(other) for other in spiral.neighbours(n))


def drawn(tiling, ring, seed):
    draw, tiling = random.Random(f"{tiling}{ring}{seed}"), tw.Tiling.load(tiling)
    start = draw.randrange(len(tiling.tiles))
    direction = draw.randrange(len(tiling.steps()[start]))
    touch = draw.choice(["edge", "corner"])
    return tw.Spiral(tiling, start, ring, touch, direction, draw.random() < 0.5, draw.randrange(2))


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_default_spiral(name):
    check(tw.Spiral(name))


@pytest.mark.parametrize("ring", ["corner", "edge"])
@pytest.mark.parametrize("tiling", [*BUILT_IN, *ODD], ids=str)
def test_other_options(tiling, ring):
    check(drawn(tiling, ring, 0))


@pytest.mark.parametrize("seed", range(12))
def test_random_tilings(seed):
    check(drawn(random_tiling(seed), "corner", seed))


@pytest.mark.parametrize("seed", [0, 11])
def test_tilings_whose_laps_have_hundreds_of_rings(seed):
    spiral = tw.Spiral(random_tiling(seed, 20))
    check(spiral)
    assert spiral._numbering.tables().laps.period > 100


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN)
def test_every_option(name):
    tiling = tw.Tiling.load(name)
    for start, own in enumerate(tiling.steps()):
        for ring, direction, clockwise in product(
            ["corner", "edge"], range(len(own)), [False, True]
        ):
            touch, first = ["edge", "corner"][(direction + clockwise) % 2], (start + direction) % 2
            check(tw.Spiral(tiling, start, ring, touch, direction, clockwise, first))


FLORET = tw.Spiral("floret")


@given(st.integers(1, 10**1000))
def test_number_inverts_locate(n):
    assert FLORET.number(FLORET.locate(n)) == n


@given(st.integers(), st.integers(), st.integers(0, 5))
def test_locate_inverts_number(i, j, kind):
    assert FLORET.locate(FLORET.number((i, j, kind))) == (i, j, kind)


def test_the_rest_of_the_interface():
    spiral = tw.Spiral(first=0, clockwise=True)
    assert list(islice(spiral.tiles(), 3)) == [(0, 0), (1, 0), (1, -1)]
    assert list(islice(FLORET.tiles(10**20), 2)) == [
        FLORET.locate(10**20),
        FLORET.locate(10**20 + 1),
    ]
    assert spiral.centre(2) == (1.5, -0.5)
    assert spiral.polygon(1) == ((2, 0), (2, 1), (1, 1), (1, 0))
    assert sorted(FLORET.graph(range(1, 100))[12]) == [11, 13, 30, 31, 32]
    assert pickle.loads(pickle.dumps(spiral)) == spiral != tw.Spiral()
    assert spiral.number([np.int8(1), 0]) == spiral.number(np.array([1, 0])) == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda: FLORET.neighbours(0),
        lambda: FLORET.neighbours(1.0),
        lambda: FLORET.neighbours(True),
        lambda: FLORET.neighbours("12"),
        lambda: FLORET.neighbours(12, "sideways"),
        lambda: FLORET.locate(-(10**5000)),
        lambda: FLORET.number((1, 2)),
        lambda: FLORET.number((1, 2, 6)),
        lambda: FLORET.number((1, 2, -1)),
        lambda: FLORET.number(7),
        lambda: FLORET.ring_size(-1),
        lambda: tw.Spiral(start=1),
        lambda: tw.Spiral(direction=4),
        lambda: tw.Spiral(first=2),
        lambda: tw.Spiral(clockwise="no"),
        lambda: tw.Spiral(ring="side"),
        lambda: tw.Spiral(7),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(tw.InputError):
        call()
