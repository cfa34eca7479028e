"""Turn a chain of moves into the points of a route."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from tilewalk.ricochet.checker import Point
from tilewalk.ricochet.geometry import site_at
from tilewalk.ricochet.intervals import OPEN, Interval, intersection, is_empty
from tilewalk.ricochet.moves import Moves, image


def witness(moves: Moves, chain: Sequence[int]) -> list[Point] | None:
    """Pull the exit back through the moves, then go forward by simple fractions.

    This is exact for integers of any size. It returns None if no route makes these moves.
    """
    onward = [OPEN]  # the points from which the rest of the chain can be followed
    for move in reversed(chain):
        onward.insert(0, image(moves, move, onward[0], True))
        if is_empty(onward[0]):
            return None
    positions = [_well_inside(onward[0])]
    for move, rest in zip(chain, onward[1:]):
        here = (*positions[-1].as_integer_ratio(), 0)
        positions.append(_well_inside(intersection(image(moves, move, (here, here), False), rest)))
    nodes = [moves.entrance, *(moves.targets[move] for move in chain)]
    sites = [site_at(moves.width, moves.height, node >> 1) for node in nodes]
    return [(x + dx * at, y + dy * at) for (x, y, dx, dy), at in zip(sites, positions)]


def _well_inside(interval: Interval) -> Fraction:
    """At an end of its interval a chord grazes a grid point, so keep to the middle half."""
    low, high = (Fraction(numerator, denominator) for numerator, denominator, _ in interval)
    return _simplest(low + (high - low) / 4, high - (high - low) / 4)


def _simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator from `low` to `high`, by continued fractions."""
    whole = floor(low)
    if whole == low or whole + 1 <= high:
        return Fraction(whole + (whole != low))
    return whole + 1 / _simplest(1 / (high - whole), 1 / (low - whole))
