"""Strips: the independent pieces of a count.

In a frame, every footprint has a bounding box. A strip counts those whose box has a given width
and top left corner and at least a given height, by sweeping the tiles between its sides row by row.
"""

from typing import NamedTuple

# What a walk has yet to touch, as bits.
LEFT, RIGHT, BOTTOM = 1, 2, 4


class Strip(NamedTuple):
    """Tiles are named by their position in the sweep. It repeats: position % phases is the *phase*.

    The first four fields are by phase. A jump leads from a tile's position to a neighbour's.
    """

    jumps: tuple[tuple[int, ...], ...]
    sides: tuple[int, ...]
    starts: tuple[int, ...]  # how many times a walk counts for starting there
    mirror: tuple[int, ...]  # the phase of the mirror image, if the strip has one
    top: int  # a walk has a tile before this position,
    bottom: int  # and one at or after this;
    taller: int  # with one at or after this too, it counts with the second weight
    weights: tuple[int, int]
    extent: int  # no walk gets further than this from a tile
    budget: int  # the most tiles in a walk

    @property
    def phases(self) -> int:
        return len(self.jumps)

    def weight(self, last_tile: int) -> int:
        return self.weights[last_tile >= self.taller]

    def most_walks(self) -> int:
        """A bound on every count of this strip."""
        neighbours = max(map(len, self.jumps))
        starts = sum(self.starts) * (self.extent // self.phases + 1)
        return max(self.weights) * starts * neighbours ** (self.budget - 1)
