"""The lookups of `laps` and `zones` over arrays, in 64-bit integers, and the tables they read.

Each kernel skips the elements that it cannot answer exactly, marks them in `left`, and returns how
many there were.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from tilewalk.runtime.intrinsics import alternative
from tilewalk.runtime.kernels import Flags, Int64s, Records, kernel, unsigned
from tilewalk.spiral.laps import Laps, guess, is_within, settle, tile_at
from tilewalk.spiral.numbering import PADDING, Numbering
from tilewalk.spiral.tables import Form, Tables, neighbour_by
from tilewalk.spiral.zones import (
    IN_CORE,
    Compass,
    Zones,
    number_in_sector,
    sector_of,
    slot_of,
    tile_number,
)
from tilewalk.tiling import Tile

# A neighbour is at most a few laps further on, and no lap below 2**63 has 2**47 tiles.
MAX_NUMBER = 2**63 - 2**50
# A lookup is a long chain of slow steps. Taking each step for a group at a time overlaps them.
GROUP = 256
RUN, LAP, REPEAT, LETTER = range(4)  # the rows of `places`, or for a tile only one:
SECTOR = 0
NO_RUN = NO_SECTOR = -1
SIDE = "first_form", "low", "high"
NO_FORMS = 0, MAX_NUMBER, 0  # a margin that no tile is clear of
# The forms of a very long lap cost more to list than they save.
MAX_FORMS = 50_000


@alternative(guess)
def _guess_in_floats(laps: Laps, n: int) -> tuple[int, int]:
    """`scale * n` passes 64 bits long before n does. `settle` corrects the guess exactly."""
    root = sqrt(max(float(laps.scale) * float(n) + float(laps.shift), 0.0))
    turns = (root - laps.linear) * (1 / laps.parts)
    lap = np.floor(turns)
    return int(lap), min(int((turns - lap) * len(laps.guesses)), len(laps.guesses) - 1)


class Locator(NamedTuple):
    laps: Laps
    first: int
    core: Int64s  # the answers for the first numbers


class Neighbourhood(NamedTuple):
    locator: Locator
    sides: Records  # by run: where its forms begin, and the margins within which they fail
    forms: Records  # by letter and column: a Form, and a mask for n
    zones: Zones
    steps: Int64s  # by kind and column; past the last, the kind is PADDING
    is_ascending: bool


class Finder(NamedTuple):
    """The core is a box in the coordinates of the first side's zone, measured from each home."""

    zones: Zones
    reach: int  # the largest coordinate whose number is sure to fit
    core_corner: tuple[int, int, int]
    core: Int64s


def new_places() -> Int64s:
    """A kernel's space for one group."""
    return np.empty((4, GROUP), np.int64)


@kernel
def _find_places(table: Locator, numbers: Int64s, places: Int64s) -> None:
    """Set each number's run, lap, repeat and letter; the run is NO_RUN if it is not in the laps."""
    for k in range(len(numbers)):
        places[LAP, k], places[RUN, k] = guess(table.laps, numbers[k])
    for k in range(len(numbers)):
        if table.first + len(table.core) <= numbers[k] <= MAX_NUMBER:
            found = settle(table.laps, numbers[k], places[LAP, k], places[RUN, k])
            places[RUN, k], places[LAP, k], places[REPEAT, k], places[LETTER, k] = found
        else:
            places[RUN, k] = NO_RUN


@kernel
def neighbours_of(
    table: Neighbourhood, numbers: Int64s, out: Int64s, left: Flags, places: Int64s
) -> int:
    skipped, laps = 0, table.locator.laps
    for start in range(0, len(numbers), GROUP):
        group = numbers[start : start + GROUP]
        _find_places(table.locator, group, places)
        for k, n in enumerate(group):
            row, run = unsigned(start + k), places[RUN, k]
            if run == NO_RUN:
                skipped += _from_core(table.locator, n, out, left, row)
                continue
            lap, repeat, letter = places[LAP, k], places[REPEAT, k], places[LETTER, k]
            own, side = laps.runs[unsigned(run)], table.sides[unsigned(run)]
            if not is_within(own, lap, repeat * own.length + letter, side.low, side.high):
                _look_round(table, tile_at(laps, run, lap, repeat, letter), out[row])
                continue
            for column in range(out.shape[1]):
                form = table.forms[unsigned(side.first_form + letter), column]
                out[row, column] = neighbour_by(form, n & form.mask, lap, repeat)
    return skipped


@kernel
def _look_round(table: Neighbourhood, tile: Tile, row: Int64s) -> None:
    """Near a corner, look up each neighbour by itself."""
    for column in range(len(row)):
        di, dj, kind = table.steps[tile[2], column]
        at, n = column, PADDING
        if kind != PADDING:
            n = tile_number(table.zones, (tile[0] + di, tile[1] + dj, kind))
            while table.is_ascending and at and row[at - 1] > n:
                row[at] = row[at - 1]
                at -= 1
        row[at] = n


@kernel
def tiles_of(table: Locator, numbers: Int64s, out: Int64s, left: Flags, places: Int64s) -> int:
    skipped = 0
    for start in range(0, len(numbers), GROUP):
        group = numbers[start : start + GROUP]
        _find_places(table, group, places)
        for k, n in enumerate(group):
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
def _from_core(table: Locator, n: int, out: Int64s, left: Flags, row: int) -> bool:
    if not table.first <= n < table.first + len(table.core):
        left[row] = True
        return True
    for k in range(out.shape[1]):
        out[row, k] = table.core[unsigned(n - table.first), k]
    return False


