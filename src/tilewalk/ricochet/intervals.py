"""Exact intervals of positions on a site, from 0 to 1.

A bound is (numerator, denominator, nudge) with a positive denominator. The nudge is an
infinitesimal: +1 for an open lower bound, -1 for an open upper bound, and 0 for a closed one.
"""

from math import gcd

from tilewalk.kernels import Array, kernel

Bound = tuple[int, int, int]
Interval = tuple[Bound, Bound]

OPEN: Interval = (0, 1, 1), (1, 1, -1)
POINT: Interval = (0, 1, 0), (0, 1, 0)
EMPTY: Interval = (1, 1, 0), (0, 1, 0)
WORDS = 6  # of an interval in a flat array
SPAN_BITS = 15


@kernel
def is_below(a: Bound, b: Bound) -> bool:
    difference = a[0] * b[1] - b[0] * a[1]
    return difference < 0 or (difference == 0 and a[2] < b[2])


@kernel
def is_empty(interval: Interval) -> bool:
    return is_below(interval[1], interval[0])


@kernel
def intersection(a: Interval, b: Interval) -> Interval:
    return b[0] if is_below(a[0], b[0]) else a[0], b[1] if is_below(b[1], a[1]) else a[1]


def contains(outer: Interval, inner: Interval) -> bool:
    return not is_below(inner[0], outer[0]) and not is_below(outer[1], inner[1])


@kernel
def where_positive(interval: Interval, value: int, slope: int, or_zero: bool) -> Interval:
    """The part of an interval where `value + slope * position` is positive."""
    low, high = interval
    if slope > 0:
        bound = -value, slope, 0 if or_zero else 1
        return (bound, high) if is_below(low, bound) else interval
    if slope < 0:
        bound = value, -slope, 0 if or_zero else -1
        return (low, bound) if is_below(bound, high) else interval
    return interval if value > 0 or (value == 0 and or_zero) else EMPTY


@kernel
def in_lowest_terms(interval: Interval) -> Interval:
    low, high = interval
    a, b = gcd(low[0], low[1]), gcd(high[0], high[1])
    return (low[0] // a, low[1] // a, low[2]), (high[0] // b, high[1] // b, high[2])


@kernel
def span(interval: Interval) -> tuple[int, int]:
    """Two integers such that, if intervals meet, so do their spans: a quick first test.

    Different fractions with denominators up to 128 round differently, so their nudges can count.
    """
    low, high = interval
    first = 2 * ((low[0] << SPAN_BITS) // low[1]) + (low[2] if low[1] <= 128 else -1)
    last = 2 * ((high[0] << SPAN_BITS) // high[1]) + (high[2] if high[1] <= 128 else 1)
    return first, last


@kernel
def interval_at(words: Array, index: int) -> Interval:
    at = WORDS * index
    return (words[at], words[at + 1], words[at + 2]), (words[at + 3], words[at + 4], words[at + 5])


@kernel
def store_interval(words: Array, index: int, interval: Interval) -> None:
    at = WORDS * index
    words[at], words[at + 1], words[at + 2] = interval[0]
    words[at + 3], words[at + 4], words[at + 5] = interval[1]
