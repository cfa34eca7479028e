"""The lookups of `laps` and `zones`, unrolled for the sides of one spiral.

Nearly every far tile lies on a side. Each shortcut guesses which, tests that the tile really is
there, and returns None if not; so a wrong guess costs time, never a wrong answer.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from tilewalk.spiral.laps import Laps, Run, run_size, run_start, tile_at
from tilewalk.spiral.patterns import Slot, divide, ring_and_index
from tilewalk.spiral.tables import Tables
from tilewalk.spiral.unrolling import Script
from tilewalk.spiral.zones import Zones
from tilewalk.tiling import Tile

# The answer for (run, letter, n, lap, repeat), by arithmetic alone.
Formula = Callable[[int, int, int, int, int], Sequence[int]]
Shortcut = Callable[[int, int], tuple[int, ...] | None]
RUN_FIELDS = Run._fields[:4]  # all that `run_start` and `run_size` read


def neighbour_shortcuts(tables: Tables) -> list[Shortcut]:
    def ascending(run: int, letter: int, n: int, lap: int, repeat: int) -> list[int]:
        return [n + c + a * lap + b * repeat for c, a, b in tables.forms(run, letter, True)]

    return _by_part(tables.laps, ascending, tables.margins)


def tile_shortcuts(tables: Tables) -> list[Shortcut]:
    size = 2 if len(tables.zones.compass.homes) == 1 else 3

    def tile(run: int, letter: int, n: int, lap: int, repeat: int) -> Sequence[int]:
        return tile_at(tables.laps, run, lap, repeat, letter)[:size]

    return _by_part(tables.laps, tile, lambda run: (0, 0))


def _by_part(
    laps: Laps, formula: Formula, margins: Callable[[int], tuple[int, int]]
) -> list[Shortcut]:
    """Functions of (n, root // parts), by root % parts, where root is isqrt(scale * n).

    That is `guess` without its shift, which matters only near a corner. Each function is written
    when it is first called.
    """

    @cache
    def shortcut(index: int, behind: int) -> Shortcut:
        return _side_shortcut(laps, index, behind, formula, *margins(index))

    def write_and_call(remainder: int, n: int, turn: int) -> tuple[int, ...] | None:
        behind, part = divmod(remainder - laps.linear, laps.parts)
        shortcuts[remainder] = shortcut(laps.guesses[part], behind)
        return shortcuts[remainder](n, turn)

    shortcuts: list[Shortcut] = [partial(write_and_call, each) for each in range(laps.parts)]
    return shortcuts


def _side_shortcut(
    laps: Laps, index: int, behind: int, formula: Formula, low: int, high: int
) -> Shortcut:
    script, run = Script(), laps.runs[index]
    n, turn, any_repeat = script.symbols("n", "turn", "repeat")
    lap = turn + behind
    offset = script.keep(n - run_start(laps, run, lap))
    script.write(f"if not {low} <= {offset} < {run_size(run, lap) - high}: return None")
    repeat, letter = divmod(offset, run.length)
    if run.length == 1:
        script.write(f"return {_listed(formula(index, 0, n, lap, repeat))}")
        return script.function("n, turn")
    script.write(f"return letters[{letter}](n, turn, {repeat})")
    answers = (formula(index, each, n, lap, any_repeat) for each in range(run.length))
    letters = eval(_listed([f"lambda n, turn, repeat: {_listed(answer)}" for answer in answers]))
    return script.function("n, turn", letters=letters)


def _listed(items: Sequence[object]) -> str:
    return f"({', '.join(map(str, items))},)"


def number_shortcut(zones: Zones) -> Callable[[int, int, int], int | None]:
    """A function of (i, j, kind)."""
    script = Script()
    i, j, kind = script.symbols("i", "j", "kind")
    tile = i, j, kind if len(zones.compass.homes) > 1 else 0

    def write_sectors(low: int, high: int) -> None:
        if high - low == 1:
            _write_side(script, zones, 2 * low + 1, tile)
            return
        ray = (low + high) // 2
        normal_i, normal_j = zones.compass.normals[ray]
        script.write(f"if {normal_i * i + normal_j * j} >= 0:")
        script.indent += 1
        write_sectors(ray, high)
        script.indent -= 1
        write_sectors(low, ray)

    write_sectors(0, len(zones.compass.normals))
    runs = [run[: len(RUN_FIELDS)] for run in zones.laps.runs]
    return script.function("i, j, kind", slots=list(map(tuple, zones.slots)), runs=runs)


def _write_side(script: Script, zones: Zones, side: int, tile: Tile) -> None:
    def fetch(table: str, rows: Sequence[Any], at: int, fields: Sequence[str]) -> Any:
        if isinstance(at, int):
            return rows[at]
        script.write(f"{', '.join(fields)} = {table}[{at}]")
        return rows[0]._replace(**dict(zip(fields, script.symbols(*fields))))

    laps, zone = zones.laps, zones.zones[side]
    at, periods, repeats = divide(zone, tile)
    slot = fetch("slots", zones.slots, at, Slot._fields)
    ring, index = map(script.keep, ring_and_index(zone, slot, periods, repeats))
    lap, ring = divmod(ring, laps.period)
    run = fetch("runs", laps.runs, ring * len(zones.zones) + side, RUN_FIELDS)
    is_there = f"{lap} >= 0 and 0 <= {index} < {run_size(run, lap)}"
    script.write(f"return {run_start(laps, run, lap) + index} if {is_there} else None")
