"""Two slow solvers: an exact one with no pruning, and one that shares nothing with the product."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import inf

from tilewalk.kernels import Backend
from tilewalk.ricochet.geometry import posts
from tilewalk.ricochet.intervals import OPEN, contains, is_empty
from tilewalk.ricochet.moves import find_moves, image
from tilewalk.ricochet.puzzle import read_room, with_rules
from tilewalk.ricochet.watch import Watch

FORBIDS = [
    (),
    ("grid-points",),
    ("joints",),
    ("grid-points", "joints"),
    ("crossings",),
    ("joints", "crossings"),
]


def doors(width, height):
    sizes = {"left": height, "right": height, "bottom": width, "top": width}
    return [(wall, tile) for wall, size in sizes.items() for tile in range(size)]


def breadth_first(room, visit, forbid=()):
    """The least bounces, or None. It tries every move from every state."""
    puzzle = with_rules(read_room(room.width, room.height, room.entrance, room.exit), visit, forbid)
    moves = find_moves(puzzle, Backend(False), Watch(inf, None))
    leaving = defaultdict(list)
    for move, node in enumerate(moves.sources):
        entered = frozenset(moves.tiles[moves.entered[move] : moves.stops[move]])
        gates = moves.gates[moves.firsts[move] + 1 : moves.stops[move]]
        points = frozenset(gate for gate in gates if posts(gate)[2] and "crossings" in forbid)
        leaving[node].append((move, entered, points))
    everything = room.width * room.height
    level = [(frozenset([moves.tile_at(moves.entrance)]), frozenset(), moves.entrance, OPEN)]
    seen, bounces = defaultdict(list), 0
    while level:
        following = []
        for visited, used, node, interval in level:
            for move, entered, points in leaving[node]:
                if (visit == "once" and not visited.isdisjoint(entered)) or used & points:
                    continue
                key = visited | entered, used | points, moves.targets[move]
                if key[2] == moves.exit and len(key[0]) < everything:
                    continue
                reached = image(moves, move, interval, False)
                if not is_empty(reached) and not any(contains(old, reached) for old in seen[key]):
                    if key[2] == moves.exit:
                        return bounces
                    seen[key].append(reached)
                    following.append((*key, reached))
        level, bounces = following, bounces + 1
    return None


@cache
def tiles_passed(start, end):
    """A chord meets a tile's inside when the tile has corners strictly on both sides of it."""
    (x0, y0), (x1, y1) = start, end
    found = []
    for x, y in product(
        range(int(min(x0, x1)), int(max(x0, x1)) + 1), range(int(min(y0, y1)), int(max(y0, y1)) + 1)
    ):
        sides = [
            (x1 - x0) * (b - y0) - (y1 - y0) * (a - x0) for a in (x, x + 1) for b in (y, y + 1)
        ]
        within = x < max(x0, x1) and y < max(y0, y1)
        if min(sides) < 0 < max(sides) and within:
            found.append((x, y))
    return tuple(sorted(found, key=lambda t: t[0] * (x1 - x0) + t[1] * (y1 - y0)))


def route_key(points):
    return tuple(frozenset(tiles_passed(*chord)) for chord in pairwise(points))


def sampled_routes(width, height, visit, bounces, parts):
    """Each chord's tiles, for all routes between the standard doors on multiples of 1 / parts."""
    xs = [Fraction(k, parts) for k in range(1, width * parts)]
    ys = [Fraction(k, parts) for k in range(1, height * parts)]
    starts, ends = [(0, y) for y in ys if y > height - 1], [(width, y) for y in ys if y < 1]
    wall = [(x, y) for x in xs for y in (0, height)]
    wall += [(0, y) for y in ys if y < height - 1] + [(width, y) for y in ys if y > 1]
    level = {(start, (), None) for start in starts}
    for left in range(bounces, -1, -1):
        following = set()
        for point, key, last in level:
            visited = frozenset().union(*key)
            for target in wall if left else ends:
                tiles = tiles_passed(point, target)
                entered = tiles[tiles[:1] == (last,) :]
                missing = width * height - len(visited.union(tiles))
                is_legal = tiles and (visit != "once" or visited.isdisjoint(entered))
                if is_legal and missing <= left * (width + height - 1):
                    following.add((target, (*key, frozenset(tiles)), tiles[-1]))
        level = following
    return {key for _, key, _ in level}
