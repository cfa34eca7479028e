"""Stage 2: go back through the automaton, keep only what can finish in time, and turn its arcs.

Stage 1 knows each signature's past exactly, but only a bound on its need. From the far end the
need is exact too, so stage 3, which follows close behind, never meets a dead end.
"""

from typing import NamedTuple

import numpy as np

from tilewalk.paths.sweep.signatures import NONE, SKIP, Layer, make_arc, move_of, target_of
from tilewalk.runtime import kernels
from tilewalk.runtime.kernels import Int8s, Int32s, Int64s, allocating_kernel, kernel, unsigned

HOPELESS = 127


class Survivors(NamedTuple):
    """The signatures between two tiles that lie on a walk, renumbered by rising past."""

    numbers: Int32s  # by old number; NONE for those dropped
    need: Int8s  # by new number
    past: Int8s  # by new number
    within: Int64s  # those below within[t] have a past of fewer than t tiles


class Turned(NamedTuple):
    """The sources of all the arcs that equal `key` are sources[first[key]:first[key + 1]]."""

    first: Int32s
    sources: Int32s


@allocating_kernel
def survivors(layer: Layer, following: Layer, later: Survivors, budget: int) -> Survivors:
    """Of the signatures after `layer`, given those after the layer that follows it."""
    need = np.empty(len(layer.past), np.int8)
    within = np.zeros(budget + 3, np.int64)
    _find_need(following, later, need)
    if layer.finished != NONE:
        need[layer.finished] = 0
    for old, past in enumerate(layer.past):
        within[past + 2] += past + need[old] <= budget
    _accumulate(within)
    count = within[-1]
    numbers = np.empty(len(need), np.int32)
    kept = Survivors(numbers, np.empty(count, np.int8), np.empty(count, np.int8), within)
    for old, past in enumerate(layer.past):
        numbers[old] = NONE
        if past + need[old] <= budget:
            new = numbers[old] = within[past + 1]
            within[past + 1] += 1
            kept.past[new], kept.need[new] = past, need[old]
    return kept


@allocating_kernel
def turn_arcs(layer: Layer, earlier: Survivors, later: Survivors, budget: int) -> Turned:
    """A counting sort of the arcs that lie on a walk."""
    first = np.zeros(4 * len(later.need) + 2, np.int32)
    keys, sources = np.empty(len(layer.arcs), np.int32), np.empty(len(layer.arcs), np.int32)
    start = count = 0
    for old, degree in enumerate(layer.degrees):
        source = earlier.numbers[old]
        for index in range(start, start + degree * (source != NONE)):
            arc = layer.arcs[unsigned(index)]
            if earlier.past[source] + _need_by(arc, later) <= budget:
                keys[count] = make_arc(later.numbers[target_of(arc)], move_of(arc))
                sources[count] = source
                first[keys[count] + 2] += 1
                count += 1
        start += degree
    _accumulate(first)
    ordered = np.empty(count + kernels.BLOCK, np.int32)
    for index in range(count):
        ordered[first[keys[index] + 1]] = sources[index]
        first[keys[index] + 1] += 1
    return Turned(first, ordered)


@kernel
def _find_need(layer: Layer, later: Survivors, need: Int8s) -> None:
    start = 0
    for source in range(len(need)):
        least, degree = HOPELESS, layer.degrees[source] if len(layer.degrees) else 0
        for index in range(start, start + degree):
            least = min(least, _need_by(layer.arcs[unsigned(index)], later))
        need[source] = least
        start += degree


@kernel
def _need_by(arc: int, later: Survivors) -> int:
    target = later.numbers[unsigned(target_of(arc))]
    return HOPELESS if target == NONE else later.need[unsigned(target)] + (move_of(arc) != SKIP)


@kernel
def _accumulate(counts: "Int32s | Int64s") -> None:
    for index in range(1, len(counts)):
        counts[index] += counts[index - 1]
