import random
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reference import LARGE_OPTIMA, OPTIMA, VARIANT_ROOMS, VARIANTS
from support.ricochet import (
    FORBIDS,
    breadth_first,
    crosses_itself,
    doors,
    route_key,
    sampled_routes,
)

import tilewalk as tw
from tilewalk.ricochet.at_least_once import branching
from tilewalk.runtime import runner

ONCE = [("once", forbid) for forbid in FORBIDS]
RULES = ONCE + [("at-least-once", forbid) for forbid in FORBIDS if "crossings" not in forbid]


@pytest.fixture
def compiled(monkeypatch):
    monkeypatch.setattr(runner, "LOADING_SECONDS", -1)


def least(room, visit="once", forbid=()):
    best = room.solve(visit, forbid=forbid)
    assert best.proved
    assert best.lower_bound == best.bounces == (best.route and best.route.check())
    if best.route and "crossings" in forbid:
        assert not crosses_itself(room.width, room.height, best.route.points)
    return best.bounces


@pytest.mark.parametrize("visit", OPTIMA)
def test_every_room_up_to_7x7(visit):
    assert [[least(tw.Room(w, h), visit) for w in range(1, 8)] for h in range(1, 8)] == OPTIMA[
        visit
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("visit", "width", "height", "bounces"), LARGE_OPTIMA)
def test_large_rooms(visit, width, height, bounces):
    assert least(tw.Room(width, height), visit) == bounces


@pytest.mark.parametrize("forbid", VARIANTS, ids=str)
def test_other_rules(forbid):
    assert [least(tw.Room(*size), forbid=forbid) for size in VARIANT_ROOMS] == VARIANTS[forbid]


def test_8x8_needs_its_joints():
    assert least(tw.Room(8, 8), forbid="joints") is None


def images(room):
    """The room mirrored, turned over its diagonal, and crossed the other way."""
    w, h, ends = room.width, room.height, (room.entrance, room.exit)
    across = {"left": "right", "right": "left"}
    over = {"left": "bottom", "bottom": "left", "right": "top", "top": "right"}
    yield tw.Room(w, h, *((across[a], k) if a in across else (a, w - 1 - k) for a, k in ends))
    yield tw.Room(h, w, *((over[a], k) for a, k in ends))
    yield tw.Room(w, h, *ends[::-1])


def check_every_door_pair(width, height, rules):
    """The oracle solves one room of each set of images, and the solver solves them all."""
    known = {}
    for pair in permutations(doors(width, height), 2):
        if tw.Room(width, height, *pair) not in known:
            alike = [tw.Room(width, height, *pair)]
            for room in alike:
                alike += set(images(room)) - set(alike)
            known |= dict.fromkeys(alike, tuple(breadth_first(alike[0], *rule) for rule in rules))
    for room, expected in known.items():
        assert tuple(least(room, *rule) for rule in rules) == expected, room


@pytest.mark.parametrize("size", [(1, 1), (2, 1), (3, 1), (2, 2), (3, 2)], ids=str)
def test_every_door_pair_against_the_oracle(size):
    check_every_door_pair(*size, RULES)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(4, 1), (4, 2), (3, 3), (4, 3), (4, 4)], ids=str)
def test_every_door_pair_of_larger_rooms(size, compiled):
    check_every_door_pair(*size, RULES)


def random_room(seed, sizes):
    draw = random.Random(seed)
    size = draw.choice(sizes)
    return tw.Room(*size, *draw.sample(doors(*size), 2)), draw.choice(ONCE)


@pytest.mark.parametrize("seed", range(12))
def test_compiled_searches_against_the_oracle(seed, compiled):
    room, rule = random_room(seed, [(3, 3), (4, 3), (5, 2), (4, 4)])
    assert least(room, *rule) == breadth_first(room, *rule)
    assert least(room) == breadth_first(room, "once")
    if room.width < 4:
        assert least(room, "at-least-once") == breadth_first(room, "at-least-once")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_seeded_larger_rooms_against_the_oracle(seed):
    room, _ = random_room(seed, [(5, 4), (5, 5), (6, 4), (7, 3), (8, 2)])
    assert least(room) == breadth_first(room, "once")


@pytest.mark.parametrize("seed", range(6))
def test_mirrored_and_reversed_rooms_agree(seed):
    room, rule = random_room(seed, [(5, 5), (6, 4), (6, 5)])
    for each in rule, ("at-least-once", ()):
        assert {least(other, *each) for other in images(room)} == {least(room, *each)}


