"""Export a patch of tiles to NetworkX."""

from collections.abc import Hashable, Iterable
from itertools import islice
from typing import Any

from tilewalk.errors import LimitError, TilewalkError
from tilewalk.tiling.tiles import ShortTile, long_tile
from tilewalk.tiling.tiling import Tiling

MAX_NODES = 2_000_000
MAX_PLACED = 1 << 40  # further out, floats cannot tell tiles apart


def patch_graph(tiling: Tiling, nodes: Iterable[tuple[Hashable, ShortTile]], touch: str) -> Any:
    """`nodes` pairs each node's name with its tile."""
    try:
        import networkx
    except ImportError:
        raise TilewalkError("a graph needs NetworkX: install tilewalk's `graph` extra") from None
    # Each edge is a step from both its ends, and one is enough.
    onward = [[s for s in own if s > (0, 0, kind)] for kind, own in enumerate(tiling.steps(touch))]
    listed = list(islice(nodes, MAX_NODES + 1))
    if len(listed) > MAX_NODES:
        raise LimitError(f"the graph is past the limit of {MAX_NODES:,} tiles")
    names = {long_tile(tile): name for name, tile in listed}
    graph: Any = networkx.Graph()
    graph.add_nodes_from(names.values())
    centres = [tuple(map(float, tiling.centre((0, 0, kind)))) for kind in range(len(onward))]
    (ax, ay), (bx, by) = tiling.periods
    for name, tile in listed:
        (i, j, kind), facts = long_tile(tile), graph.nodes[name]
        facts["tile"] = tile
        if abs(i) < MAX_PLACED and abs(j) < MAX_PLACED:
            facts["pos"] = centres[kind][0] + i * ax + j * bx, centres[kind][1] + i * ay + j * by
    graph.add_edges_from(
        (name, other)
        for (i, j, kind), name in names.items()
        for di, dj, to in onward[kind]
        if (other := names.get((i + di, j + dj, to))) is not None
    )
    return graph
