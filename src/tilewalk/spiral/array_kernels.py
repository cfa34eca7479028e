"""The lookups of `laps` and `zones` over arrays, in 64-bit integers.

Each kernel skips the elements that it cannot answer exactly, marks them in `left`, and returns how
many there were.
"""

from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from tilewalk.compiler import alternative
from tilewalk.kernels import Array, kernel, unsigned
from tilewalk.spiral.certificate import Form
from tilewalk.spiral.laps import Laps, guess, settle, tile_at
from tilewalk.spiral.numbering import PADDING, Numbering
from tilewalk.spiral.tables import Tables
from tilewalk.spiral.zones import NO_RUN, Compass, Zones, divide, find_in_sector, sector_of
from tilewalk.tiling import Tile

# A neighbour is at most a few laps further on, and no lap below 2**63 has 2**47 tiles.
MAX_NUMBER = 2**63 - 2**50
# A lookup is a long chain of slow steps. Taking each step for a block at a time overlaps them.
BLOCK = 256
RUN, LAP, REPEAT, LETTER = range(4)
FORM = np.dtype([(name, np.int64) for name in ("mask", *Form._fields)])


@alternative(guess)
def _guess_in_floats(laps: Laps, n: int) -> tuple[int, int]:
    """`scale * n` passes 64 bits long before n does. `settle` corrects the guess exactly."""
    root = sqrt(max(float(laps.scale) * float(n) + float(laps.shift), 0.0))
    turns = (root - laps.linear) * (1 / laps.parts)
    lap = np.floor(turns)
    return int(lap), min(int((turns - lap) * laps.parts), laps.parts - 1)


class Locator(NamedTuple):
    laps: Laps
    first: int
    core: Array  # the answers for the numbers before the laps
    forms: Array  # for neighbours: by letter and column, a Form and a mask for n


class Finder(NamedTuple):
    """The core is a box in the coordinates of the first side's zone, measured from each home."""

    zones: Zones
    reach: int  # the largest coordinate whose number is sure to fit
    core_corner: tuple[int, int, int]
    core: Array


@kernel
def _find_numbers(laps: Laps, numbers: Array, places: Array) -> None:
    """Set each number's run, lap, repeat and letter; the run is NO_RUN if it is not in the laps."""
    for k in range(len(numbers)):
        places[LAP, k], places[RUN, k] = guess(laps, numbers[k])
    for k in range(len(numbers)):
        if laps.first <= numbers[k] <= MAX_NUMBER:
            found = settle(laps, numbers[k], places[LAP, k], places[RUN, k])
            places[RUN, k], places[LAP, k], places[REPEAT, k], places[LETTER, k] = found
        else:
            places[RUN, k] = NO_RUN


@kernel
def neighbours_of(table: Locator, numbers: Array, out: Array, left: Array, places: Array) -> int:
    skipped, forms = 0, table.forms
    for start in range(0, len(numbers), BLOCK):
        block = numbers[start : start + BLOCK]
        _find_numbers(table.laps, block, places)
        for k, n in enumerate(block):
            row, run, lap, repeat = (
                unsigned(start + k),
                places[RUN, k],
                places[LAP, k],
                places[REPEAT, k],
            )
            if run == NO_RUN:
                skipped += _from_core(table, n, out, left, row)
                continue
            letter = unsigned(table.laps.runs[unsigned(run)].first_letter + places[LETTER, k])
            for column in range(out.shape[1]):
                form = forms[letter, column]
                out[row, column] = (
                    (n & form.mask) + form.offset + form.per_lap * lap + form.per_repeat * repeat
                )
    return skipped


@kernel
def tiles_of(table: Locator, numbers: Array, out: Array, left: Array, places: Array) -> int:
    skipped = 0
    for start in range(0, len(numbers), BLOCK):
        block = numbers[start : start + BLOCK]
        _find_numbers(table.laps, block, places)
        for k, n in enumerate(block):
            row, run = unsigned(start + k), places[RUN, k]
            if run == NO_RUN:
                skipped += _from_core(table, n, out, left, row)
                continue
            tile = tile_at(table.laps, run, places[LAP, k], places[REPEAT, k], places[LETTER, k])
            out[row, 0], out[row, 1] = tile[0], tile[1]
            if out.shape[1] == 3:
                out[row, 2] = tile[2]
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
def numbers_of(table: Finder, tiles: Array, out: Array, left: Array, places: Array) -> int:
    skipped, reach, compass = 0, table.reach, table.zones.compass
    for start in range(0, len(tiles), BLOCK):
        size = min(BLOCK, len(tiles) - start)
        for k in range(size):
            i, j, kind = tile = _tile(tiles, start + k)
            fits = -reach <= i <= reach and -reach <= j <= reach and 0 <= kind < len(compass.homes)
            places[0, k] = sector_of(compass, tile) if fits else -1
        for k in range(size):
            row, tile = unsigned(start + k), _tile(tiles, start + k)
            if places[0, k] < 0:
                left[row], skipped = True, skipped + 1
                continue
            _, run, out[row] = find_in_sector(table.zones, tile, places[0, k])
            if run == NO_RUN:
                (a, b, c), corner = _core_place(table.zones, tile), table.core_corner
                out[row] = table.core[a - corner[0], b - corner[1], c - corner[2]]
    return skipped


@kernel
def _tile(tiles: Array, index: int) -> Tile:
    row = unsigned(index)
    return tiles[row, 0], tiles[row, 1], tiles[row, 2] if tiles.shape[1] == 3 else 0


@kernel
def _core_place(zones: Zones, tile: Tile) -> tuple[int, int, int]:
    i, j, kind = tile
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
    forms = [row([(-1, *form) for form in own], (0, PADDING, 0, 0)) for own in tables.forms]
    return Locator(_laps_in_arrays(tables.laps), first, np.array(core), np.array(forms, FORM))


def _tile_table(numbering: Numbering, tables: Tables) -> Locator:
    first = numbering.simulation.first
    core = np.array(numbering.simulation.tiles[: tables.laps.first - first])
    return Locator(_laps_in_arrays(tables.laps), first, core, np.empty((0, 0), FORM))


def _number_table(numbering: Numbering, tables: Tables) -> Finder:
    zones, first = tables.zones, numbering.simulation.first
    tiles = numbering.simulation.tiles[: zones.laps.first - first]
    places = np.array([_core_place(zones, tile) for tile in tiles])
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
