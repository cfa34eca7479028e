import pickle
from collections import Counter
from itertools import combinations, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.paths import all_walks
from support.reference import OEIS
from support.tilings import ELBOW

import tilewalk as tw
from tilewalk.paths import collection, sampling
from tilewalk.tiling.tiling import short_tile

CASES = [
    (8, "square", 0, "edge"),
    (4, "square", 0, "corner"),
    (5, "floret", 2, "edge"),
    (4, "4.6.12", 4, "edge"),
    (4, ELBOW, 1, "corner"),
]


def shortened(case):
    tiling = tw.Tiling.load(case[1])
    return [tuple(short_tile(tiling, tile) for tile in walk) for walk in all_walks(*case)]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_each_is_listed_once(case):
    expected = shortened(case)
    assert sorted(tw.Walks(*case)) == sorted(expected)
    footprints = list(tw.Footprints(*case))
    assert Counter(footprints) == Counter(set(map(frozenset, expected)))
    assert all(set(f.walk()) == f and f.walk() in tw.Walks(*case) for f in footprints[::17])


@pytest.mark.parametrize("case", CASES, ids=str)
@pytest.mark.parametrize("most_tails", [1, 30, 10**9])
def test_each_footprint_is_listed_by_its_first_walk(case, most_tails, monkeypatch):
    monkeypatch.setattr(collection, "MAX_TAILS", most_tails)
    firsts = {}
    for walk in tw.Walks(*case):
        firsts.setdefault(frozenset(walk), walk)
    assert [footprint.walk() for footprint in tw.Footprints(*case)] == list(firsts.values())


def test_footprints_up_to_symmetry_are_the_oeis_polyominoes():
    def free(tiles):
        images = [
            [(a * x, b * y)[::c] for x, y in tiles]
            for a in (1, -1)
            for b in (1, -1)
            for c in (1, -1)
        ]
        return min(
            tuple(sorted((x - min(own)[0], y - min(own)[1]) for x, y in own)) for own in images
        )

    assert [len(set(map(free, tw.Footprints(n)))) for n in range(8)] == OEIS["A252653"][:8]


def test_listing_is_lazy_and_in_a_fixed_order():
    assert next(iter(tw.Walks(2))) == ((0, 0), (1, 0), (2, 0))
    for name in "square", "kisrhombille", "3.12.12":
        assert [len(f) for f in islice(tw.Footprints(1000, name), 3)] == [1001] * 3


def test_membership():
    footprints, box = tw.Footprints(4), [(x, y) for x in range(-1, 3) for y in range(-1, 3)]
    expected = set(footprints)
    assert all(
        (tiles in footprints) == (frozenset(tiles) in expected) for tiles in combinations(box, 5)
    )
    assert [(0, 0), (1, 0), (1, 1)] in tw.Walks(2)
    for other in (
        [(0, 0), (1, 1), (1, 0)],
        [(0, 0), (1, 0), (0, 0)],
        [(1, 0), (0, 0), (0, 1)],
        "abc",
        7,
        [],
    ):
        assert other not in tw.Walks(2)


def test_a_large_board_is_decided_at_once():
    def board(x0):
        return {(x - x0, y) for x in range(9) for y in range(9)}

    assert set(tw.Footprints(80).find(board(0)).walk()) == board(0)
    assert tw.Footprints(80).find(board(1)) is None  # it starts on the rarer colour


@pytest.mark.parametrize("kind", [tw.Walks, tw.Footprints])
@pytest.mark.parametrize(
    "case", [(5, "square", 0, "edge"), (3, "4.8.8", 1, "edge"), (3, "cairo", 3, "edge")], ids=str
)
def test_samples_are_uniform(kind, case, monkeypatch):
    monkeypatch.setattr(sampling, "MAX_SHORT_WALKS", 1)  # so that even short walks are joined up
    every = list(kind(*case))
    seen = Counter(kind(*case).sample(30 * len(every), seed=1))
    assert seen.keys() == set(every)
    chi_square = sum((count - 30) ** 2 / 30 for count in seen.values())
    assert abs(chi_square - len(every)) < 4 * (2 * len(every)) ** 0.5


@given(st.integers(0, 10**9), st.integers(0, 40))
def test_a_seed_gives_the_same_valid_sample(seed, n):
    footprints = tw.Footprints(n)
    [footprint] = footprints.sample(1, seed)
    assert footprint == next(footprints.samples(seed))
    assert footprint.walk() in tw.Walks(n)


def test_limits(monkeypatch):
    for call in lambda: iter(tw.Walks(1001)), lambda: tw.Walks(201).sample(1):
        with pytest.raises(tw.LimitError, match="limit"):
            call()
    monkeypatch.setattr(sampling, "MAX_HALVES", 3)
    with pytest.raises(tw.LimitError, match="tries"):
        tw.Walks(100).sample(1)


def test_shapes_are_immutable_values():
    footprint = next(iter(tw.Footprints(1)))
    assert repr(footprint) == "<Footprint on square: 0,0 1,0>"
    assert pickle.loads(pickle.dumps(footprint)).walk() == footprint.walk() == ((0, 0), (1, 0))
    with pytest.raises(AttributeError):
        footprint.tiling = None


def test_a_walk_can_be_made_by_hand():
    walk = tw.Walk([[0, 0], [1, 0], [0, 1]], "hexagon")
    assert walk in tw.Walks(2, "hexagon")
    assert walk.footprint().walk().tiling.name == "hexagon"
