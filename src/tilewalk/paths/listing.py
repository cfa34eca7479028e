"""List walks in a fixed order, and find the first walk that covers a set of tiles.

A footprint is listed, or sampled, by its first walk, so no footprint needs to be remembered.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from tilewalk.tiling import Steps, Tile
from tilewalk.tiling.reach import steepest_ruler
from tilewalk.tiling.tiles import neighbours


def outward_first(steps: Steps) -> Steps:
    """The fixed order. The first walks run straight away, so none wanders in a trap."""
    ruler = steepest_ruler(steps, 1, 0)
    return tuple(tuple(sorted(own, key=lambda step: (-ruler.level(step), step))) for own in steps)


def walks(steps: Steps, start: Tile, n: int) -> Iterator[tuple[Tile, ...]]:
    """Depth first, in the order of the steps."""
    walk: dict[Tile, None] = {}
    choices = [iter([start])]
    while choices:
        for tile in choices[-1]:
            if tile not in walk:
                if len(walk) < n:
                    walk[tile] = None
                    choices.append(iter(neighbours(steps, tile)))
                    break
                yield (*walk, tile)
        else:
            choices.pop()
            if walk:
                walk.popitem()


def is_first(steps: Steps, walk: Sequence[Tile]) -> bool:
    """Whether no walk that parts from this one by an earlier step covers the same tiles."""
    shape = _Shape(steps, walk)
    left = (1 << len(walk)) - 1
    for here in shape.bits.values():
        left ^= here
        for step in takewhile((2 * here).__ne__, shape.around[here]):
            if step & left and shape.finish(step, left ^ step):
                return False
    return True


def first_walk(steps: Steps, start: Tile, tiles: Collection[Tile]) -> tuple[Tile, ...] | None:
    """The first of `walks` that covers exactly these tiles, if any does."""
    shape = _Shape(steps, tiles)
    here = shape.bits.get(start)
    walk = here and shape.finish(here, (1 << len(tiles)) - 1 - here)
    names = dict(zip(shape.bits.values(), shape.bits))
    return tuple(names[bit] for bit in walk) if walk else None


class _Shape:
    """A set of tiles, each named by a bit, in order."""

    def __init__(self, steps: Steps, tiles: Collection[Tile]) -> None:
        self.bits = bits = {tile: 1 << index for index, tile in enumerate(tiles)}
        self.around = {
            bit: [near for di, dj, to in steps[kind] if (near := bits.get((i + di, j + dj, to)))]
            for (i, j, kind), bit in bits.items()
        }
        self._masks = dict(zip(self.around, map(sum, self.around.values())))
        self._dead_ends: set[tuple[int, int]] = set()

    def finish(self, here: int, left: int) -> list[int] | None:
        """The first walk from a tile over all those left."""
        walk, choices = [here], [iter(self.around[here])]
        while left:
            step = next((bit for bit in choices[-1] if bit & left), 0)
            if not step:
                self._dead_ends.add((left, walk[-1]))
                left |= walk.pop()
                choices.pop()
                if not walk:
                    return None
            elif (left ^ step, step) not in self._dead_ends and (
                self._masks[walk[-1]] & left == step or _may_cover(self._masks, step, left ^ step)
            ):
                walk.append(step)
                left ^= step
                choices.append(iter(self.around[step]))
        return walk


def _may_cover(masks: dict[int, int], here: int, left: int) -> bool:
    """The tiles left must hang together, have at most one dead end, and suit a chessboard."""
    everything, level, seen = left | here, here, here
    dead_ends, balance, sign, two_coloured = 0, 0, 1, True
    while level:
        balance += sign * level.bit_count()
        reached, rest = 0, level
        while rest:
            bit = rest & -rest
            rest ^= bit
            near = masks[bit] & everything
            reached |= near
            dead_ends += bit != here and near & (near - 1) == 0
        two_coloured = two_coloured and not reached & level
        level, seen, sign = reached & ~seen, seen | reached, -sign
    return seen == everything and dead_ends <= 1 and (balance in (0, 1) or not two_coloured)
