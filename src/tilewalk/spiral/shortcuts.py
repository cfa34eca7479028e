"""The lookups of `laps` and `zones`, unrolled for the sides of one spiral.

Nearly every far tile lies on a side. Each shortcut guesses which, tests that the tile really is
in that run, and returns None if not; so a wrong guess costs time, never a wrong answer.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tilewalk.spiral.laps import Laps, Run, number_at, repeats_in
from tilewalk.spiral.unrolling import Script
from tilewalk.spiral.zones import NO_RUN, Zones, divide

# The answer for (run, letter, n, lap, repeat), by arithmetic alone.
Formula = Callable[[int, int, int, int, int], Sequence[int]]
Shortcut = Callable[[int, int], tuple[int, ...] | None]


def side_shortcuts(laps: Laps, formula: Formula) -> list[Shortcut]:
    """For each part of a lap, a function of (n, lap). Each is written when it is first called."""

    def write_and_call(index: int, n: int, lap: int) -> tuple[int, ...] | None:
        shortcut = _side_shortcut(laps, index, formula)
        first = laps.runs[index].linear - laps.linear
        parts = laps.runs[index].length * laps.runs[index].growth
        shortcuts[first : first + parts] = [shortcut] * parts
        return shortcut(n, lap)

    shortcuts: list[Shortcut] = [partial(write_and_call, index) for index in laps.guesses]
    return shortcuts


def _side_shortcut(laps: Laps, index: int, formula: Formula) -> Shortcut:
    script, run = Script(), laps.runs[index]
    n, lap, any_repeat = script.symbols("n", "lap", "repeat")
    repeat, letter = divmod(n - number_at(laps, run, lap, 0), run.length)
    script.write(f"if 0 <= {repeat} < {repeats_in(run, lap)}:")
    if run.length == 1:
        script.write(f"    return {_listed(formula(index, 0, n, lap, repeat))}")
        return script.function("n, lap")
    script.write(f"    return letters[{letter}](n, lap, {repeat})")
    answers = (formula(index, each, n, lap, any_repeat) for each in range(run.length))
    letters = eval(_listed([f"lambda n, lap, repeat: {_listed(answer)}" for answer in answers]))
    return script.function("n, lap", letters=letters)


def _listed(items: Sequence[object]) -> str:
    return f"({', '.join(map(str, items))},)"


def number_shortcut(zones: Zones) -> Callable[[int, int, int], int | None]:
    """A function of (i, j, kind)."""
    script, laps = Script(), zones.laps
    i, j, kind = script.symbols("i", "j", "kind")
    tile = i, j, kind if len(zones.compass.homes) > 1 else 0
    nowhere = Run(*[0] * len(Run._fields))
    rows = [
        (slot.lap, slot.repeat, run.linear, run.first + slot.letter, *run[3:6])
        for slot in zones.slots
        for run in [nowhere if slot.run == NO_RUN else laps.runs[slot.run]]
    ]

    def write_sectors(low: int, high: int) -> None:
        if high - low == 1:
            _write_side(script, laps, rows, *divide(zones.zones[2 * low + 1], tile))
            return
        ray = (low + high) // 2
        normal_i, normal_j = zones.compass.normals[ray]
        script.write(f"if {normal_i * i + normal_j * j} >= 0:")
        script.indent += 1
        write_sectors(ray, high)
        script.indent -= 1
        write_sectors(low, ray)

    write_sectors(0, len(zones.compass.normals))
    return script.function("i, j, kind", rows=rows)


def _write_side(
    script: Script, laps: Laps, rows: list[Any], at: Any, lap: int, repeat: int
) -> None:
    names = "lap0", "repeat0", "linear", "first", "length", "repeats", "growth"
    if not isinstance(at, int):
        script.write(f"{', '.join(names)} = rows[{at}]")
    lap0, repeat0, linear, first, *size = (
        rows[at] if isinstance(at, int) else script.symbols(*names)
    )
    run = Run(linear, first, 0, *size, *[0] * 4)
    lap, repeat = script.keep(lap - lap0), script.keep(repeat - repeat0)
    is_there = f"{lap} >= 0 and 0 <= {repeat} < {repeats_in(run, lap)}"
    script.write(f"return {number_at(laps, run, lap, repeat)} if {is_there} else None")
