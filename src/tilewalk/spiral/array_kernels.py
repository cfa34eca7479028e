"""The lookups of `laps` and `zones` over arrays, in 64-bit integers.

Each kernel skips the elements that it cannot answer exactly, marks them in `left`, and returns how
many there were.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from tilewalk.instructions import alternative
from tilewalk.kernels import Array, kernel, unsigned
from tilewalk.spiral.laps import Laps, guess, settle, tile_at
from tilewalk.spiral.numbering import PADDING
from tilewalk.spiral.patterns import divide
from tilewalk.spiral.zones import IN_CORE, Zones, find_tile, number_in_sector, sector_of
from tilewalk.tiling import Tile

# A neighbour is at most a few laps further on, and no lap below 2**63 has 2**47 tiles.
MAX_NUMBER = 2**63 - 2**50
# A lookup is a long chain of slow steps. Taking each step for a group at a time overlaps them.
GROUP = 256
RUN, LAP, REPEAT, LETTER = range(4)  # the rows of `places`, or for a tile only one:
SECTOR = 0
NO_RUN = NO_SECTOR = -1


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
    core: Array  # the answers for the first numbers


class Neighbourhood(NamedTuple):
    locator: Locator
    sides: Array  # by run: where its forms begin, and the margins outside which they fail
    forms: Array  # by letter and column: a Form, and a mask for n
    zones: Zones
    steps: Array  # by kind and column; past the last, the kind is PADDING
    is_ascending: bool


class Finder(NamedTuple):
    """The core is a box in the coordinates of the first side's zone, measured from each home."""

    zones: Zones
    reach: int  # the largest coordinate whose number is sure to fit
    core_corner: tuple[int, int, int]
    core: Array


def new_places() -> Array:
    """A kernel's room for one group."""
    return np.empty((4, GROUP), np.int64)


@kernel
def _find_numbers(table: Locator, numbers: Array, places: Array) -> None:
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
    table: Neighbourhood, numbers: Array, out: Array, left: Array, places: Array
) -> int:
    skipped, laps = 0, table.locator.laps
    for start in range(0, len(numbers), GROUP):
        group = numbers[start : start + GROUP]
        _find_numbers(table.locator, group, places)
        for k, n in enumerate(group):
            row, run = unsigned(start + k), places[RUN, k]
            if run == NO_RUN:
                skipped += _from_core(table.locator, n, out, left, row)
                continue
            lap, repeat, letter = places[LAP, k], places[REPEAT, k], places[LETTER, k]
            side = table.sides[unsigned(run)]
            if not side.low <= repeat * side.length + letter < side.high + side.growth * lap:
                _look_round(table, tile_at(laps, run, lap, repeat, letter), out[row])
                continue
            for column in range(out.shape[1]):
                form = table.forms[unsigned(side.first_form + letter), column]
                change = form.offset + form.per_lap * lap + form.per_repeat * repeat
                out[row, column] = (n & form.mask) + change
    return skipped


@kernel
def _look_round(table: Neighbourhood, tile: Tile, row: Array) -> None:
    """Near a corner, look up each neighbour by itself."""
    for column in range(len(row)):
        di, dj, kind = table.steps[tile[2], column]
        at, n = column, PADDING
        if kind != PADDING:
            n = find_tile(table.zones, (tile[0] + di, tile[1] + dj, kind))
            while table.is_ascending and at and row[at - 1] > n:
                row[at] = row[at - 1]
                at -= 1
        row[at] = n


@kernel
def tiles_of(table: Locator, numbers: Array, out: Array, left: Array, places: Array) -> int:
    skipped = 0
    for start in range(0, len(numbers), GROUP):
        group = numbers[start : start + GROUP]
        _find_numbers(table, group, places)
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
def _from_core(table: Locator, n: int, out: Array, left: Array, row: int) -> bool:
    if not table.first <= n < table.first + len(table.core):
        left[row] = True
        return True
    for k in range(out.shape[1]):
        out[row, k] = table.core[unsigned(n - table.first), k]
    return False


@kernel
def numbers_of(table: Finder, tiles: Array, out: Array, left: Array, places: Array) -> int:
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
def _tile(tiles: Array, index: int) -> Tile:
    row = unsigned(index)
    return tiles[row, 0], tiles[row, 1], tiles[row, 2] if tiles.shape[1] == 3 else 0


@kernel
def core_place(zones: Zones, tile: Tile) -> tuple[int, int, int]:
    i, j, kind = tile
    home_i, home_j = zones.compass.homes[kind]
    return divide(zones.zones[1], (i - home_i, j - home_j, kind))
