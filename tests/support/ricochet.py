"""Two slow solvers: an exact one with no pruning, and one that shares nothing with the product."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product

from tilewalk.ricochet.geometry import OPEN, contains, is_empty, posts
from tilewalk.ricochet.moves import find_moves, image
from tilewalk.ricochet.puzzle import read_room, with_rules
from tilewalk.runtime.runner import Runner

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
    """The least bounces, or None. It tries every move from every state.

    Where crossings are forbidden it tries three places on the walls of a corner, and lets two
    chords pass unless their ends alternate round the wall.
    """
    puzzle = with_rules(read_room(room.width, room.height, room.entrance, room.exit), visit, forbid)
    moves = find_moves(puzzle, Runner(plain_seconds=0))
    leaving, is_uncrossed = defaultdict(list), "crossings" in forbid
    for move, node in enumerate(moves.sources):
        entered = frozenset(moves.tiles[moves.entered[move] : moves.stops[move]])
        gates = moves.gates[moves.firsts[move] + 1 : moves.stops[move]]
        points = frozenset(gate for gate in gates if posts(gate)[2] and is_uncrossed)
        leaving[node].append((move, entered, points))

    cornered = {node for node, own in leaving.items() if not all(tiles for _, tiles, _ in own)}

    def trails(trail, node, entered):
        """The ends of the chords that have met the boar's tile, after one more."""
        if not is_uncrossed:
            return [()]
        can_stay = node in cornered
        places = [(node >> 1, k) for k in range(3 if node & 2 and can_stay else 1)]
        free = [
            at for at in places if not any(_clash(*old, trail[-1], at) for old in pairwise(trail))
        ]
        return [(*(trail[-1:] if entered else trail) * can_stay, at) for at in free]

    everything, first = room.width * room.height, frozenset([moves.tile_at(moves.entrance)])
    level = [(first, frozenset(), moves.entrance, ((moves.entrance >> 1, 0),), OPEN)]
    seen, bounces = defaultdict(list), 0
    while level:
        following = []
        for visited, used, node, trail, interval in level:
            for move, entered, points in leaving[node]:
                if (visit == "once" and not visited.isdisjoint(entered)) or used & points:
                    continue
                target = moves.targets[move]
                if target == moves.exit and len(visited | entered) < everything:
                    continue
                reached = image(moves, move, interval, False)
                for longer in () if is_empty(reached) else trails(trail, target, entered):
                    key = visited | entered, used | points, target, longer
                    if target == moves.exit:
                        return bounces
                    if not any(contains(old, reached) for old in seen[key]):
                        seen[key].append(reached)
                        following.append((*key, reached))
        level, bounces = following, bounces + 1
    return None


def _clash(a, b, c, d):
    """Whether two chords share an inner point, given their ends in order round the wall."""
    low, high = sorted((a, b))
    return {a, b} == {c, d} or (len({a, b, c, d}) == 4 and (low < c < high) != (low < d < high))


def crosses_itself(width, height, points):
    """By the order of the points round the wall, where the checker compares segments."""
    places = [x + y if y == 0 or x == width else 2 * (width + height) - x - y for x, y in points]
    return any(_clash(*one, *other) for one, other in combinations(pairwise(places), 2))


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


def wall_points(width, height, parts):
    """The multiples of 1 / parts, but for the corners, each with its wall and how far along."""
    for wall, tile in doors(width, height):
        for part in range(tile == 0, parts):
            at = tile + Fraction(part, parts)
            points = {"left": (0, at), "right": (width, at), "bottom": (at, 0), "top": (at, height)}
            yield points[wall], wall, at


def sampled_routes(room, visit, bounces, parts, may_cross=True):
    """Each chord's tiles, for all the routes whose points are multiples of 1 / parts."""
    width, height, both = room.width, room.height, (room.entrance, room.exit)
    every = list(wall_points(width, height, parts))
    starts, ends = ([p for p, w, at in every if w == own and k < at < k + 1] for own, k in both)
    wall = [p for p, w, at in every if not any(w == own and k <= at <= k + 1 for own, k in both)]
    level = {((start,), (), None) for start in starts}
    for left in range(bounces, -1, -1):
        following = set()
        for points, key, last in level:
            visited = frozenset().union(*key)
            for target in wall if left else ends:
                tiles = tiles_passed(points[-1], target)
                entered = tiles[tiles[:1] == (last,) :]
                missing = width * height - len(visited.union(tiles))
                is_legal = tiles and (visit != "once" or visited.isdisjoint(entered))
                if is_legal and missing <= left * (width + height - 1):
                    kept = (target,) if may_cross else (*points, target)
                    if may_cross or not crosses_itself(width, height, kept):
                        following.add((kept, (*key, frozenset(tiles)), tiles[-1]))
        level = following
    return {key for _, key, _ in level}
