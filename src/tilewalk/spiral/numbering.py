"""Answer one question about a spiral: by the rule near the start, and by tables further out."""

from functools import cached_property
from math import inf
from typing import TYPE_CHECKING

from tilewalk.errors import LimitError
from tilewalk.spiral.simulation import Simulation
from tilewalk.tiling import Steps, Tile

if TYPE_CHECKING:
    from tilewalk.spiral.tables import Tables

# Numbering this many tiles is quicker than finding and proving the tables.
NEAR = 4096
MAX_SIMULATED = 1_000_000


class Numbering:
    """Takes checked arguments. `anticlockwise` is how the spiral turns in coordinates (i, j)."""

    def __init__(self, simulation: Simulation, anticlockwise: bool, neighbours: Steps) -> None:
        self.simulation, self.anticlockwise, self.steps = simulation, anticlockwise, neighbours

    @cached_property
    def tables(self) -> "Tables | None":
        from tilewalk.spiral.tables import find_tables

        return find_tables(self.simulation, self.anticlockwise, self.steps)

    def locate(self, n: int) -> Tile:
        tables = self._tables_for(n)
        return tables.locate(n) if tables else self.simulation.locate(n)

    def number(self, tile: Tile) -> int:
        n = self.simulation.number(tile, NEAR)
        if n is None and self.tables:
            n = self.tables.number(tile)
        if n is None:
            n = self.simulation.number(tile, MAX_SIMULATED + 1)
            self._tables_for(inf if n is None else n)
        assert n is not None
        return n

    def neighbours(self, n: int) -> list[int]:
        """In the order of the steps."""
        tables = self._tables_for(n)
        if tables:
            return tables.neighbours(n)
        i, j, kind = self.simulation.locate(n)
        numbers = self.simulation.numbers
        while True:
            try:
                return [numbers[i + di, j + dj, to] for di, dj, to in self.steps[kind]]
            except KeyError:
                self.simulation.grow()

    def ring_start(self, ring: int) -> int:
        while len(self.simulation.rings) <= ring:
            tables = self._tables_for(len(self.simulation.tiles))
            if tables:
                return tables.ring_start(ring)
            self.simulation.grow()
        return self.simulation.ring_start(ring)

    def _tables_for(self, n: float) -> "Tables | None":
        """The tables, unless the simulation is to answer for `n`."""
        if n < NEAR:
            return None
        if self.tables:
            return self.tables if n >= self.tables.laps.first else None
        if n > MAX_SIMULATED:
            raise LimitError(
                "no pattern could be proved for this spiral, so it is simulated, up to the limit "
                f"of tile number {MAX_SIMULATED:,}"
            )
        return None
