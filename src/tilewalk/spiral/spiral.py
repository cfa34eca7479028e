"""The Spiral type."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from math import isqrt
from typing import TYPE_CHECKING, Any, overload

from tilewalk.inputs import flag, one_of, require_iterable, thread_count, whole_number
from tilewalk.spiral.numbering import Numbering
from tilewalk.spiral.simulation import Simulation
from tilewalk.tiling import TOUCHES, Tiling, TilingLike
from tilewalk.tiling.plane import cross
from tilewalk.tiling.tiling import checked_kind, checked_tile, patch_graph, short_tile, tile_parts
from tilewalk.values import as_svg, by_fields, set_fields

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from tilewalk.spiral.arrays import ArrayCalls
    from tilewalk.tiling.tiling import ExactPoint

    Integer = int | np.integer[Any]
    Numbers = NDArray[Any] | Sequence[Any]

ORDERS = ("ascending", "anticlockwise")


@dataclass(frozen=True, init=False)
class Spiral:
    """The tiles of a tiling, numbered in a spiral.

    The number `first` goes to tile `start` of the unit cell, and the next to its neighbour number
    `direction`, counted anticlockwise from the one across its first edge. `ring` says which tiles
    a tile numbers on its round, and `touch` which ones `neighbours` returns: those that share an
    "edge", or also those that share only a "corner".

    A call takes a constant number of arithmetic steps, for integers of any size. `neighbours`,
    `locate` and `number` also take arrays, lists and ranges, and then return an int64 array, or
    an array of Python integers if int64 is too small.

    >>> spiral = Spiral("hexagon")
    >>> spiral.neighbours(8), spiral.locate(8), spiral.number((2, -1))
    ((2, 7, 9, 19, 20, 21), (2, -1), 8)
    """

    tiling: Tiling
    start: int
    ring: str
    touch: str
    direction: int
    clockwise: bool
    first: int
    _kinds: int = field(compare=False, repr=False)
    _numbering: Numbering = field(compare=False, repr=False)
    _array_calls: "ArrayCalls" = field(compare=False, repr=False)
    _repr_svg_, __reduce__ = as_svg, by_fields

    def __init__(
        self,
        tiling: TilingLike = "square",
        start: int = 0,
        ring: str = "corner",
        touch: str = "edge",
        direction: int = 0,
        clockwise: bool = False,
        first: int = 1,
    ) -> None:
        tiling = Tiling.load(tiling)
        start, first = checked_kind(tiling, start, "start"), whole_number(first, "first", 0, 1)
        ring, touch = one_of(ring, "ring", TOUCHES), one_of(touch, "touch", TOUCHES)
        across_edges = tiling.steps("edge")[start]
        direction = whole_number(direction, "direction", 0, len(across_edges) - 1)
        set_fields(self, tiling=tiling, start=start, ring=ring, touch=touch, direction=direction)
        clockwise = flag(clockwise, "clockwise")
        set_fields(self, clockwise=clockwise, first=first, _kinds=len(tiling.tiles))

        rounds = tuple(own[:: -1 if clockwise else 1] for own in tiling.steps(ring))
        simulation = Simulation(rounds, start, rounds[start].index(across_edges[direction]), first)
        turns_left = (cross(*tiling.periods) > 0) != self.clockwise
        set_fields(self, _numbering=Numbering(simulation, turns_left, tiling.steps(touch)))

    @overload
    def neighbours(self, n: "Integer", order: str = ...) -> tuple[int, ...]: ...
    @overload
    def neighbours(
        self, n: "Numbers", order: str = ..., threads: int | None = ...
    ) -> "NDArray[Any]": ...
    def neighbours(self, n: Any, order: str = "ascending", threads: int | None = None) -> Any:
        """The numbers of the tiles that touch tile `n`.

        They are "ascending", or "anticlockwise" from the tile's first edge. An array gains an axis
        as long as the most that any tile has; shorter rows end in -1.
        """
        own = self._numbering
        is_default = type(order) is str and order == "ascending"
        if is_default and type(n) is int and n >= own.shortcuts_from and threads is None:
            root = isqrt(own.scale * n)
            if answer := own.to_neighbours[root % own.parts](n, root // own.parts):
                return answer
        order = order if is_default else one_of(order, "order", ORDERS)
        if type(n) is not int and _is_array(n):
            scalar = partial(self.neighbours, order=order)
            return array_calls(self).answer(order, scalar, n, threads)
        around = own.neighbours(self._checked(n, threads))
        return tuple(sorted(around) if order == "ascending" else around)

    neighbors = neighbours

    @overload
    def locate(self, n: "Integer") -> tuple[int, ...]: ...
    @overload
    def locate(self, n: "Numbers", threads: int | None = ...) -> "NDArray[Any]": ...
    def locate(self, n: Any, threads: int | None = None) -> Any:
        """Tile `n` as (i, j, k): tile k of the unit cell, moved by i first periods and j second.

        k is left out if the unit cell has one tile. An array gains an axis of that length.
        """
        own = self._numbering
        if type(n) is int and n >= own.shortcuts_from and threads is None:
            root = isqrt(own.scale * n)
            if answer := own.to_tile[root % own.parts](n, root // own.parts):
                return answer
        if _is_array(n):
            return array_calls(self).answer("locate", self.locate, n, threads)
        return short_tile(self.tiling, own.locate(self._checked(n, threads)))

    @overload
    def number(self, tile: Sequence[int]) -> int: ...
    @overload
    def number(
        self, tile: "NDArray[Any] | Sequence[Sequence[Any]]", threads: int | None = ...
    ) -> "NDArray[Any]": ...
    def number(self, tile: Any, threads: int | None = None) -> Any:
        """The number of a tile: the inverse of `locate`. An array loses its last axis."""
        i = j = kind = None
        if type(tile) is tuple and threads is None:
            if len(tile) == 3:
                i, j, kind = tile
            elif len(tile) == 2 and self._kinds == 1:
                (i, j), kind = tile, 0
        if type(i) is int and type(j) is int and type(kind) is int and 0 <= kind < self._kinds:
            own = self._numbering
            return own.to_number(i, j, kind) or own.number((i, j, kind))
        is_nested = isinstance(tile, list | tuple) and (not tile or _is_array(tile[0]))
        shape = getattr(tile, "shape", ())
        if is_nested or len(shape) > 1 or shape == (0,):
            return array_calls(self).answer("number", self.number, tile, threads)
        thread_count(threads)
        return self.number(checked_tile(self.tiling, tile))

    def ring_size(self, ring: "Integer") -> int:
        """How many tiles a ring has. Ring 0 is the start tile."""
        numbers = self.ring_numbers(ring)
        return numbers.stop - numbers.start

    def ring_numbers(self, ring: "Integer") -> range:
        """The numbers of a ring's tiles."""
        index = whole_number(ring, "a ring number", 0)
        return range(self._numbering.ring_start(index), self._numbering.ring_start(index + 1))

    def tiles(self, n: "Integer | None" = None) -> Iterator[tuple[int, ...]]:
        """Yield the tiles in order for ever, from tile `n` or from the first."""
        return map(self.locate, count(self.first if n is None else self._checked(n)))

    def polygon(self, n: "Integer") -> "tuple[ExactPoint, ...]":
        """The corners of tile `n`, anticlockwise."""
        return self.tiling.polygon(self.locate(self._checked(n)))

    def centre(self, n: "Integer") -> "ExactPoint":
        """The centre of area of tile `n`."""
        return self.tiling.centre(self.locate(self._checked(n)))

    def graph(self, numbers: Iterable[int]) -> Any:
        """The tiles with these numbers as a NetworkX graph. See `Tiling.graph`."""
        require_iterable(numbers, "the tiles")
        nodes = ((n, self.locate(n)) for n in map(self._checked, numbers))
        return patch_graph(self.tiling, nodes, self.touch)

    def _checked(self, n: object, threads: object = None) -> int:
        if type(n) is int and n >= self.first and threads is None:
            return n
        thread_count(threads)
        return whole_number(n, "a tile number", self.first)


def array_calls(spiral: Spiral) -> "ArrayCalls":
    if not hasattr(spiral, "_array_calls"):
        from tilewalk.spiral.arrays import ArrayCalls

        set_fields(spiral, _array_calls=ArrayCalls(spiral._numbering, tile_parts(spiral.tiling)))
    return spiral._array_calls


def _is_array(value: object) -> bool:
    return isinstance(value, list | tuple | range) or bool(getattr(value, "shape", ()))
