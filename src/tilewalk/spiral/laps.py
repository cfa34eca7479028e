"""From numbers to tiles, in constant time.

Every lap is the same list of runs. From one lap to the next a run moves outwards, and if it is a
side it repeats its word a few more times. So a tile is named by (run, lap, repeat, letter): its
position is linear in those, and its number quadratic.
"""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from tilewalk.kernels import Array, divided, kernel, unsigned
from tilewalk.tiling import Tile
from tilewalk.tiling.plane import Vector


class Pattern(NamedTuple):
    """A run as it is read off the spiral. In lap m it has `repeats + growth * m` words."""

    word: tuple[Tile, ...]
    per_lap: Vector
    per_repeat: Vector = (0, 0)
    repeats: int = 1
    growth: int = 0


class Run(NamedTuple):
    """A pattern in flat integers. It starts at number `(quadratic * m + linear) * m + first`."""

    linear: int
    first: int
    first_letter: int
    length: int
    repeats: int
    growth: int
    lap_i: int
    lap_j: int
    repeat_i: int
    repeat_j: int


class Laps(NamedTuple):
    """Lap m starts at number `(quadratic * m + linear) * m + first`."""

    quadratic: int
    linear: int
    first: int
    runs: Array
    letters: Array  # the words of all runs, as their tiles in lap 0 and repeat 0
    # Solving for m gives (sqrt(scale * n + shift) - linear) / parts.
    scale: int
    shift: int
    parts: int
    guesses: Array  # the side that holds each of a far lap's equal parts


def assemble(patterns: Sequence[Pattern], first: int) -> Laps:
    """Number the tiles of the patterns consecutively, lap after lap, from `first`."""
    quadratic = sum(len(pattern.word) * pattern.growth for pattern in patterns) // 2
    linear = sum(len(pattern.word) * pattern.repeats for pattern in patterns) - quadratic
    runs: list[Run] = []
    letters: list[Tile] = []
    guesses: list[int] = []
    start = first
    for word, per_lap, per_repeat, repeats, growth in patterns:
        size = len(letters), len(word), repeats, growth
        runs.append(Run(linear + len(guesses), start, *size, *per_lap, *per_repeat))
        letters += word
        guesses += [len(runs) - 1] * (len(word) * growth)
        start += len(word) * repeats
    shift = linear * linear - 4 * quadratic * first
    return Laps(
        quadratic, linear, first, runs, letters, 4 * quadratic, shift, 2 * quadratic, guesses
    )


@kernel
def number_at(laps: Laps, run: Run, lap: int, repeat: int) -> int:
    """The number of the first letter of a repeat."""
    return (laps.quadratic * lap + run.linear) * lap + run.first + run.length * repeat


@kernel
def repeats_in(run: Run, lap: int) -> int:
    return run.repeats + run.growth * lap


@kernel
def tile_at(laps: Laps, index: int, lap: int, repeat: int, letter: int) -> Tile:
    run = laps.runs[unsigned(index)]
    i, j, kind = laps.letters[unsigned(run.first_letter + letter)]
    i += run.lap_i * lap + run.repeat_i * repeat
    return i, j + run.lap_j * lap + run.repeat_j * repeat, kind


def guess(laps: Laps, n: int) -> tuple[int, int]:
    """The lap of a number, and the part of it. Compiled, this may be a little out."""
    return divmod(isqrt(laps.scale * n + laps.shift) - laps.linear, laps.parts)


@kernel
def settle(laps: Laps, n: int, lap: int, part: int) -> tuple[int, int, int, int]:
    """From any guess, find the (run, lap, repeat, letter) of a number that is not in the core."""
    index = laps.guesses[unsigned(part)]
    while True:  # the guess is wrong only near a corner
        run = laps.runs[unsigned(index)]
        offset = n - number_at(laps, run, lap, 0)
        if 0 <= offset < run.length * repeats_in(run, lap):
            repeat, letter = divided(offset, run.length)
            return index, lap, repeat, letter
        wraps, index = divmod(index + (1 if offset >= 0 else -1), len(laps.runs))
        lap += wraps


def find_number(laps: Laps, n: int) -> tuple[int, int, int, int]:
    return settle(laps, n, *guess(laps, n))
