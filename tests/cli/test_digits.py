import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tilewalk.cli import digits


@given(st.text("0129-,\n", max_size=12), st.integers(1, 2))
def test_the_compiled_reader_agrees_with_int_or_declines(text, columns):
    rows = digits.read_rows(text, columns)
    if rows is not None:
        assert rows.tolist() == [list(map(int, line.split(","))) for line in text.split()]


@given(st.lists(st.tuples(*[st.integers(1 - 2**63, 2**63 - 1)] * 2), min_size=1))
def test_the_compiled_writer_agrees_with_str(rows):
    assert bytes(digits.write_rows(np.array(rows), ["", ",", "\n"], 2, "")).decode() == "".join(
        f"{a},{b}\n" for a, b in rows
    )
