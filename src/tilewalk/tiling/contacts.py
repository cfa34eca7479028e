"""Prove in integers that matched outlines tile the plane, and find which tiles touch.

The proof: if every edge has exactly one edge running against it, the outlines cancel, so the
tiles' winding numbers add up to the same total at every point. The areas say that the total is 1.
Each tile is simple and anticlockwise, so it adds 0 or 1: every point lies in exactly one tile.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tilewalk.errors import InputError
from tilewalk.tiling.outlines import GRID, EdgeKey, Outlines, edge_key
from tilewalk.tiling.plane import combine, is_simple, round_pairs, twice_area


class Contact(NamedTuple):
    """A step to a tile that shares a corner, and whether it shares an edge too."""

    di: int
    dj: int
    kind: int
    by_edge: bool


class _Edge(NamedTuple):
    """Edge `side` of the tile (i, j, kind)."""

    i: int
    j: int
    kind: int
    side: int


def find_contacts(outlines: Outlines) -> tuple[tuple[Contact, ...], ...]:
    """For each kind of tile, its contacts anticlockwise, from the one across its first edge."""
    basis, cover = outlines.basis, _check_shapes(outlines)
    opposite = _pair_edges(outlines)
    if cover != 2 * GRID * GRID:
        raise InputError(f"the tiles overlap: they cover the plane {cover // (2 * GRID**2)} times")
    return tuple(
        tuple(Contact(*combine(basis, t.di, t.dj), t.kind, t.by_edge) for t in _round(opposite, k))
        for k in range(len(opposite))
    )


def _check_shapes(outlines: Outlines) -> int:
    """Return twice the area of all the tiles."""
    total = 0
    for kind, outline in enumerate(outlines.tiles):
        polygon = [outlines.grid_point(corner) for corner in outline]
        area = twice_area(polygon)
        if area <= 0 or not is_simple(polygon):
            raise InputError(f"the outline of tile {kind} crosses or touches itself")
        total += area
    return total


def _pair_edges(outlines: Outlines) -> list[list[_Edge]]:
    """For each edge of each tile of the unit cell, the edge that runs against it."""
    owners: dict[EdgeKey, tuple[int, int]] = {}
    for kind, outline in enumerate(outlines.tiles):
        for side, (start, end) in enumerate(round_pairs(outline)):
            owner = owners.setdefault(edge_key(start, end), (kind, side))
            if owner != (kind, side):
                raise InputError(f"{outlines.name_edge(kind, start, end)} overlaps tile {owner[0]}")

    opposite: list[list[_Edge]] = [[] for _ in outlines.tiles]
    for kind, outline in enumerate(outlines.tiles):
        for start, end in round_pairs(outline):
            if edge_key(end, start) not in owners:
                edge = outlines.name_edge(kind, start, end)
                raise InputError(f"{edge} meets no other edge: there is a gap or an overlap")
            other, side = owners[edge_key(end, start)]
            theirs = outlines.tiles[other][side]
            opposite[kind].append(_Edge(end.i - theirs.i, end.j - theirs.j, other, side))
    return opposite


def _round(opposite: list[list[_Edge]], kind: int) -> list[Contact]:
    """One tile's contacts. One that touches twice stands at its first edge, or first corner."""
    contacts = list(_meetings(opposite, kind))
    neighbours = {contact[:3] for contact in contacts if contact.by_edge}
    return list(dict.fromkeys(c for c in contacts if c.by_edge == (c[:3] in neighbours)))


def _meetings(opposite: list[list[_Edge]], kind: int) -> Iterator[Contact]:
    """Yield the tile across each edge, then the others round the corner where that edge ends."""
    for i, j, other, side in opposite[kind]:
        by_edge = True
        while (i, j, other) != (0, 0, kind):
            yield Contact(i, j, other, by_edge)
            di, dj, other, side = opposite[other][side - 1]
            i, j, by_edge = i + di, j + dj, False
