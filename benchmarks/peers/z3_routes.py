"""The least bounces that pass every tile at least once, between the standard doors, by Z3.

Usage: z3_routes.py WIDTH HEIGHT

Z3 is told the wall of each bounce, which leaves it one real unknown for each point.
"""

import sys
from itertools import count, pairwise, product

import z3

WIDTH, HEIGHT = map(int, sys.argv[1:])
# Each is a line x = c or y = c, and the open stretch of it that may be used.
ENTRANCE, EXIT = ("x", 0, HEIGHT - 1, HEIGHT), ("x", WIDTH, 0, 1)
WALLS = (
    ("x", 0, 0, HEIGHT - 1),
    ("x", WIDTH, 1, HEIGHT),
    ("y", 0, 0, WIDTH),
    ("y", HEIGHT, 0, WIDTH),
)


def passes(chord, x, y):
    (x0, y0), (x1, y1) = chord
    corners = product((x, x + 1), (y, y + 1))
    sides = [(x1 - x0) * (b - y0) - (y1 - y0) * (a - x0) for a, b in corners]
    return z3.And(z3.Or([side > 0 for side in sides]), z3.Or([side < 0 for side in sides]))


def has_route(stretches):
    solver, points = z3.SolverFor("QF_NRA"), []
    for index, (axis, line, low, high) in enumerate(stretches):
        along = z3.Real(f"along{index}")
        solver.add(low < along, along < high)
        points.append((z3.RealVal(line), along) if axis == "x" else (along, z3.RealVal(line)))
    for x, y in product(range(WIDTH), range(HEIGHT)):
        solver.add(z3.Or([passes(chord, x, y) for chord in pairwise(points)]))
    return solver.check() == z3.sat


def wall_orders(bounces):
    for walls in product(WALLS, repeat=bounces):
        stretches = ENTRANCE, *walls, EXIT
        if all(one[:2] != other[:2] for one, other in pairwise(stretches)):
            yield stretches


print(next(bounces for bounces in count() if any(map(has_route, wall_orders(bounces)))))