@kernel
def numbers_of(table: Finder, tiles: Int64s, out: Int64s, left: Flags, places: Int64s) -> int:
    skipped, reach, compass = 0, table.reach, table.zones.compass
    for start in range(0, len(tiles), GROUP):
        size = min(GROUP, len(tiles) - start)
        for k in range(size):
            i, j, kind = tile = _tile(tiles, start + k)
            fits = -reach <= i <= reach and -reach <= j <= reach and 0 <= kind < len(compass.homes)
            places[SECTOR, k] = sector_of(compass, tile) if fits else NO_SECTOR
        for k in range(size):
            row, tile = unsigned(start + k), _tile(tiles, start + k)
            if places[SECTOR, k] == NO_SECTOR:
                left[row], skipped = True, skipped + 1
                continue
            n = out[row] = number_in_sector(table.zones, tile, places[SECTOR, k])
            if n == IN_CORE:
                (a, b, c), corner = core_place(table.zones, tile), table.core_corner
                out[row] = table.core[a - corner[0], b - corner[1], c - corner[2]]
    return skipped


@kernel
def _tile(tiles: Int64s, index: int) -> Tile:
    row = unsigned(index)
    return tiles[row, 0], tiles[row, 1], tiles[row, 2] if tiles.shape[1] == 3 else 0


@kernel
def core_place(zones: Zones, tile: Tile) -> tuple[int, int, int]:
    i, j, kind = tile
    home_i, home_j = zones.compass.homes[kind]
    return slot_of(zones.zones[1], (i - home_i, j - home_j, kind))


Lookup = tuple[Callable[..., int], Locator | Neighbourhood | Finder]  # a kernel and its table


def lookup_for(numbering: Numbering, tables: Tables, call: str) -> Lookup:
    """`call` is "locate", "number", or an order of neighbours."""
    if call == "number":
        return numbers_of, _finder(numbering, tables.zones)
    if call == "locate":
        core = np.array(_core_tiles(numbering, tables.laps))
        return tiles_of, Locator(_laps(tables.laps), numbering.simulation.first, core)
    return neighbours_of, _neighbourhood(numbering, tables, call == "ascending")


def _core_tiles(numbering: Numbering, laps: Laps) -> list[Tile]:
    return numbering.simulation.tiles[: laps.first - numbering.simulation.first]


def _neighbourhood(numbering: Numbering, tables: Tables, is_ascending: bool) -> Neighbourhood:
    width, first = max(map(len, numbering.steps)), numbering.simulation.first

    def padded(items: Sequence[Any], padding: Any) -> list[Any]:
        return [*items, *[padding] * (width - len(items))]

    sides: list[tuple[int, ...]] = []
    forms = [padded([], (0, PADDING, 0, 0))]
    has_forms = sum(run.length for run in tables.laps.runs if run.growth) <= MAX_FORMS
    for index, run in enumerate(tables.laps.runs):
        if not (run.growth and has_forms):
            sides.append(NO_FORMS)
            continue
        sides.append((len(forms), *tables.margins(index)))
        for letter in range(run.length):
            own = [(-1, *form) for form in tables.forms(index, letter, is_ascending)]
            forms.append(padded(own, forms[0][0]))

    rows = map(numbering.neighbours, range(first, tables.forms_from))
    core = np.array([padded(sorted(row) if is_ascending else row, PADDING) for row in rows])
    zones = _zones(tables.zones)
    return Neighbourhood(
        locator=Locator(zones.laps, first, core),
        sides=_records(sides, SIDE),
        forms=_records(forms, ("mask", *Form._fields)),
        zones=zones,
        steps=np.array([padded(own, (0, 0, PADDING)) for own in numbering.steps]),
        is_ascending=is_ascending,
    )


def _finder(numbering: Numbering, zones: Zones) -> Finder:
    places = np.array([core_place(zones, tile) for tile in _core_tiles(numbering, zones.laps)])
    corner = places.min(axis=0)
    core = np.zeros(places.max(axis=0) - corner + 1, np.int64)
    core[tuple((places - corner).T)] = np.arange(numbering.simulation.first, zones.laps.first)
    return Finder(_zones(zones), _safe_reach(numbering, zones), tuple(corner.tolist()), core)


def _safe_reach(numbering: Numbering, zones: Zones) -> int:
    """Numbers grow like the square of a convex function, so in a box they peak near a corner."""
    largest = max(abs(value) for zone in zones.zones for value in zone[:-1])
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


def _zones(zones: Zones) -> Zones:
    records = (_records(rows, rows[0]._fields) for rows in (zones.zones, zones.slots))
    return Zones(_laps(zones.laps), Compass(*map(_rows, zones.compass)), *records)


def _laps(laps: Laps) -> Laps:
    runs = _records(laps.runs, laps.runs[0]._fields)
    return laps._replace(runs=runs, letters=_rows(laps.letters), guesses=_rows(laps.guesses))


# Compiled code reads these two as plain code reads a list of tuples.


def _rows(rows: Sequence[object]) -> Any:
    return np.array(rows, np.int64)


def _records(rows: Sequence[object], fields: Sequence[str]) -> Any:
    return np.array(rows, [(name, np.int64) for name in fields])
