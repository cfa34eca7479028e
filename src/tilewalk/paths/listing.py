"""List walks in a fixed order, and find the first walk that covers a set of tiles.

A footprint is listed, or sampled, by its first walk, so no footprint needs to be remembered.
"""

from collections.abc import Collection, Iterator, Sequence

from tilewalk.tiling import Steps, Tile
from tilewalk.tiling.reach import steepest_ruler


def outward_first(steps: Steps) -> Steps:
    """The fixed order. The first walks run straight away, so none wanders in a trap."""
    ruler = steepest_ruler(steps, 1, 0)
    return tuple(tuple(sorted(own, key=lambda step: (-ruler.level(step), step))) for own in steps)


def neighbours(steps: Steps, tile: Tile) -> list[Tile]:
    i, j, kind = tile
    return [(i + di, j + dj, to) for di, dj, to in steps[kind]]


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
    return first_walk(steps, walk[0], walk) == walk


def first_walk(steps: Steps, start: Tile, tiles: Collection[Tile]) -> tuple[Tile, ...] | None:
    """The first of `walks` that covers exactly these tiles, if any does."""
    bits = {tile: 1 << index for index, tile in enumerate(tiles)}
    if start not in bits:
        return None
    around = {bits[tile]: [bits[t] for t in neighbours(steps, tile) if t in bits] for tile in bits}
    masks = {bit: sum(own) for bit, own in around.items()}
    dead_ends: set[tuple[int, int]] = set()
    walk, left = [bits[start]], (1 << len(bits)) - 1 - bits[start]
    choices = [iter(around[walk[0]])]
    while left:
        step = next((bit for bit in choices[-1] if bit & left), 0)
        has_rivals = step and masks[walk[-1]] & left != step
        if not step:
            dead_ends.add((left, walk[-1]))
            left |= walk.pop()
            choices.pop()
            if not walk:
                return None
        elif (left ^ step, step) not in dead_ends and (
            not has_rivals or _may_cover(masks, step, left ^ step)
        ):
            walk.append(step)
            left ^= step
            choices.append(iter(around[step]))
    names = dict(zip(bits.values(), bits))
    return tuple(names[bit] for bit in walk)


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
