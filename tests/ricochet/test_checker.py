import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.ricochet import crosses_itself, tiles_passed, wall_points

import tilewalk as tw
from tilewalk.ricochet.checker import passage

GOOD = [["0", "5/2"], ["1/2", "0"], ["5/2", "3"], ["3", "1/2"]]


def route(text, size=(3, 3), **rules):
    return tw.Route(*size, [point.split(",") for point in text.split()], **rules)


def test_numbers_as_people_type_them():
    typed = (
        '{"Width": 3, "HEIGHT": 3, "points": [[0, 2.5], [" 1 / 2", 0.0], ["2.50", 3], [3, 5e-1]]}'
    )
    assert tw.Route.from_json(typed) == tw.Route(3, 3, GOOD)
    assert tw.Route.from_json(typed).check() == 2
    assert tw.Route(3, 3, [(0, 0.1)]).points[0][1] == Fraction(1, 10)


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (route("0,5/2"), "at least two points"),
        (route("0,2 3,1/2"), "not strictly inside the entrance"),
        (route("0,5/2 3,1"), "not strictly inside the exit"),
        (
            route("0,5/2 1,1 3,1/2"),
            r"chord 1 ends at \(1, 1\) by tile \(1, 1\), which is not on the wall",
        ),
        (route("0,5/2 3,4 3,1/2"), "outside the room"),
        (route("0,5/2 3,1/4 3,1/2"), "in a doorway"),
        (route("0,5/2 3,1 3,1/2"), "on a door post"),
        (route("0,5/2 3,3 3,1/2"), "in a corner"),
        (route("0,5/2 1,0 3,1/2", forbid="joints"), "on a joint"),
        (route("0,5/2 1,0 1,0 3,1/2"), "chord 2 has no length"),
        (route("0,5/2 1,0 1,3 3,1/2"), "chord 2 runs along the line x = 1"),
        (route("0,5/2 3,5/2 3,1/2"), "chord 2 runs along the line x = 3"),
        (route("0,5/2 3,5/2 0,3/2 3,1/2"), r"chord 2 enters tile \(1, 2\) again, after chord 1"),
        (route("0,5/2 3,1/2"), r"no chord passes tile \(0, 0\)"),
        (route("0,3/2 2,1/2", (2, 2), forbid="grid-points"), r"through the grid point \(1, 1\)"),
    ],
)
def test_the_first_broken_rule_is_named(broken, message):
    with pytest.raises(tw.RouteError, match=message):
        broken.check()


def test_a_crossing_is_named():
    points, rules = "0,1/2 5/3,3 11/4,0 1/8,3 0,5/2", {"entrance": "left:0", "exit": "left:2"}
    assert route(points, **rules).check() == 3
    with pytest.raises(tw.RouteError, match=r"chord 3 crosses chord 1 at \(1, 2\)") as caught:
        route(points, **rules, forbid="crossings").check()
    assert (caught.value.chord, caught.value.tile) == (3, (0, 2))


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ("0,0.5 0.8,1 0.8,0 0.2,1 1,0.5", r"chord 3 crosses chord 1 at \(4/11, 8/11\)"),
        ("0,0.5 0.2,1 0.4,0 0.2,1 1,0.5", r"chord 3 crosses chord 2 at \(2/5, 0\)"),
    ],
)
def test_chords_can_cross_within_a_tile(points, message):
    assert route(points, (1, 1)).check() == 3
    with pytest.raises(tw.RouteError, match=message):
        route(points, (1, 1), forbid="crossings").check()


@given(st.lists(st.integers(0, 3), max_size=5))
def test_crossings_agree_with_the_order_round_the_wall(choices):
    walls = [
        [at for at, own, _ in wall_points(1, 1, 5) if own == wall] for wall in ("top", "bottom")
    ]
    points = [(0, Fraction(1, 2)), *(walls[k % 2][at] for k, at in enumerate(choices)), (1, 0.25)]
    try:
        is_valid = tw.Route(1, 1, points, forbid="crossings").check() == len(choices)
    except tw.RouteError:
        is_valid = False
    assert is_valid != crosses_itself(1, 1, points)


@given(
    *[st.fractions(0, 5, max_denominator=6)] * 2, st.sampled_from([(0, 0), (0, 1), (1, 0), (1, 1)])
)
def test_the_tiles_of_a_chord(a, b, walls):
    start, end = (Fraction(0), a), (Fraction(5), b) if walls[0] else (b, Fraction(5 * walls[1]))
    if not any(p == q and p.denominator == 1 for p, q in zip(start, end)):
        assert tuple(tile for tile, _ in passage(start, end)) == tiles_passed(start, end)


anything = st.recursive(
    st.one_of(
        st.none(),
        st.booleans(),
        st.integers(-1, 4),
        st.floats(),
        st.text("01/.e-: left", max_size=8),
    ),
    lambda inner: st.lists(inner, max_size=3),
)


@given(st.sampled_from(["width", "points", "entrance", "visit", "forbid"]), anything, anything)
def test_only_our_errors_come_from_any_file(key, value, coordinate):
    for change in {key: value}, {"points": [[0, coordinate], *GOOD[1:]]}:
        try:
            assert (
                tw.Route.from_json(
                    json.dumps({"width": 3, "height": 3, "points": GOOD} | change)
                ).check()
                == 2
            )
        except tw.TilewalkError as error:
            assert "\n" not in str(error)  # noqa: PT017


def test_a_route_can_be_saved_and_loaded():
    room = tw.Room(4, 3, "bottom:1", "top:2")
    route = room.solve("at-least-once", forbid="joints").route
    assert tw.Route.from_json(route.to_json()) == route
    assert tw.Route.from_json(route.to_json().replace("{", '{"weight": 3, ')) == route
