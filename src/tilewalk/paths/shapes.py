"""The Walk and Footprint types: a tuple and a frozenset of tiles that know their tiling."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from tilewalk.errors import InputError
from tilewalk.inputs import quoted, require_iterable
from tilewalk.tiling import Tiling, TilingLike
from tilewalk.tiling.tiling import ShortTile, checked_tile, long_tile, neighbours, tile_text
from tilewalk.values import as_svg


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Walk(tuple[ShortTile, ...]):
    """The tiles of a walk, in order. Each must touch the one before, and none may come twice.

    >>> Walk([(0, 0), (1, 0), (0, 1)], "hexagon")
    <Walk on hexagon: 0,0 1,0 0,1>
    """

    tiling: Tiling
    _repr_svg_ = as_svg

    def __new__(cls, tiles: Iterable[Sequence[int]], tiling: TilingLike = "square") -> "Walk":
        tiling = Tiling.load(tiling)
        require_iterable(tiles, "a walk's tiles")
        walk, steps = [checked_tile(tiling, tile) for tile in tiles], tiling.steps("corner")
        if not walk or len(set(walk)) < len(walk):
            raise InputError("a walk must have at least one tile, and none twice")
        for a, b in pairwise(walk):
            if long_tile(b) not in neighbours(steps, long_tile(a)):
                raise InputError(f"a walk cannot step from {quoted(a)} to {quoted(b)}")
        return known_walk(walk, tiling)

    def footprint(self) -> "Footprint":
        """The set of its tiles."""
        return Footprint(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return known_walk, (tuple(self), self.tiling)

    def __repr__(self) -> str:
        return f"<Walk on {self.tiling.name}: {' '.join(map(tile_text, self))}>"


def known_walk(tiles: Iterable[ShortTile], tiling: Tiling) -> Walk:
    """Make a Walk without checking it."""
    walk = tuple.__new__(Walk, tiles)
    vars(walk)["tiling"] = tiling
    return walk


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Footprint(frozenset[ShortTile]):
    """The set of tiles that a walk covers.

    >>> Walk([(0, 1), (0, 0)]).footprint()
    <Footprint on square: 0,0 0,1>
    """

    tiling: Tiling
    _walk: Walk
    _repr_svg_ = as_svg

    def __new__(cls, walk: Walk) -> "Footprint":
        if not isinstance(walk, Walk):
            raise InputError("a Footprint is made from a Walk; for a set, use Footprints(n).find")
        footprint = super().__new__(cls, walk)
        vars(footprint).update(tiling=walk.tiling, _walk=walk)
        return footprint

    def walk(self) -> Walk:
        """A walk from the start that covers these tiles."""
        return self._walk

    def __reduce__(self) -> tuple[Any, ...]:
        return Footprint, (self._walk,)

    def __repr__(self) -> str:
        return f"<Footprint on {self.tiling.name}: {' '.join(map(tile_text, sorted(self)))}>"
