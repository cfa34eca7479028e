"""Two slow ways to number a spiral."""

from collections import deque


def by_the_rule(tiling, count, start=0, ring="corner", direction=0, clockwise=False):
    """The first tiles, by the documented rule and a plain queue."""
    steps = tiling.steps(ring)
    origin = (0, 0, start)
    found, queue = {origin: None}, deque([(origin, tiling.steps("edge")[start][direction])])
    while len(found) < count:
        tile, begin = queue.popleft()
        around = [(tile[0] + di, tile[1] + dj, kind) for di, dj, kind in steps[tile[2]]]
        for turn in range(len(around)):
            other = around[(around.index(begin) + (-turn if clockwise else turn)) % len(around)]
            if other not in found:
                found[other] = None
                queue.append((other, tile))
    return list(found)[:count]


def by_hugging(tiling, count):
    """The puzzle's own rule: step to the free neighbour furthest left. It may wall itself in."""
    steps = tiling.steps("edge")
    path = [(0, 0, 0), steps[0][0]]
    seen = set(path)
    while len(path) < count:
        i, j, kind = path[-1]
        around = [(i + di, j + dj, to) for di, dj, to in steps[kind]]
        back = around.index(path[-2])
        free = [tile for tile in (around[:back][::-1] + around[back:][::-1]) if tile not in seen]
        if not free:
            break
        path.append(free[0])
        seen.add(free[0])
    return path
