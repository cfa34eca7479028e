"""Count the walks or footprints of N steps on squares by Graphillion, or print K random ones.

Usage: graphillion_paths.py walks|footprints N [K]

These are the quickest ways that we know. Its speed depends on the order of the edges, so they are
sorted and taken as they are.
"""

import sys
from functools import cache
from itertools import chain, islice, product

from graphillion import GraphSet, Universe, setset


def around(tile):
    x, y = tile
    return [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]


def within_reach(steps):
    tiles = product(range(-steps, steps + 1), repeat=2)
    return sorted((tile for tile in tiles if sum(map(abs, tile)) <= steps), key=sum)


def single_paths(tiles, steps, end=None):
    Universe.set_universe(
        [(a, b) for a in tiles for b in around(a)[:2] if b in tiles], traversal="as-is"
    )
    degrees = {tile: 1 if tile == end else range(3) for tile in tiles}
    return GraphSet.graphs([[]], degree_constraints=degrees, num_edges=steps, no_loop=True)


def footprints(steps):
    """Keeps a family of sets for each tile on which a walk may end."""
    setset.set_universe(within_reach(steps))
    families = {(0, 0): setset([{(0, 0)}])}
    for _ in range(steps):
        longer = {}
        for tile in {other for last in families for other in around(last)}:
            before = setset()
            for last in families.keys() & around(tile):
                before |= families[last]
            longer[tile] = before.non_supersets(tile).join(setset([{tile}]))
        families = longer
    every = setset()
    for family in families.values():
        every |= family
    return every


def count_walks(steps):
    """Adds up the paths that touch all four sides of a box, by inclusion and exclusion."""

    @cache
    def anywhere_in(short, long):
        tiles = list(product(range(long), range(short)))
        return single_paths(tiles, steps).len() if len(tiles) > steps else 0

    total = 0
    for width, height in product(range(1, steps + 2), repeat=2):
        if width + height <= steps + 2:
            for left, right, top, bottom in product((0, 1), repeat=4):
                sides = sorted((width - left - right, height - top - bottom))
                total += (-1) ** (left + right + top + bottom) * anywhere_in(*sides)
    return 2 * total


kind, n, *sample = sys.argv[1:]
if sample:
    steps = int(n)
    family = (
        single_paths(within_reach(steps), steps, (0, 0)) if kind == "walks" else footprints(steps)
    )
    rounds = chain.from_iterable(iter(family.rand_iter, None))  # each draws without putting back
    for shape in islice(rounds, int(*sample)):
        print(shape)
else:
    print(count_walks(int(n)) if kind == "walks" else footprints(int(n)).len())
