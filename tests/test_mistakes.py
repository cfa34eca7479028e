"""Whatever a caller gets wrong, the error is ours and names the cause."""

from itertools import cycle
from pathlib import Path

import numpy as np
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
