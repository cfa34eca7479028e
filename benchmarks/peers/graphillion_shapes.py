"""Print K random walks or footprints of N steps on squares, by Graphillion.

Usage: graphillion_shapes.py FOLDER walks|footprints N K
FOLDER holds `peer_graphillion.py`.
"""

import sys
from importlib import import_module
from itertools import islice

folder, kind, n, count = sys.argv[1:]
sys.path.append(folder)
family = import_module("peer_graphillion").paths_from_origin(int(n))
if kind == "footprints":
    family = family.to_vertexsetset()
for shape in islice(family.rand_iter(), int(count)):
    print(shape)
