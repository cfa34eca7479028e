"""Turn a chain of moves into the points of a route."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from tilewalk.errors import bug
from tilewalk.ricochet.checker import Point
from tilewalk.ricochet.geometry import OPEN, Interval, intersection, is_empty, site_at
from tilewalk.ricochet.moves import Moves, image

MAX_ROUTES = 50_000


class TooManyRoutesError(Exception):
    """A list of all the best routes has passed its limit."""


class Finds:
    """Chains that make routes. Two are the same route if each chord passes the same tiles."""

    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._image = lru_cache(1 << 14)(partial(image, moves))  # routes share most of their chords
        self.chains: dict[tuple[tuple[int, ...], ...], list[int]] = {}

    def add(self, chain: list[int]) -> None:
        """Of the chains for one route, keep the one that touches the fewest grid points."""
        moves = self._moves
        key = tuple(tuple(sorted(moves.passed(move))) for move in chain)
        known = self.chains.get(key)
        is_better = not known or sum(map(moves.pins, chain)) < sum(map(moves.pins, known))
        if is_better and self._onward(chain):
            self.chains[key] = chain
        if len(self.chains) > MAX_ROUTES:
            raise TooManyRoutesError(f"there are more best routes than the limit of {MAX_ROUTES:,}")

    def routes(self) -> Iterator[list[Point]]:
        return (self.witness(self.chains[key]) for key in sorted(self.chains))

    def witness(self, chain: Sequence[int]) -> list[Point]:
        """Pull the exit back through the moves of a route, then go forward by simple fractions."""
        moves, onward = self._moves, self._onward(chain)
        if not onward:
            raise bug("no route makes the moves that were found")
        positions = [_well_inside(onward[0])]
        for move, rest in zip(chain, onward[1:]):
            here = (*positions[-1].as_integer_ratio(), 0)
            positions.append(
                _well_inside(intersection(self._image(move, (here, here), False), rest))
            )
        nodes = [moves.entrance, *(moves.targets[move] for move in chain)]
        sites = [site_at(moves.width, moves.height, node >> 1) for node in nodes]
        return [(x + dx * at, y + dy * at) for (x, y, dx, dy), at in zip(sites, positions)]

    def _onward(self, chain: Sequence[int]) -> list[Interval] | None:
        """For each point of a route, where it can lie if the rest of the chain is to follow.

        This is exact for integers of any size. It returns None if no route makes these moves.
        """
        onward = [OPEN]
        for move in reversed(chain):
            onward.insert(0, self._image(move, onward[0], True))
            if is_empty(onward[0]):
                return None
        return onward


def _well_inside(interval: Interval) -> Fraction:
    """At an end of its interval a chord grazes a grid point, so keep to the middle half."""
    (a, b, _), (c, d, _) = interval
    return Fraction(*_simplest(3 * a * d + c * b, 4 * b * d, a * d + 3 * c * b, 4 * b * d))


def _simplest(a: int, b: int, c: int, d: int) -> tuple[int, int]:
    """The fraction with the least denominator from a / b to c / d, by continued fractions."""
    whole, rest = divmod(a, b)
    if rest == 0 or (whole + 1) * d <= c:
        return whole + (rest != 0), 1
    numerator, denominator = _simplest(d, c - whole * d, b, rest)
    return whole * numerator + denominator, numerator
