"""The lookups of `laps` and `zones` over arrays, in 64-bit integers.

Each kernel skips the elements that it cannot answer exactly, marks them in `left`, and returns how
many there were.
"""

from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numba.extending import overload

from tilewalk.kernels import Array, kernel, unsigned
from tilewalk.spiral.laps import Laps, find_number, root, tile_at
from tilewalk.spiral.numbering import PADDING, Numbering
from tilewalk.spiral.tables import Tables
from tilewalk.spiral.zones import NO_RUN, Compass, Zones, divide, find_tile

# A neighbour is at most a few laps further on, and no lap below 2**63 has 2**47 tiles.
MAX_NUMBER = 2**63 - 2**50


@overload(root, strict=False, jit_options={"forceinline": True, "_nrt": False})
def _root_in_floats(scale: Any, n: Any, shift: Any) -> Any:
    """`scale * n` passes 64 bits long before n does. `find_number` corrects the guess exactly."""
    return lambda scale, n, shift: int(sqrt(float(scale) * float(n) + float(shift)))


class Locator(NamedTuple):
    laps: Laps
    first: int
    core: Array  # the answers for the numbers before the laps
    forms: Array  # for neighbours: by letter and column, (1 or 0 for padding, *Form)


class Finder(NamedTuple):
    """The core is a box in the coordinates of the first side's zone, measured from each home."""

    zones: Zones
    reach: int  # the largest coordinate whose number is sure to fit
    core_corner: tuple[int, int, int]
    core: Array


@kernel
def neighbours_of(table: Locator, numbers: Array, out: Array, left: Array) -> int:
    skipped = 0
    for row in range(len(numbers)):
        n = numbers[row]
        if table.laps.first <= n <= MAX_NUMBER:
            run, lap, repeat, letter = find_number(table.laps, n)
            forms = table.forms[unsigned(table.laps.runs[run].first_letter + letter)]
            for k in range(out.shape[1]):
                out[row, k] = forms[k, 0] * n + forms[k, 1] + forms[k, 2] * lap + forms[k, 3] * repeat
        else:
            skipped += _from_core(table, n, out, left, row)
    return skipped


@kernel
def tiles_of(table: Locator, numbers: Array, out: Array, left: Array) -> int:
    skipped = 0
    for row in range(len(numbers)):
        n = numbers[row]
        if table.laps.first <= n <= MAX_NUMBER:
            run, lap, repeat, letter = find_number(table.laps, n)
            out[row, 0], out[row, 1], kind = tile_at(table.laps, run, lap, repeat, letter)
            if out.shape[1] == 3:
                out[row, 2] = kind
        else:
            skipped += _from_core(table, n, out, left, row)
    return skipped


@kernel
def _from_core(table: Locator, n: int, out: Array, left: Array, row: int) -> bool:
    if not table.first <= n < table.laps.first:
        left[row] = True
        return True
    for k in range(out.shape[1]):
        out[row, k] = table.core[unsigned(n - table.first), k]
    return False


@kernel
def numbers_of(table: Finder, tiles: Array, out: Array, left: Array) -> int:
    skipped, reach, kinds = 0, table.reach, len(table.zones.compass.homes)
    for row in range(len(tiles)):
        i, j, kind = tiles[row, 0], tiles[row, 1], tiles[row, 2] if tiles.shape[1] == 3 else 0
        if not (-reach <= i <= reach and -reach <= j <= reach and 0 <= kind < kinds):
            left[row], skipped = True, skipped + 1
            continue
        _, run, out[row] = find_tile(table.zones, (i, j, kind))
        if run == NO_RUN:
            (a, b, c), corner = _core_place(table.zones, i, j, kind), table.core_corner
            out[row] = table.core[a - corner[0], b - corner[1], c - corner[2]]
    return skipped


@kernel
def _core_place(zones: Zones, i: int, j: int, kind: int) -> tuple[int, int, int]:
    home_i, home_j = zones.compass.homes[kind]
    return divide(zones.zones[1], (i - home_i, j - home_j, kind))


def kernel_for(numbering: Numbering, job: str) -> tuple[Any, Locator | Finder]:
    """`job` is "locate", "number", or an order of neighbours. The spiral must have tables."""
    if job not in numbering.array_tables:
        tables = numbering.tables()
        assert tables
        found: tuple[Any, Locator | Finder]
        if job == "number":
            found = numbers_of, _number_table(numbering, tables)
        elif job == "locate":
            found = tiles_of, _tile_table(numbering, tables)
        else:
            found = neighbours_of, _neighbour_table(numbering, tables, job == "ascending")
        numbering.array_tables[job] = found
    return numbering.array_tables[job]


def _neighbour_table(numbering: Numbering, tables: Tables, is_ascending: bool) -> Locator:
    width, first = max(map(len, numbering.steps)), numbering.simulation.first

    def row(items: list[Any], padding: Any) -> list[Any]:
        return (sorted(items) if is_ascending else items) + [padding] * (width - len(items))

    core = [row(numbering.neighbours(n), PADDING) for n in range(first, tables.laps.first)]
    forms = [row([(1, *form) for form in own], (0, PADDING, 0, 0)) for own in tables.forms]
    return Locator(_laps_in_arrays(tables.laps), first, np.array(core), np.array(forms))


def _tile_table(numbering: Numbering, tables: Tables) -> Locator:
    first = numbering.simulation.first
    core = np.array(numbering.simulation.tiles[: tables.laps.first - first])
    return Locator(_laps_in_arrays(tables.laps), first, core, np.empty((0, 0, 0), np.int64))


def _number_table(numbering: Numbering, tables: Tables) -> Finder:
    zones, first = tables.zones, numbering.simulation.first
    tiles = numbering.simulation.tiles[: zones.laps.first - first]
    places = np.array([_core_place(zones, *tile) for tile in tiles])
    corner = places.min(axis=0)
    core = np.zeros(places.max(axis=0) - corner + 1, np.int64)
    core[tuple((places - corner).T)] = np.arange(first, zones.laps.first)
    compass = Compass(*map(np.array, zones.compass))
    in_arrays = Zones(_laps_in_arrays(zones.laps), compass, *map(_records, zones[2:]))
    return Finder(in_arrays, _safe_reach(numbering, zones), tuple(corner.tolist()), core)


def _safe_reach(numbering: Numbering, zones: Zones) -> int:
    """Numbers grow like the square of a convex function, so in a box they peak near a corner."""
    largest = max(abs(value) for zone in zones.zones for value in zone)
    reach = min(1 << 31, (1 << 56) // largest**2)
    kinds = range(len(numbering.steps))
    while reach and any(
        numbering.number((i, j, kind)) > MAX_NUMBER // 2
        for i in (-reach, reach)
        for j in (-reach, reach)
        for kind in kinds
    ):
        reach = reach * 3 // 4
    return reach or -1


def _laps_in_arrays(laps: Laps) -> Laps:
    letters, guesses = np.array(laps.letters), np.array(laps.guesses)
    return laps._replace(runs=_records(laps.runs), letters=letters, guesses=guesses)


def _records(rows: list[Any]) -> Array:
    return np.array(rows, [(name, np.int64) for name in rows[0]._fields])
