"""Walks by plain recursion."""

import tilewalk as tw


def all_walks(n, tiling="square", start=0, touch="edge"):
    steps = tw.Tiling.load(tiling).steps(touch)

    def extend(walk):
        if len(walk) > n:
            yield tuple(walk)
            return
        i, j, kind = walk[-1]
        for di, dj, to in steps[kind]:
            if (i + di, j + dj, to) not in walk:
                yield from extend([*walk, (i + di, j + dj, to)])

    return list(extend([(0, 0, start)]))


def brute_counts(most_walks, *arguments):
    """The counts of footprints and of walks, until there are too many."""
    footprints, walks = [], []
    while len(walks) < 2 or walks[-1] ** 2 <= most_walks * walks[-2]:
        found = all_walks(len(walks), *arguments)
        footprints.append(len(set(map(frozenset, found))))
        walks.append(len(found))
    return footprints, walks
