import numpy as np
import pandas as pd
import pytest

import tilewalk as tw
from tilewalk.spiral import arrays

FLORET = tw.Spiral("floret")


@pytest.fixture(autouse=True, params=["compiled", "looped"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(arrays, "SECONDS_PER_ELEMENT", int(request.param == "compiled"))
    monkeypatch.setattr(arrays, "CHUNK", 1000)


@pytest.mark.parametrize(
    "dtype", ["int8", "uint8", "int16", ">i4", "uint32", "int64", "uint64", object]
)
def test_any_integer_type_shape_and_layout(dtype):
    numbers = np.arange(1, 121).astype(dtype).reshape(4, 5, 6).T[::2]
    numbers.flags.writeable = False
    around, tiles = FLORET.neighbours(numbers), FLORET.locate(numbers)
    assert (around.dtype, around.shape, tiles.shape) == (np.int64, (3, 5, 4, 5), (3, 5, 4, 3))
    assert tuple(around[2, 1, 3]) == FLORET.neighbours(int(numbers[2, 1, 3]))
    assert (FLORET.number(np.asfortranarray(tiles.astype("int16"))) == numbers).all()


def test_lists_ranges_and_nothing():
    expected = [list(FLORET.neighbours(n)) for n in range(9000, 3, -3)]
    assert FLORET.neighbours(range(9000, 3, -3), threads=3).tolist() == expected
    assert FLORET.neighbours([[12], [34]]).tolist() == [
        [[11, 13, 30, 31, 32]],
        [[15, 33, 35, 64, 65]],
    ]
    assert tw.Spiral().number([(2, 1), (-3, 4)]).tolist() == [12, 64]
    assert FLORET.neighbours([]).shape == (0, 5)
    assert FLORET.number([]).shape == FLORET.number(FLORET.locate(range(0))).shape == (0,)


@pytest.mark.parametrize(
    "numbers",
    [
        np.array([5, 2**63 - 1]),
        np.array([5, 2**64 - 1], np.uint64),
        [5, 2**63],
        [5, 10**30],
        range(2**63 - 1, 2**63 + 1),
    ],
)
def test_what_int64_cannot_hold_comes_as_python_integers(numbers):
    around = FLORET.neighbours(numbers)
    assert around.dtype == object
    assert list(map(tuple, around)) == [FLORET.neighbours(int(n)) for n in numbers]
    assert FLORET.number(FLORET.locate(numbers)).tolist() == list(map(int, numbers))


def test_far_tiles_do_not_wrap():
    tiles = np.array([[0, 0], [2**31, 0], [-(2**63), 2**63 - 1]])
    assert tw.Spiral().number(tiles).tolist() == [
        tw.Spiral().number(tuple(t)) for t in tiles.tolist()
    ]


def test_short_rows_are_padded():
    assert tw.Spiral("4.8.8", first=0).neighbours([0, 2]).tolist() == [
        [1, 2, 3, 4, 5, 6, 7, 8],
        [0, 1, 3, 13, -1, -1, -1, -1],
    ]


@pytest.mark.parametrize(
    "call",
    [
        lambda: FLORET.neighbours(np.array([3, 0])),
        lambda: FLORET.locate([1, -1]),
        lambda: FLORET.locate(np.array([1.0])),
        lambda: FLORET.locate([1, 2.5]),
        lambda: FLORET.locate(np.array([True])),
        lambda: FLORET.locate([[1], [2, 3]]),
        lambda: FLORET.locate(["1"]),
        lambda: FLORET.number(np.zeros((4, 2), int)),
        lambda: FLORET.number(np.array([[0, 0, 6]])),
    ],
)
def test_bad_arrays(call):
    with pytest.raises(tw.InputError):
        call()


def test_an_answer_past_the_memory_is_refused():
    with pytest.raises(tw.LimitError, match="memory"):
        FLORET.neighbours(range(1, 10**30))


def test_a_dataframe_of_tiles_is_read_by_its_columns():
    square, frame = tw.Spiral(), pd.DataFrame({"n": [12, 64], "j": [1, 4], "i": [2, -3]}, [7, 9])
    for table in frame, frame.astype("Int64"), frame[["i", "j"]].set_axis(["x", "y"], axis=1):
        assert square.number(table).tolist() == [12, 64]
    assert square.number(frame.rename(columns={"j": " J"})).tolist() == [12, 64]
    assert square.tiling.centre(frame.loc[7]) == square.centre(12)
    far = pd.DataFrame({"i": np.array([2**63 + 1], np.uint64), "j": [1]})
    assert square.number(far).tolist() == [square.number((2**63 + 1, 1))]
    for call in lambda: square.number(frame[["j", "n"]]), lambda: frame in tw.Walks(1):
        with pytest.raises(tw.InputError):
            call()
    assert frame.apply(square.number, axis=1).tolist() == [12, 64]
    assert square.locate(frame.n).tolist() == [[2, 1], [-3, 4]]
    for columns in (frame.i, frame.j), [frame.i, frame.j], ([2, -3], [1, 4]):
        with pytest.raises(tw.InputError, match=r"np\.stack"):
            square.number(columns)


def test_a_mask_is_kept_and_what_it_hides_is_not_read():
    square, numbers = tw.Spiral(), np.ma.masked_less([[12, -5], [0, 64]], 1)
    tiles = square.locate(numbers)
    assert tiles.tolist() == [[[2, 1], [None, None]], [[None, None], [-3, 4]]]
    assert square.number(tiles).tolist() == square.number(list(tiles)).tolist() == numbers.tolist()
    assert square.number(np.ma.masked_equal([[2, 1], [7, 0]], 7)).tolist() == [12, None]
    assert square.neighbours(numbers)[0].tolist() == [[3, 11, 13, 29], [None] * 4]
    with pytest.raises(tw.InputError):
        square.locate(np.ma.array(12, mask=True))
