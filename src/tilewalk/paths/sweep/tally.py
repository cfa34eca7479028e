"""Exact counts of any size from 64-bit words.

A sweep counts modulo a number. Nearly always no count gets that far, and the result is exact as it
stands. Otherwise the strip is swept again with more moduli, until their product passes a bound on
the answer, and the Chinese remainder theorem gives it.
"""

from collections.abc import Callable, Iterator
from math import gcd, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewalk.errors import bug
from tilewalk.runtime.checkpoint import Snapshot
from tilewalk.runtime.jobs import JobLog
from tilewalk.runtime.kernels import Int64s, kernel, unsigned

WORD_BITS = 61  # a count plus twice another still fits


class Modulus(NamedTuple):
    value: int
    reached: Int64s  # one flag


@kernel
def add_counts(
    target: Int64s, to: int, source: Int64s, start: int, size: int, times: int, modulus: Modulus
) -> None:
    """Residues run from 1 to the modulus, so that 0 always means "none at all"."""
    for k in range(size):
        total = target[unsigned(to + k)] + times * source[unsigned(start + k)]
        if total > modulus.value:
            total = (total - 1) % modulus.value + 1
            modulus.reached[0] = 1
        target[unsigned(to + k)] = total


def exact_counts(sweep: Callable[[Modulus], list[int]], bound: int, bits: int) -> list[int]:
    """Return the counts that `sweep` gives modulo its argument. None is above `bound`."""
    known: list[int] = []
    product = 1
    for value in _coprime_moduli(bits):
        modulus = Modulus(value, np.zeros(1, np.int64))
        residues = sweep(modulus)
        if not modulus.reached[0]:
            return residues
        inverse = pow(product, -1, value)
        known = known or [0] * len(residues)
        known = [a + (b - a) * inverse % value * product for a, b in zip(known, residues)]
        product *= value
        if product > bound:
            return known
    raise bug(f"words of {bits} bits are too narrow")


def save_sweep(
    log: JobLog, modulus: Modulus, tile: int | None, totals: list[int], *arrays: NDArray[Any]
) -> None:
    """Keep a snapshot of a sweep between two tiles, or after the last if `tile` is None."""
    facts = {"tile": tile, "totals": totals, "reached": int(modulus.reached[0])}
    log.save(modulus.value, Snapshot(facts, arrays))


def _coprime_moduli(bits: int) -> Iterator[int]:
    chosen: list[int] = []
    for value in range(1 << bits, 1, -1):
        if gcd(value, prod(chosen)) == 1:
            chosen.append(value)
            yield value
