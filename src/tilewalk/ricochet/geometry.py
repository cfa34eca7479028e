"""The geometry of chords, from one primitive: which of two points is seen on the left.

Site 2i is the i-th grid point of the wall, anticlockwise from the origin; site 2i + 1 is the open
piece after it. A chord passes from tile to tile through *gates*. A gate is the grid point on the
chord's right and the one on its left, which are the same if it goes exactly through that point:

    right x << 24 | right y << 16 | left x << 8 | left y
"""

from tilewalk.kernels import Array, kernel
from tilewalk.ricochet.intervals import (
    Bound,
    Interval,
    in_lowest_terms,
    is_empty,
    where_positive,
)

Site = tuple[int, int, int, int]  # its first point, and its direction or (0, 0)
Spot = tuple[int, int, int]  # x / w and y / w, as (x, y, w)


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
    source: Site, start: Interval, target: Site, end: Interval, gates: Array, among: range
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
