"""List walks in a fixed order, and find the first walk that covers a set of tiles.

A footprint is listed, or sampled, by its first walk, so footprints need not be remembered. Tiles
may be in either form here, since only the function `around` looks inside them.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Generic, TypeVar

from tilewalk.tiling import Steps
from tilewalk.tiling.reach import steepest_ruler

Tile = TypeVar("Tile", bound=tuple[int, ...])
Around = Callable[[Tile], Sequence[Tile]]  # a tile's neighbours, in the fixed order


def outward_first(steps: Steps) -> Steps:
    """The fixed order. The first walks run straight away, so none wanders in a trap."""
    ruler = steepest_ruler(steps, 1, 0)
    return tuple(tuple(sorted(own, key=lambda step: (-ruler.level(step), step))) for own in steps)


def walks(around: Around[Tile], head: Sequence[Tile], n: int) -> Iterator[tuple[Tile, ...]]:
    """The walks of n steps that begin with `head`, depth first."""
    walk = dict.fromkeys(head[:-1])
    choices = [iter(head[-1:])]
    while choices:
        for tile in choices[-1]:
            if tile not in walk:
                if len(walk) < n:
                    walk[tile] = None
                    choices.append(iter(around(tile)))
                    break
                yield (*walk, tile)
        else:
            choices.pop()
            if walk:
                walk.popitem()


def first_walks(
    around: Around[Tile], start: Tile, n: int, tail_steps: int
) -> Iterator[tuple[Tile, ...]]:
    """One for each footprint. Comparing the walks that share a head is quicker than a search."""
    for head in walks(around, [start], max(n - tail_steps, 0)):
        forks = _forks(around, head)
        passed_over, tails = frozenset(forks), set()
        is_plain = passed_over.isdisjoint(head)
        for walk in walks(around, head, n):
            tail = frozenset(walk[len(head) :])
            if tail not in tails:
                tails.add(tail)
                has_no_fork = is_plain and tail.isdisjoint(passed_over)
                if has_no_fork or not _has_earlier(around, walk, forks):
                    yield walk


def is_first(around: Around[Tile], walk: Sequence[Tile]) -> bool:
    """Whether no walk that parts from this one by an earlier step covers the same tiles."""
    return not _has_earlier(around, walk, _forks(around, walk))


def _forks(around: Around[Tile], walk: Sequence[Tile]) -> dict[Tile, list[int]]:
    """The free tiles that a walk passed over for a later one, and after how many steps."""
    found: dict[Tile, list[int]] = {}
    behind = set()
    for steps, (here, taken) in enumerate(pairwise(walk)):
        behind.add(here)
        for tile in takewhile(taken.__ne__, around(here)):
            if tile not in behind:
                found.setdefault(tile, []).append(steps)
    return found


def _has_earlier(around: Around[Tile], walk: Sequence[Tile], forks: dict[Tile, list[int]]) -> bool:
    """Whether a walk that takes one of these forks covers the same tiles."""
    open_forks = sorted((steps, tile) for tile in walk for steps in forks.get(tile, ()))
    if not open_forks:
        return False
    shared = open_forks[0][0] + 1
    shape, rest = _Shape(around, walk[shared:]), (1 << len(walk) - shared) - 1
    for steps, tile in reversed(open_forks):  # the late ones are the quickest to try
        left = rest & -(1 << steps + 1 - shared)
        if shape.finish(shape.bits[tile], left ^ shape.bits[tile]):
            return True
    return False


def first_walk(
    around: Around[Tile], start: Tile, tiles: Collection[Tile]
) -> tuple[Tile, ...] | None:
    """The first of `walks` that covers exactly these tiles, if any does."""
    shape = _Shape(around, tiles)
    here = shape.bits.get(start)
    walk = here and shape.finish(here, (1 << len(tiles)) - 1 - here)
    names = dict(zip(shape.bits.values(), shape.bits))
    return tuple(names[bit] for bit in walk) if walk else None


class _Shape(Generic[Tile]):
    """A set of tiles, each named by a bit, in order."""

    def __init__(self, around: Around[Tile], tiles: Collection[Tile]) -> None:
        self.bits = bits = {tile: 1 << index for index, tile in enumerate(tiles)}
        self.around = {
            bit: list(filter(None, map(bits.get, around(tile)))) for tile, bit in bits.items()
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
