import random

import pytest
from support.spirals import by_the_rule

import tilewalk as tw
from tilewalk.spiral import numbering, tables
from tilewalk.spiral.laps import UncertifiedError, moved


def proved_conjecture(name, ring):
    own = tw.Spiral(name, ring=ring)._numbering
    for conjecture in tables.conjectures(own.simulation, own.anticlockwise):
        if conjecture.first_ring == own.tables().first_ring:
            return own, conjecture
    raise AssertionError


def damaged(pattern, draw):
    def changed(items, at, *new):
        return (*items[:at], *new, *items[at + 1 :])

    nudge = draw.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
    ring = draw.randrange(len(pattern.words))
    word = pattern.words[ring]
    at = draw.randrange(len(word))
    words = [
        changed(word, at, moved(word[at], nudge)),
        changed(word, at),
        changed(word, at, word[at], word[at]),
    ]
    if at:
        words.append((*word[: at - 1], word[at], word[at - 1], *word[at + 1 :]))
    changes = [{"words": changed(pattern.words, ring, new)} for new in words]
    changes += [
        {"outwards": moved((*pattern.outwards, 0), nudge)[:2]},
        {"words": pattern.words * 2},
    ]
    if pattern.last_tiles:
        changes.append({"along": moved((*pattern.along, 0), nudge)[:2]})
        last = moved(pattern.last_tiles[0], pattern.along, draw.choice([1, -1]))
        changes.append({"last_tiles": changed(pattern.last_tiles, 0, last)})
    return pattern._replace(**draw.choice(changes))


@pytest.mark.parametrize(
    ("name", "ring"),
    [("square", "corner"), ("floret", "corner"), ("cairo", "edge"), ("4.6.12", "edge")],
)
def test_damaged_tables_are_rejected(name, ring):
    own, conjecture = proved_conjecture(name, ring)
    draw = random.Random(name)
    for _ in range(100):
        patterns = list(conjecture.patterns)
        zone = draw.randrange(len(patterns))
        patterns[zone] = damaged(patterns[zone], draw)
        with pytest.raises(UncertifiedError):
            tables.Tables(own.simulation, conjecture._replace(patterns=patterns), own.steps)


def test_tables_that_only_agree_with_the_simulation_are_not_enough():
    """These match every ring that is checked, but their sides are too short for the proof."""
    own = tw.Spiral("kisrhombille")._numbering
    first = next(tables.conjectures(own.simulation, own.anticlockwise))
    with pytest.raises(UncertifiedError, match="too short"):
        tables.Tables(own.simulation, first, own.steps)


def test_tables_for_another_spiral_are_rejected():
    _, conjecture = proved_conjecture("square", "corner")
    other = tw.Spiral(direction=1)._numbering
    with pytest.raises(UncertifiedError):
        tables.Tables(other.simulation, conjecture, other.steps)


def test_without_a_certificate_it_is_simulated_and_then_refused(monkeypatch):
    monkeypatch.setattr("tilewalk.spiral.conjecture.MAX_CORE", 0)
    monkeypatch.setattr(numbering, "MAX_SIMULATED", 9000)
    spiral = tw.Spiral("floret")
    tiles = by_the_rule(spiral.tiling, 9100)
    assert spiral.locate(9000) == tiles[8999]
    assert spiral.number(tiles[8999]) == 9000
    assert (
        spiral.neighbours([8999, 9000]).tolist()
        == tw.Spiral("floret").neighbours([8999, 9000]).tolist()
    )
    for call in (
        lambda: spiral.locate(9001),
        lambda: spiral.number(tiles[9000]),
        lambda: spiral.number((10**9, 0, 0)),
        lambda: spiral.neighbours([1, 10**9]),
        lambda: spiral.ring_size(10**9),
    ):
        with pytest.raises(tw.LimitError, match="simulated"):
            call()
