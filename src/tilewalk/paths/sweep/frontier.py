"""The frontier: the tile about to be swept, and all later ones that a swept tile touches.

Its tiles are numbered in order as *slots*. A *link* is a pair of slots, `near << shift | far`.
"""

from typing import NamedTuple

import numpy as np

from tilewalk.kernels import Array
from tilewalk.paths.sweep.sets import NO_MIRROR
from tilewalk.paths.sweep.strip import Strip


class Grid(NamedTuple):
    """A strip as arrays: the jumps of phase p are jumps[first_jump[p]:first_jump[p + 1]]."""

    first_jump: Array
    jumps: Array
    sides: Array


class Passage(NamedTuple):
    """How the frontier changes as the tile of one phase is swept. See `signatures.Crossing`."""

    ahead: Array
    renamed: Array
    mirror: Array  # each link's image, if the swept tiles are now their own mirror image


class Frontier:
    """A strip's frontier in each phase, as positions counted from the start of that period."""

    def __init__(self, strip: Strip) -> None:
        self.strip = strip
        self.longest_jump = max((jump for own in strip.jumps for jump in own), default=0)
        jumps = np.array([jump for own in strip.jumps for jump in own], np.int64)
        self.grid = Grid(np.cumsum([0, *map(len, strip.jumps)]), jumps, np.array(strip.sides))
        self.tiles: list[list[int]] = []
        touched: set[int] = set()
        for tile in range(-self.longest_jump, strip.phases):
            if tile >= 0:
                self.tiles.append(sorted(touched | {tile}))
            touched.discard(tile)
            touched.update(tile + jump for jump in strip.jumps[tile % strip.phases] if jump > 0)
        self.shift = (max(map(len, self.tiles)) + 1).bit_length()
        self.free = (1 << self.shift) - 1  # the slot for "anywhere": an unswept end of the walk

    def passage(self, phase: int) -> Passage:
        strip = self.strip
        periods, after = divmod(phase + 1, strip.phases)
        slots = {tile + periods * strip.phases: slot for slot, tile in enumerate(self.tiles[after])}
        nowhere = self.free - 1  # for the swept tile
        return Passage(
            ahead=np.array([slots[phase + j] for j in strip.jumps[phase] if j > 0], np.int64),
            renamed=self._by_slot([slots.get(t, nowhere) for t in self.tiles[phase]], self.free),
            mirror=self._mirrored_links(after),
        )

    def _by_slot(self, values: list[int], otherwise: int) -> Array:
        return np.array(values + [otherwise] * (self.free + 1 - len(values)))

    def _mirrored_links(self, phase: int) -> Array:
        mirror, phases, tiles = self.strip.mirror, self.strip.phases, self.tiles[phase]
        if not mirror or max(mirror[:phase], default=-1) >= phase:
            return NO_MIRROR
        images = [tile - tile % phases + mirror[tile % phases] for tile in tiles]
        # Slot 0 may have no image, but then no swept tile touches it, so it is in no link.
        slots = self._by_slot([tiles.index(t) if t in tiles else 0 for t in images], self.free)
        near, far = np.minimum.outer(slots, slots), np.maximum.outer(slots, slots)
        return (near << self.shift | far).astype(np.int32).ravel()
