"""The geometry of chords, from one primitive: which of two points is seen on the left.

Site 2i is the i-th grid point of the wall, anticlockwise from the origin; site 2i + 1 is the open
piece after it. A chord passes from tile to tile through *gates*. A gate is the grid point on the
chord's right and the one on its left, which are the same if it goes exactly through that point:

    right x << 24 | right y << 16 | left x << 8 | left y

Positions on a site run from 0 to 1, and form exact intervals. A *bound* is (numerator, denominator,
nudge) with a positive denominator. The nudge is an infinitesimal: +1 for an open lower bound, -1
for an open upper bound, and 0 for a closed one.
"""

from math import gcd

from tilewalk.runtime.kernels import Int64s, Integers, kernel

Bound = tuple[int, int, int]
Interval = tuple[Bound, Bound]

OPEN: Interval = (0, 1, 1), (1, 1, -1)
POINT: Interval = (0, 1, 0), (0, 1, 0)
EMPTY: Interval = (1, 1, 0), (0, 1, 0)
WORDS = 6  # of an interval in a flat array
SPAN_BITS = 15
Site = tuple[int, int, int, int]  # its first point, and its direction or (0, 0)
Spot = tuple[int, int, int]  # x / w and y / w, as (x, y, w)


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
def interval_at(words: Integers, index: int) -> Interval:
    at = WORDS * index
    return (words[at], words[at + 1], words[at + 2]), (words[at + 3], words[at + 4], words[at + 5])


@kernel
def store_interval(words: Int64s, index: int, interval: Interval) -> None:
    at = WORDS * index
    words[at], words[at + 1], words[at + 2] = interval[0]
    words[at + 3], words[at + 4], words[at + 5] = interval[1]


@kernel
def site_at(width: int, height: int, site: int) -> Site:
    along, is_piece = site >> 1, site & 1
    if along < width:
        return along, 0, is_piece, 0
    if along < width + height:
        return width, along - width, 0, is_piece
    if along < 2 * width + height:
        return 2 * width + height - along, height, -is_piece, 0
    return 0, 2 * (width + height) - along, 0, -is_piece


@kernel
def site_of_point(width: int, height: int, x: int, y: int) -> int:
    if y == 0 or x == width:
        return 2 * (x + y)
    return 2 * (2 * (width + height) - x - y)


@kernel
def tile_beside(width: int, height: int, node: int) -> int:
    """Node 2 * site is in the tile by or after that site; node 2 * site + 1, in the one before."""
    x, y, dx, dy = site_at(width, height, (node >> 1) - (node & 1) | 1)
    return min(y, y + dx + dy) * width + min(x, x + dx - dy)


@kernel
def spot_at(site: Site, position: Bound) -> Spot:
    numerator, denominator, _ = position
    x, y, dx, dy = site
    return x * denominator + dx * numerator, y * denominator + dy * numerator, denominator


@kernel
def make_gate(right_x: int, right_y: int, left_x: int, left_y: int) -> int:
    return right_x << 24 | right_y << 16 | left_x << 8 | left_y


@kernel
def posts(gate: int) -> tuple[Spot, Spot, bool]:
    """A gate's right and left points, and whether they are the same."""
    right, left = (gate >> 24, gate >> 16 & 255, 1), (gate >> 8 & 255, gate & 255, 1)
    return right, left, gate >> 16 == gate & 65535


@kernel
def seeing(interval: Interval, site: Site, right: Spot, left: Spot, or_in_line: bool) -> Interval:
    """The part of an interval from which `left` is seen to the left of `right`."""
    right_x, right_y, right_w = right
    left_x, left_y, left_w = left
    per_x, per_y = right_y * left_w - right_w * left_y, right_w * left_x - right_x * left_w
    x, y, dx, dy = site
    value = per_x * x + per_y * y + right_x * left_y - right_y * left_x
    return where_positive(interval, value, per_x * dx + per_y * dy, or_in_line)


@kernel
def project(
    source: Site, start: Interval, target: Site, end: Interval, gates: Integers, among: range
) -> Interval:
    """The part of `end` that chords from `start` reach through the gates at these indices.

    Some chord from each point of `start` must pass them all. A falling range goes backwards.
    """
    low, high = start
    first, last = spot_at(source, low), spot_at(source, high)
    for index in among:
        right, left, is_exact = posts(gates[index])
        if among.step < 0:
            right, left = left, right
        end = seeing(end, target, first, right, is_exact and low[2] == 0)
        end = seeing(end, target, left, last, is_exact and high[2] == 0)
    return end if is_empty(end) else in_lowest_terms(end)