@pytest.mark.parametrize(
    ("width", "height", "visit", "parts"),
    [
        (3, 3, "once", 6),
        (3, 3, "at-least-once", 6),
        (2, 2, "once", 6),
        (4, 2, "once", 6),
        (4, 3, "at-least-once", 12),
    ],
)
def test_all_routes_are_those_that_sampling_finds(width, height, visit, parts):
    best = tw.Room(width, height).solve(visit, all=True)
    keys = [route_key(route.points) for route in best.routes]
    assert len(keys) == len(set(keys))
    assert set(keys) == sampled_routes(best.room, visit, best.bounces, parts)
    assert not sampled_routes(best.room, visit, best.bounces - 1, parts)


@pytest.mark.parametrize("size", [(2, 2), (3, 2)], ids=str)
def test_all_routes_that_do_not_cross_are_those_that_sampling_finds(size):
    for pair in random.Random(0).sample(list(permutations(doors(*size), 2)), 8):
        best = tw.Room(*size, *pair).solve(forbid="crossings", all=True)
        bounces = best.bounces if best.route else 3
        expected = sampled_routes(best.room, "once", bounces, 6, may_cross=False)
        assert {route_key(route.points) for route in best.routes} == expected, pair


def test_chords_may_not_cross_inside_a_corner_tile():
    room = tw.Room(4, 4, "left:2", "right:3")
    assert least(room, forbid=["crossings"]) is None  # as the oracle says, in the slow tests
    assert crosses_itself(4, 4, room.solve().route.points)


def test_all_routes_of_4x4():
    routes = tw.Room(4, 4).solve("at-least-once", all=True).routes
    assert len({route_key(route.points) for route in routes}) == len(routes) == 16
    assert {route.check() for route in routes} == {3}
    assert len(tw.Room(4, 4).solve(all=True).routes) == 3
    assert tw.Room(4, 4).solve(forbid="grid-points", all=True).routes == ()


def test_large_denominators_only_widen_the_search(monkeypatch):
    monkeypatch.setattr(branching, "MAX_DENOMINATOR", 1)
    assert len(tw.Room(4, 3).solve("at-least-once", all=True).routes) == len(
        sampled_routes(tw.Room(4, 3), "at-least-once", 2, 12)
    )
    assert least(tw.Room(4, 4), "at-least-once") == 3


def test_simple_reasons():
    assert "colours" in tw.Room(100, 100).solve(forbid="grid-points").reason
    assert "one tile" in tw.Room(3, 3, "left:0", "bottom:0").solve().reason


def test_a_time_limit_never_reads_as_a_proof():
    reports = []
    best = tw.Room(12, 12).solve(time_limit=1, progress=reports.append)
    assert (best.route, best.proved, best.reason) == (None, False, "the time limit passed")
    assert 6 <= reports[0].lower_bound <= best.lower_bound
    best = tw.Room(10, 10).solve("at-least-once", time_limit=0.5, all=True)
    assert (best.route.check(), best.proved, best.routes) == (10, False, None)


@given(st.integers(17, 100), st.integers(17, 100), st.sampled_from(["once", "at-least-once"]))
def test_large_rooms_get_a_bound_and_a_zigzag(width, height, visit):
    best, short = tw.Room(width, height).solve(visit), min(width, height)
    assert not best.proved
    assert best.lower_bound >= short // 2
    if visit != "once" or short % 2:
        assert best.bounces == short - short % 2


def test_a_long_thin_room_is_proved_without_a_search():
    assert least(tw.Room(100, 5)) == 4


@pytest.mark.parametrize(
    "call",
    [
        lambda: tw.Room(4, 0),
        lambda: tw.Room(4, 1.5),
        lambda: tw.Room(4, 4, "left:4"),
        lambda: tw.Room(4, 4, "up:0"),
        lambda: tw.Room(4, 4, "right:0"),
        lambda: tw.Room(4, 4).solve("twice"),
        lambda: tw.Room(4, 4).solve("at-least-once", forbid="crossings"),
        lambda: tw.Room(4, 4).solve(time_limit=float("nan")),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(tw.InputError):
        call()


@pytest.mark.parametrize("want_all", [False, True])
def test_the_threads_do_not_change_the_answer(want_all):
    one, *others = (tw.Room(6, 6).solve(all=want_all, threads=count) for count in (1, 2, 5))
    assert one.bounces == 6
    assert others == [one, one]
