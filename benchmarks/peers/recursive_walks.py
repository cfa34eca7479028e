"""Print the first K walks or footprints of N steps on squares, by the textbook recursion.

Usage: recursive_walks.py walks|footprints N K
"""

import sys
from itertools import islice


def walks(walk, steps):
    if not steps:
        yield walk
        return
    x, y = walk[-1]
    for tile in (x + 1, y), (x, y - 1), (x, y + 1), (x - 1, y):
        if tile not in walk:
            yield from walks((*walk, tile), steps - 1)


def footprints(every):
    seen = set()
    for walk in every:
        if (tiles := frozenset(walk)) not in seen:
            seen.add(tiles)
            yield walk


kind, n, count = sys.argv[1:]
found = walks(((0, 0),), int(n))
for walk in islice(found if kind == "walks" else footprints(found), int(count)):
    print(" ".join([f"{x},{y}" for x, y in walk]))
