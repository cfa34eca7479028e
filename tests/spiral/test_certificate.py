import random

import pytest
from support.spirals import by_the_rule

import tilewalk as tw
from tilewalk.spiral import numbering, tables
from tilewalk.spiral.certificate import certify
from tilewalk.spiral.reading import moved
from tilewalk.spiral.zones import UncertifiedError


def proved_conjecture(name, ring):
    own = tw.Spiral(name, ring=ring)._numbering
    for conjecture in tables.conjectures(own.simulation, own.anticlockwise):
        try:
            return own, conjecture, tables.prove(own.simulation, conjecture, own.steps)
        except UncertifiedError:
            continue
    raise AssertionError


def damaged(patterns, draw):
    patterns = list(patterns)
    index = draw.randrange(len(patterns))
    old = patterns[index]
    word, at = list(old.word), draw.randrange(len(old.word))
    nudge = draw.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
    changes = [
        {"word": (*word[:at], moved(word[at], nudge), *word[at + 1 :])},
        {"word": (*word[:at], *word[at + 1 :])},
        {"word": (*word, word[at])},
        {"repeats": old.repeats + 1},
        {"growth": old.growth + 2},
        {"per_lap": moved((*old.per_lap, 0), nudge)[:2]},
    ]
    if old.growth:
        changes.append({"per_repeat": moved((*old.per_repeat, 0), nudge)[:2]})
    if at:
        changes.append({"word": (*word[: at - 1], word[at], word[at - 1], *word[at + 1 :])})
    patterns[index] = old._replace(**draw.choice(changes))
    return patterns


@pytest.mark.parametrize(
    ("name", "ring"),
    [("square", "corner"), ("floret", "corner"), ("cairo", "edge"), ("4.6.12", "edge")],
)
def test_damaged_tables_are_rejected(name, ring):
    own, conjecture, _ = proved_conjecture(name, ring)
    draw = random.Random(name)
    for part in ["narrow", "wide"] * 50:
        wrong = conjecture._replace(**{part: damaged(getattr(conjecture, part), draw)})
        with pytest.raises(UncertifiedError):
            tables.prove(own.simulation, wrong, own.steps)


def test_tables_that_are_inverse_but_out_of_order_are_rejected(monkeypatch):
    """With the simulation's check taken away, the proof alone must see a swap in every lap."""
    own, conjecture, _ = proved_conjecture("square", "corner")
    monkeypatch.setattr("tilewalk.spiral.certificate._check_prefix", lambda *arguments: None)
    tables.prove(own.simulation, conjecture, own.steps)
    narrow = list(conjecture.narrow)
    a, b, *rest = narrow[2].word
    narrow[2] = narrow[2]._replace(word=(b, a, *rest))
    _, wide = tables.widen(narrow, conjecture.outline.period, tables.DEPTHS[0])
    with pytest.raises(UncertifiedError, match="order"):
        tables.prove(own.simulation, conjecture._replace(narrow=narrow, wide=wide), own.steps)


def test_tables_for_another_spiral_are_rejected():
    _, _, found = proved_conjecture("square", "corner")
    other = tw.Spiral(direction=1)._numbering
    with pytest.raises(UncertifiedError):
        certify(other.simulation, found.laps, found.zones, other.steps)


def test_without_a_certificate_it_is_simulated_and_then_refused(monkeypatch):
    monkeypatch.setattr(tables, "MAX_TILES_READ", 0)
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
