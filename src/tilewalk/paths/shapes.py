"""The Walk and Footprint types: a tuple and a frozenset of tiles that know their tiling."""

from collections.abc import Iterable
from typing import Any

from tilewalk.tiling import Tiling
from tilewalk.tiling.tiles import ShortTile, tile_text
from tilewalk.value import Immutable


class Walk(Immutable, tuple[ShortTile, ...]):
    """The tiles of a walk, in order."""

    tiling: Tiling

    def __new__(cls, tiles: Iterable[ShortTile], tiling: Tiling) -> "Walk":
        walk = super().__new__(cls, tiles)
        vars(walk)["tiling"] = tiling
        return walk

    def footprint(self) -> "Footprint":
        return Footprint(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Walk, (tuple(self), self.tiling)

    def __repr__(self) -> str:
        return f"<Walk on {self.tiling.name}: {' '.join(map(tile_text, self))}>"


class Footprint(Immutable, frozenset[ShortTile]):
    """The set of tiles that a walk covers."""

    tiling: Tiling
    _walk: Walk

    def __new__(cls, walk: Walk) -> "Footprint":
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
