from functools import partial
from itertools import islice

import pytest
from support.reference import FAR_ROWS, FLORET_ROWS, OEIS
from support.spirals import by_hugging

import tilewalk as tw
from tilewalk.tiling.files import BUILT_IN
from tilewalk.tiling.tiling import short_tile

WALLED_IN = {
    "trihexagonal",
    "truncated-hexagonal",
    "snub-hexagonal",
    "snub-square",
    "triakis",
    "kisrhombille",
    "tetrakis",
}


def test_the_puzzles_own_answers():
    for n, *neighbours in FLORET_ROWS:
        assert tw.Spiral("floret").neighbours(n) == tuple(neighbours)
    # From the sibling puzzle, "guruguru square".
    assert [tw.Spiral().neighbours(n) for n in (12, 34, 77)] == [
        (3, 11, 13, 29),
        (15, 33, 35, 61),
        (46, 76, 78, 116),
    ]


@pytest.mark.parametrize("name", FAR_ROWS)
def test_far_rows(name):
    spiral = tw.Spiral(name)
    for n, *differences in FAR_ROWS[name]:
        assert spiral.neighbours(n) == tuple(n + difference for difference in differences)


def test_coordinates_are_the_oeis_ones():
    for name, sequence in ("square", "A174344"), ("hexagon", "A307011"):
        assert [tile[0] for tile in islice(tw.Spiral(name).tiles(), 50)] == OEIS[sequence]


@pytest.mark.parametrize(
    ("name", "sequence"), [("floret", "A250120"), ("cairo", "A219529"), ("rhombille", "A008579")]
)
def test_edge_rings_are_the_coordination_sequences(name, sequence):
    spiral = tw.Spiral(name, ring="edge")
    assert [spiral.ring_size(k) for k in range(50)] == OEIS[sequence]


def test_far_rings():
    assert tw.Spiral().ring_size(10**50) == 8 * 10**50
    # The cairo sequence rises by 16 in every three terms.
    assert tw.Spiral("cairo", ring="edge").ring_size(3 * 10**30 + 1) == 16 * 10**30 + 5


def test_the_trapped_knight():
    spiral, path = tw.Spiral(), [1]
    jumps = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
    seen = {1}
    while True:
        x, y = spiral.locate(path[-1])
        free = {spiral.number((x + a, y + b)) for a, b in jumps} - seen
        if not free:
            break
        path.append(min(free))
        seen.add(path[-1])
    assert (path[:50], len(path), path[-1]) == (OEIS["A316667"], 2016, 2084)


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_puzzles_rule_is_ours_wherever_it_fills_the_plane(name):
    spiral = tw.Spiral(name)
    hugging = list(map(partial(short_tile, spiral.tiling), by_hugging(spiral.tiling, 6000)))
    assert (hugging == list(islice(spiral.tiles(), 6000))) == (name not in WALLED_IN)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["square", "hexagon", "triangle", "floret"])
def test_the_puzzles_rule_to_a_million(name):
    spiral = tw.Spiral(name)
    path = by_hugging(spiral.tiling, 1_030_000)
    numbers, steps = {tile: n for n, tile in enumerate(path, 1)}, spiral.tiling.steps()
    for n, (i, j, kind) in enumerate(path[: 10**6], 1):
        assert spiral.neighbours(n) == tuple(
            sorted(numbers[i + a, j + b, k] for a, b, k in steps[kind])
        )
