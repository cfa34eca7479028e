"""The sizes of rings 0..K of the square grid, by NetworkX."""

import sys

import networkx

last = int(sys.argv[1])
grid = networkx.grid_2d_graph(2 * last + 1, 2 * last + 1)
for _, ring in zip(range(last + 1), networkx.bfs_layers(grid, [(last, last)])):
    print(len(ring))
