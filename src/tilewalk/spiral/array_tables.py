"""Copy a spiral's tables into the arrays that `array_kernels` reads."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from tilewalk.kernels import Array
from tilewalk.spiral.array_kernels import (
    MAX_NUMBER,
    Finder,
    Locator,
    Neighbourhood,
    core_place,
    neighbours_of,
    numbers_of,
    tiles_of,
)
from tilewalk.spiral.laps import Laps
from tilewalk.spiral.numbering import PADDING, Numbering
from tilewalk.spiral.tables import Form, Tables
from tilewalk.spiral.zones import Compass, Zones
from tilewalk.tiling import Tile

SIDE = "first_form", "length", "low", "high", "growth"
# The forms of a very long lap cost more to list than they save.
MAX_FORMS = 50_000


class Lookup(NamedTuple):
    kernel: Callable[..., int]
    table: Locator | Neighbourhood | Finder


def lookup_for(numbering: Numbering, call: str) -> Lookup:
    """`call` is "locate", "number", or an order of neighbours. The spiral must have tables."""
    tables = numbering.tables()
    assert tables
    if call == "number":
        return Lookup(numbers_of, _finder(numbering, tables.zones))
    if call == "locate":
        core = np.array(_core_tiles(numbering, tables.laps))
        return Lookup(tiles_of, Locator(_laps(tables.laps), numbering.simulation.first, core))
    return Lookup(neighbours_of, _neighbourhood(numbering, tables, call == "ascending"))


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
            sides.append((0,) * len(SIDE))
            continue
        low, high = tables.margins(index)
        sides.append((len(forms), run.length, low, run.size - high, run.growth))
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
    return Zones(_laps(zones.laps), Compass(*map(np.array, zones.compass)), *records)


def _laps(laps: Laps) -> Laps:
    runs = _records(laps.runs, laps.runs[0]._fields)
    return laps._replace(runs=runs, letters=np.array(laps.letters), guesses=np.array(laps.guesses))


def _records(rows: list[Any], fields: Sequence[str]) -> Array:
    return np.array(rows, [(name, np.int64) for name in fields])
