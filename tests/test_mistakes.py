"""Whatever a caller gets wrong, the error is ours and names the cause."""

import sys
from decimal import Decimal
from fractions import Fraction
from inspect import signature
from itertools import cycle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tilewalk as tw

MISTAKES = {
    "np.stack": lambda: tw.Spiral().number((np.array([1, 2]), np.array([3, 4]))),
    "a list or a range": lambda: tw.Spiral().graph(10),
    "cannot step": lambda: tw.Walk([(0, 0), (5, 0)]),
    "none twice": lambda: tw.Walk([(0, 0), (1, 0), (0, 0)]),
    "at least one tile": lambda: tw.Walk([]),
    "find": lambda: tw.Footprint({(0, 0), (1, 0)}),
    "number of steps": lambda: tw.Walks("square", 3),
    "progress must be a function": lambda: tw.Walks(3).count(progress=True),
    "checkpoint must be a path": lambda: tw.Walks(3).count(checkpoint=3),
    "insist must be True or False": lambda: tw.Walks(3).count(insist="no"),
    "all must be True or False": lambda: tw.Room(3, 3).solve(all="no"),
    "must be a function": lambda: tw.Room(3, 3).solve(progress=1),
    "text of its file": lambda: tw.Route.from_json(Path("route.json")),
    "JSON object": lambda: tw.Route.from_json("route.json"),
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_the_cause_is_named(cause):
    with pytest.raises(tw.InputError, match=cause):
        MISTAKES[cause]()


def test_an_endless_list_is_no_walk():
    assert cycle([(0, 0)]) not in tw.Walks(3)


HUGE = 10**5000
ODD_VALUES = [
    None, -1, 1.5, float("nan"), 1j, Decimal("NaN"), object(), {}, [[]],
    "", "a\0.toml", "\ud800/", "x" * 5000, b"\xff",
    -HUGE, [HUGE], [(0, HUGE), (HUGE, 0, HUGE)], {HUGE: 1}, Fraction(HUGE, 3),
    range(-1, 10**30), [range(10**30)], (range(10**30),) * 2,
    np.array(3.0), np.array([1, 2]), np.zeros((2, 2, 2)), np.ma.masked, pd.DataFrame({"a": ["x"]}),
]  # fmt: skip
SPIRAL, SQUARE, POINTS = tw.Spiral(), tw.Tiling.load("square"), [(0, 0.5), (1, 0.5)]
CALLS = [
    (tw.Tiling, {"periods": SQUARE.periods, "tiles": SQUARE.tiles}),
    (lambda x: tw.Tiling([(x, 0), (0, 1)], SQUARE.tiles), {"x": 1}),
    (tw.Tiling.load, {"source": "square"}),
    (SQUARE.steps, {}),
    (SQUARE.centre, {"tile": (0, 0)}),
    (lambda k: SQUARE.polygon((0, 0, k)), {"k": 0}),
    (SQUARE.graph, {"tiles": [(0, 0)]}),
    (tw.Spiral, {}),
    *((call, {"n": 1}) for call in (SPIRAL.neighbours, SPIRAL.locate, SPIRAL.tiles, SPIRAL.centre)),
    (SPIRAL.number, {"tile": (0, 0)}),
    (SPIRAL.ring_size, {"ring": 1}),
    (SPIRAL.graph, {"numbers": [1]}),
    (tw.Walks, {"n": 1}),
    (tw.Walks(2).count, {}),
    (tw.Walks(2).estimate, {}),
    (tw.Walks(2).sample, {"k": 1}),
    (tw.Footprints(1).find, {"tiles": []}),
    (tw.Walk, {"tiles": [(0, 0)]}),
    (tw.Room, {"width": 1, "height": 1}),
    (tw.Room(1, 1).solve, {}),
    (tw.Route, {"width": 1, "height": 1, "points": POINTS}),
    (lambda x: tw.Route(1, 1, [(x, 0)]).check(), {"x": 0}),
    (tw.Route.from_json, {"text": tw.Route(1, 1, POINTS).to_json()}),
    (tw.draw, {"subject": SPIRAL}),
    (lambda value: tw.draw(SPIRAL, [1], colour=lambda n: value).svg, {"value": 1}),
    (lambda value: str(tw.draw(SPIRAL, [1], colour=lambda n: value)), {"value": 1}),
    (tw.draw(tw.Room(1, 1)).save, {"path": "room.svg"}),
]


@pytest.mark.parametrize(("call", "usual"), CALLS, ids=[call.__qualname__ for call, _ in CALLS])
def test_only_our_errors_leave_the_library(call, usual, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    strays = []
    for name in signature(call).parameters.keys() - {"cluster"}:  # any text would be an address
        for index, value in enumerate(ODD_VALUES):
            try:
                call(**usual | {name: value})
            except tw.TilewalkError as error:
                strays += [(name, index, "lines")] * ("\n" in str(error))
            except Exception as error:
                strays.append((name, index, repr(error)[:80]))
    assert strays == []


@pytest.mark.parametrize(
    ("package", "call"),
    [
        ("networkx", lambda: SPIRAL.graph([1])),
        ("distributed", lambda: tw.Walks(3).count(cluster=object())),
    ],
)
def test_a_missing_package_comes_with_a_command_for_this_python(package, call, monkeypatch):
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(tw.TilewalkError, match=f"run `.*pip install.* {package}`") as caught:
        call()
    assert sys.executable in str(caught.value)
