"""Count the walks of a strip, by adding up the paths through its automaton as that is built.

A path through the automaton is a walk without a direction. Each signature has two counts for each
number of tiles: of such paths, and of their swept ends that lie on a start tile.
"""

from typing import NamedTuple

import numpy as np

from tilewalk.paths.sweep import signatures
from tilewalk.paths.sweep.sets import records
from tilewalk.paths.sweep.signatures import LAST_END, NONE, SKIP, Automaton, Layer
from tilewalk.paths.sweep.strip import Strip
from tilewalk.paths.sweep.tally import Modulus, add_counts, save_sweep
from tilewalk.runtime.checkpoint import Snapshot
from tilewalk.runtime.jobs import JobLog
from tilewalk.runtime.kernels import Int8s, Int64s, allocating_kernel, kernel, unsigned
from tilewalk.runtime.runner import compiled


class Counts(NamedTuple):
    """Signature s has the pairs from first[s] up to first[s + 1], beginning with its past."""

    first: Int64s
    pairs: Int64s


def count_walks(strip: Strip, modulus: Modulus, log: JobLog, saved: Snapshot | None) -> list[int]:
    """Return the counts by number of tiles."""
    automaton, totals = Automaton(strip, True, log), [0] * (strip.budget + 1)
    counts = Counts(np.array([0, 2]), np.array([1, 0]))
    if saved:
        automaton.resume(saved.facts["tile"], *saved.arrays[:2])
        counts, totals = Counts(*saved.arrays[2:]), saved.facts["totals"]
    past, tables = automaton.past, automaton.held_bytes
    for tile, layer in enumerate(automaton.layers(), automaton.tile):
        new = compiled(_new_counts)(layer, strip.budget)
        compiled(_follow_arcs)(layer, counts, past, new, strip.starts[tile % strip.phases], modulus)
        counts, past = new, layer.past
        automaton.held_bytes = tables + 2 * counts.pairs.nbytes
        if layer.finished != NONE:
            start, stop = counts.first[layer.finished : layer.finished + 2]
            walks = counts.pairs[start + 1 : stop : 2].tolist()
            for tiles, number in enumerate(walks, int(past[layer.finished])):
                totals[tiles] += strip.weight(tile) * number
        if log.is_snapshot_due():
            save_sweep(log, modulus, tile + 1, totals, records(automaton.signatures), past, *counts)
    return totals


@allocating_kernel
def _new_counts(layer: Layer, budget: int) -> Counts:
    first = np.zeros(len(layer.past) + 1, np.int64)
    for target in range(len(layer.past)):
        space = budget - layer.need[target] - layer.past[target] + 1
        first[target + 1] = first[target] + 2 * space
    return Counts(first, np.zeros(first[-1], np.int64))


@kernel
def _follow_arcs(
    layer: Layer, old: Counts, past: Int8s, new: Counts, start_weight: int, modulus: Modulus
) -> None:
    first_arc = 0
    for source, degree in enumerate(layer.degrees):
        start, size = old.first[source], old.first[source + 1] - old.first[source]
        for index in range(first_arc, first_arc + degree):
            arc = layer.arcs[unsigned(index)]
            target, move = signatures.target_of(arc), signatures.move_of(arc)
            later_by = past[source] + (move != SKIP) - layer.past[unsigned(target)]
            to = new.first[unsigned(target)] + 2 * later_by
            fits = min(size, new.first[unsigned(target + 1)] - to)
            add_counts(new.pairs, to, old.pairs, start, fits, 1, modulus)
            if move >= LAST_END and start_weight:
                for k in range(0, fits, 2):  # each path gains an end on a start tile
                    paths, ends = start + k, to + k + 1
                    add_counts(new.pairs, ends, old.pairs, paths, 1, start_weight, modulus)
        first_arc += degree
