"""Export a patch of tiles to NetworkX."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from tilewalk.errors import LimitError, TilewalkError
from tilewalk.tiling.tiles import Tile, full_tile, neighbours, short_tile
from tilewalk.tiling.tiling import Tiling

MAX_NODES = 2_000_000


def patch_graph(tiling: Tiling, nodes: Iterable[tuple[Hashable, Sequence[int]]], touch: str) -> Any:
    """`nodes` pairs each node's name with its tile."""
    try:
        import networkx
    except ImportError:
        raise TilewalkError("a graph needs NetworkX: install tilewalk's `graph` extra") from None
    graph: Any = networkx.Graph()
    names: dict[Tile, Hashable] = {}
    steps = tiling.steps(touch)
    centres = [tiling.centre((0, 0, kind)) for kind in range(len(steps))]
    (ax, ay), (bx, by) = tiling.periods
    for name, given in nodes:
        if len(names) == MAX_NODES:
            raise LimitError(f"the graph is past the limit of {MAX_NODES:,} tiles")
        i, j, kind = tile = full_tile(tiling, given)
        names[tile] = name
        graph.add_node(name, tile=short_tile(tiling, tile))
        if max(abs(i), abs(j)) < 1 << 40:  # further out, floats cannot tell tiles apart
            x, y = map(float, centres[kind])
            graph.nodes[name]["pos"] = x + i * ax + j * bx, y + i * ay + j * by
    for tile, name in names.items():
        graph.add_edges_from((name, names[to]) for to in neighbours(steps, tile) if to in names)
    return graph
