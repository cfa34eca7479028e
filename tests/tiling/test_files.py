import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.tilings import BRICK

import tilewalk as tw
from tilewalk.tiling.files import BUILT_IN

UNIT = [[1, 0], [0, 1]]
SQUARE = [[1, 0], [1, 1], [0, 1], [0, 0]]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: "\n\n  " + text.replace("\n", "  \n\n"),
        str.upper,
    ],
)
def test_a_file_as_people_save_it(brick_file, change):
    brick_file.write_bytes(change(brick_file.read_text()).encode())
    assert tw.Tiling.load(brick_file)._contacts == BRICK._contacts


@pytest.mark.parametrize(
    "tile",
    [
        [[1, 0], [0, 0], [0, 1], [1, 1]],
        [*SQUARE, SQUARE[0]],
        [[1, 0], [0, 0], [0, 1], [1, 1], [1.0001, 0]],
        [[1, 0], [1, 0.5], [1, 1], [1, 1], [0, 1], [0, 0]],
        [[x + 1000, y - 77.5] for x, y in SQUARE],
        [[1.001, 0], [1, 0.999], [0, 1], [0, 0]],
    ],
    ids=["clockwise", "closed", "roughly closed", "spare points", "far away", "rounded"],
)
def test_a_tile_as_people_type_it(tile):
    assert tw.Tiling(UNIT, [tile])._contacts == tw.Tiling.load("square")._contacts


@pytest.mark.parametrize("name", BUILT_IN)
def test_three_decimals_are_enough(name):
    exact = tw.Tiling.load(name)

    def rounded(points):
        return [[round(x, 3), round(y, 3)] for x, y in points]

    assert (
        tw.Tiling(rounded(exact.periods), list(map(rounded, exact.tiles)))._contacts
        == exact._contacts
    )


def test_a_skewed_or_large_unit_cell_gives_the_same_spiral():
    skewed = tw.Tiling([[1, 0], [1000, -1]], [SQUARE])
    large = tw.Tiling(
        [[2, 0], [0, 3]], [[[x + i, y + j] for x, y in SQUARE] for i in range(2) for j in range(3)]
    )
    for n in 1, 12, 5000, 10**40:
        expected = tw.Spiral().neighbours(n)
        assert tw.Spiral(skewed).neighbours(n) == tw.Spiral(large).neighbours(n) == expected


@pytest.mark.parametrize(
    ("periods", "tiles", "message"),
    [
        ([[2, 0], [0, 1]], [SQUARE], r"tile 0, at its edge from \(1, 0\) to \(1, 1\), .* gap"),
        ([[0.8, 0], [0, 1]], [SQUARE], "tile 0, at its edge .* overlap"),
        (UNIT, [SQUARE, SQUARE], "tile 1, at its edge .* overlaps tile 0"),
        (UNIT, [SQUARE, [[x + 0.5, y + 0.5] for x, y in SQUARE]], "cover the plane 2 times"),
        (UNIT, [[[1.01, 0], [1, 1], [0, 1], [0, 0]]], "tile 0, at its edge .* misses"),
        (UNIT, [[[0, 0], [3, 2], [3, 0], [0, 1]]], "tile 0 crosses"),
        (UNIT, [[[0, 0], [1, 1], [2, 2]]], "tile 0 has no area"),
        ([[1, 0], [2, 0]], [SQUARE], "on one line"),
        (UNIT, [], "one or more polygons"),
        (UNIT, SQUARE, "tile 0 must be a list of three or more points"),
        (UNIT, [[[0, 0], [1, 0], ["1", 1]]], "must hold numbers"),
        (UNIT, [[[0, 0], [1, 0], [float("nan"), 1]]], "must hold numbers"),
    ],
)
def test_what_does_not_tile_is_refused_with_the_fault(periods, tiles, message):
    with pytest.raises(tw.InputError, match=message):
        tw.Tiling(periods, tiles)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"periods = [", "not valid TOML"),
        (b"tiles = []", "'periods' is missing"),
        (b"tile = []", "unknown key 'tile'"),
        (b"tiles = []\nTILES = []", "given twice"),
        ("name = 'x'".encode("utf-16"), "not UTF-8"),
        (b"#" * (2 << 20), "limit of 1 MiB"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_named(tmp_path, content, message):
    (tmp_path / "bad.toml").write_bytes(content)
    with pytest.raises(tw.TilewalkError, match=f"bad.toml: .*{message}"):
        tw.Tiling.load(tmp_path / "bad.toml")


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(tw.InputError, match="did you mean floret"):
        tw.Tiling.load("florit")


coordinates = st.one_of(st.integers(-3, 3), st.floats(), st.sampled_from([0.5, 1e-9, 1e9, 0.866]))
points = st.tuples(coordinates, coordinates)


@given(
    st.one_of(st.just(UNIT), st.lists(points, max_size=3)),
    st.lists(st.lists(points, max_size=6), max_size=3),
)
def test_only_our_errors_come_from_any_polygons(periods, tiles):
    try:
        tiling = tw.Tiling(periods, tiles)
    except tw.TilewalkError:
        return
    assert all(len(contacts) >= 3 for contacts in tiling._contacts)
