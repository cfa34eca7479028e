"""Answer one question about a spiral: by the rule near the start, and by tables further out."""

from collections.abc import Callable, Sequence
from math import inf
from typing import TYPE_CHECKING

from tilewalk.errors import LimitError
from tilewalk.spiral.simulation import Simulation
from tilewalk.tiling import Steps, Tile
from tilewalk.tiling.tiling import neighbours

if TYPE_CHECKING:
    from tilewalk.spiral.shortcuts import Shortcut
    from tilewalk.spiral.tables import Tables

# Numbering this many tiles is quicker than finding and proving the tables.
NEAR = 4096
MAX_SIMULATED = 1_000_000
PADDING = -1  # ends a short row of neighbours in an array


class Numbering:
    """Takes checked arguments. `steps` lead to the neighbours that users ask for.

    `anticlockwise` is how the spiral turns in the coordinates (i, j).
    """

    def __init__(self, simulation: Simulation, anticlockwise: bool, steps: Steps) -> None:
        self.simulation, self.anticlockwise, self.steps = simulation, anticlockwise, steps
        self._is_tabled = False
        # From this number on, a caller may try the shortcuts first.
        self.shortcuts_from: float = inf
        self.scale = self.parts = 0
        self.to_neighbours: Sequence[Shortcut] = ()
        self.to_tile: Sequence[Shortcut] = ()
        self.to_number: Callable[[int, int, int], int | None] = lambda i, j, kind: None

    def tables(self) -> "Tables | None":
        """Found on first use; None if no pattern can be proved."""
        if not self._is_tabled:
            from tilewalk.spiral.tables import find_tables

            self._tables = find_tables(self.simulation, self.anticlockwise, self.steps)
            if self._tables:
                self._add_shortcuts(self._tables)
            self._is_tabled = True
        return self._tables

    def _add_shortcuts(self, tables: "Tables") -> None:
        from tilewalk.spiral.shortcuts import neighbour_shortcuts, number_shortcut, tile_shortcuts

        laps = tables.laps
        if laps.parts == len(laps.guesses):  # or else there are too many runs to write out
            self.scale, self.parts = laps.scale, laps.parts
            self.to_neighbours, self.to_tile = neighbour_shortcuts(tables), tile_shortcuts(tables)
            # The second bound keeps a shortcut from guessing a lap before the first.
            self.shortcuts_from = max(tables.forms_from, laps.linear**2 // laps.scale + 1)
        self.to_number = number_shortcut(tables.zones)

    def locate(self, n: int) -> Tile:
        tables = self._tables_for(n)
        return tables.locate(n) if tables else self.simulation.locate(n)

    def number(self, tile: Tile) -> int:
        n = self.simulation.number(tile, NEAR)
        if n is None and (tables := self.tables()):
            n = tables.number(tile)
        if n is None:
            n = self.simulation.number(tile, MAX_SIMULATED + 1)
        if n is None or (n > MAX_SIMULATED and not self.tables()):
            raise _past_the_limit()
        return n

    def neighbours(self, n: int) -> list[int]:
        """In the order of the steps."""
        if tables := self._tables_for(n):
            around = neighbours(self.steps, tables.locate(n))
            return [self.to_number(*tile) or self.number(tile) for tile in around]
        around, numbers = neighbours(self.steps, self.simulation.locate(n)), self.simulation.numbers
        while True:
            try:
                return [numbers[tile] for tile in around]
            except KeyError:
                self.simulation.grow()

    def ring_start(self, ring: int) -> int:
        while len(self.simulation.rings) <= ring:
            tables = self._tables_for(len(self.simulation.tiles))
            if tables:
                return tables.ring_start(ring)
            self.simulation.grow()
        return self.simulation.ring_start(ring)

    def _tables_for(self, n: int) -> "Tables | None":
        """The tables, unless the simulation is to answer for `n`."""
        if n < NEAR:
            return None
        if tables := self.tables():
            return tables if n >= tables.laps.first else None
        if n > MAX_SIMULATED:
            raise _past_the_limit()
        return None


def _past_the_limit() -> LimitError:
    return LimitError(
        "no pattern could be proved for this spiral, so it is simulated, up to the limit of tile "
        f"number {MAX_SIMULATED:,}"
    )
