"""The Tiling type, and its tiles. Users write a tile without its kind, if there is only one."""

import os
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from tilewalk.errors import InputError, LimitError, TilewalkError, located, missing_package
from tilewalk.inputs import items, one_of, quoted, require_iterable, whole_number
from tilewalk.tiling.contacts import Contact, find_contacts
from tilewalk.tiling.files import BUILT_IN, find_file, read_file
from tilewalk.tiling.outlines import Outlines, checked_periods, checked_polygons
from tilewalk.tiling.plane import Point, Polygon, Vector, round_pairs
from tilewalk.values import as_svg, by_fields, set_fields

if TYPE_CHECKING:
    from fractions import Fraction

    ExactPoint = tuple[Fraction, Fraction]

TilingLike: TypeAlias = "Tiling | str | os.PathLike[str]"

Tile = tuple[int, int, int]
ShortTile = tuple[int, ...]  # as users see it
Steps = tuple[tuple[Tile, ...], ...]  # by kind

TOUCHES = ("edge", "corner")
MAX_NODES = 2_000_000  # of a graph
MAX_PLACED = 1 << 40  # further out, floats cannot tell tiles apart


@dataclass(frozen=True, init=False, repr=False)
class Tiling:
    """A periodic tiling: two translations, and the polygons of one unit cell.

    Making one proves that the polygons tile the plane. From then on every answer rests on
    `steps`, which is all integers; the coordinates serve only to draw.

    >>> brick = Tiling(periods=[[2, 0], [1, 1]], tiles=[[[0, 0], [2, 0], [2, 1], [0, 1]]])
    >>> len(brick.steps()[0]), Tiling.load("4.8.8")
    (6, <Tiling 'truncated-square'>)
    """

    NAMES: ClassVar = tuple(BUILT_IN)  # of the built-in tilings
    periods: tuple[Point, ...]
    tiles: tuple[Polygon, ...]
    name: str
    _contacts: tuple[tuple[Contact, ...], ...] = field(compare=False)
    _anchors: list[list[tuple[Point, Vector]]] = field(compare=False)
    _repr_svg_, __reduce__ = as_svg, by_fields

    def __init__(
        self,
        periods: Sequence[Sequence[float]],
        tiles: Sequence[Sequence[Sequence[float]]],
        name: str = "unnamed",
    ) -> None:
        if not isinstance(name, str):
            raise InputError(f"name must be text, not {quoted(name)}")
        set_fields(self, periods=checked_periods(periods), tiles=checked_polygons(tiles), name=name)
        outlines = Outlines(self.periods, self.tiles)
        set_fields(self, _contacts=find_contacts(outlines), _anchors=outlines.anchors())

    @classmethod
    def load(cls, source: TilingLike) -> "Tiling":
        """Return the tiling with a built-in name, or the one in a TOML file."""
        if isinstance(source, Tiling):
            return source
        path = find_file(source)
        try:
            return cls(**read_file(path))
        except TilewalkError as error:
            raise located(path, error) from None

    def steps(self, touch: str = "edge") -> Steps:
        """For each kind of tile, the steps (di, dj, kind) to its neighbours, anticlockwise."""
        corners_too = one_of(touch, "touch", TOUCHES) == "corner"
        return tuple(
            tuple(contact[:3] for contact in contacts if corners_too or contact.by_edge)
            for contacts in self._contacts
        )

    def polygon(self, tile: Sequence[int]) -> "tuple[ExactPoint, ...]":
        """A tile's corners, anticlockwise: exact sums of the decimals that define the tiling.

        Where tiles meet, their corners are equal.
        """
        from fractions import Fraction

        def exact(point: Point) -> "ExactPoint":
            return Fraction(repr(point[0])), Fraction(repr(point[1]))

        i, j, kind = long_tile(checked_tile(self, tile))
        (ax, ay), (bx, by) = map(exact, self.periods)
        moved = ((exact(point), i + di, j + dj) for point, (di, dj) in self._anchors[kind])
        return tuple((x + a * ax + b * bx, y + a * ay + b * by) for (x, y), a, b in moved)

    def centre(self, tile: Sequence[int]) -> "ExactPoint":
        """A tile's centre of area."""
        edges = list(round_pairs(self.polygon(tile)))
        weights = [a[0] * b[1] - a[1] * b[0] for a, b in edges]
        x, y = (sum(w * (a[k] + b[k]) for w, (a, b) in zip(weights, edges)) for k in (0, 1))
        return x / (3 * sum(weights)), y / (3 * sum(weights))  # type: ignore[return-value]

    def graph(self, tiles: Iterable[Sequence[int]], touch: str = "edge") -> Any:
        """These tiles as a NetworkX graph. Each node has its `tile`, and its centre as `pos`."""
        require_iterable(tiles, "the tiles")
        checked = (checked_tile(self, tile) for tile in tiles)
        return patch_graph(self, ((tile, tile) for tile in checked), touch)

    def __repr__(self) -> str:
        return f"<Tiling {self.name!r}>"


def neighbours(steps: Steps, tile: Tile) -> list[Tile]:
    i, j, kind = tile
    return [(i + di, j + dj, to) for di, dj, to in steps[kind]]


def tile_parts(tiling: Tiling) -> tuple[str, ...]:
    """The names of the numbers that users see in a tile."""
    return ("i", "j", "k") if len(tiling.tiles) > 1 else ("i", "j")


def short_tile(tiling: Tiling, tile: Tile) -> ShortTile:
    return tile if len(tiling.tiles) > 1 else tile[:2]


def long_tile(tile: ShortTile) -> Tile:
    return tile[0], tile[1], tile[2] if len(tile) > 2 else 0


def tile_text(tile: ShortTile) -> str:
    return ",".join(map(str, tile))


def tile_labels(labels: Iterable[Any]) -> list[Any]:
    """Which labels of a DataFrame, or of its row, hold a tile: i, j and any k, or else all."""
    by_name = {str(label).strip().lower(): label for label in labels}
    if {"i", "j"} <= by_name.keys():
        return [by_name[name] for name in "ijk" if name in by_name]
    if by_name.keys() & {"i", "j", "k", "n", "unnamed: 0"}:
        raise InputError(f"the columns must include i and j, not {quoted(list(labels))}")
    return list(labels)


def checked_tile(tiling: Tiling, value: Any) -> ShortTile:
    names = tile_parts(tiling)
    value = value[tile_labels(value.keys())] if hasattr(value, "iloc") else value
    parts = items(value, "a tile", ",".join(names), len(names), 3)
    i, j = (whole_number(part, "a tile's position") for part in parts[:2])
    if len(parts) > len(names) and whole_number(parts[2], "k in i,j,k"):
        raise InputError(f"a tile must be i,j, as the unit cell has one tile, not {quoted(value)}")
    return (i, j, checked_kind(tiling, parts[2], "k in i,j,k")) if len(names) > 2 else (i, j)


def checked_kind(tiling: Tiling, value: object, what: str) -> int:
    kind, kinds = whole_number(value, what, 0), len(tiling.tiles)
    if kind >= kinds:
        cause = "the unit cell has one tile" if kinds == 1 else "tiles count from 0"
        raise InputError(f"{what} must be at most {kinds - 1}, as {cause}, not {quoted(kind)}")
    return kind


def patch_graph(tiling: Tiling, nodes: Iterable[tuple[Hashable, ShortTile]], touch: str) -> Any:
    """`nodes` pairs each node's name with its tile."""
    try:
        import networkx
    except ImportError:
        raise missing_package("a graph", "networkx") from None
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
