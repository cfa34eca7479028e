"""From numbers to tiles, in constant time.

Every lap is the same list of runs. From one lap to the next a run moves outwards, and if it is a
side it grows. So a tile is named by (run, lap, repeat, letter): its position is linear in those,
and its number quadratic.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import isqrt
from typing import NamedTuple

from tilewalk.runtime.kernels import divided, kernel, unsigned
from tilewalk.tiling import Tile
from tilewalk.tiling.plane import Vector

MAX_GUESSES = 1 << 16


class UncertifiedError(Exception):
    """These tables cannot be shown to describe the spiral."""


def require(condition: object, failure: str) -> None:
    if not condition:
        raise UncertifiedError(failure)


class Pattern(NamedTuple):
    """Rings count from the first that is not in the core. Ring r + len(words) is ring r, moved."""

    words: tuple[tuple[Tile, ...], ...]
    outwards: Vector
    along: Vector = (0, 0)  # by which a side repeats
    last_tiles: tuple[Tile, ...] = ()  # of a side, for the rings of the next corner's period


def moved(tile: Tile, vector: Vector, times: int = 1) -> Tile:
    return tile[0] + vector[0] * times, tile[1] + vector[1] * times, tile[2]


class Run(NamedTuple):
    """In lap m it starts at number `(quadratic * m + linear) * m + first`."""

    linear: int
    first: int
    size: int  # in lap 0; it gains `growth` tiles a lap
    growth: int
    first_letter: int
    length: int  # of its word
    i: int  # how far its word has moved in lap 0,
    j: int
    lap_i: int  # and moves with each lap and each repeat
    lap_j: int
    repeat_i: int
    repeat_j: int


class Laps(NamedTuple):
    """Lap m starts at number `(quadratic * m + linear) * m + first`."""

    quadratic: int
    linear: int
    first: int
    period: int
    runs: Sequence[Run]  # by ring and zone
    letters: Sequence[Tile]
    # Solving for m gives (sqrt(scale * n + shift) - linear) / parts.
    scale: int
    shift: int
    parts: int
    guesses: Sequence[int]  # a far lap cut into equal pieces, and the run that holds each


def assemble(
    patterns: Sequence[Pattern], sizes: Sequence[Sequence[tuple[int, int]]], first: int
) -> Laps:
    """Number the runs in turn from `first`. `sizes[zone][ring]` is a run's size and growth."""
    period, parts = len(sizes[0]), sum(growth for own in sizes for _, growth in own)
    require(parts % 2 == 0, "opposite sides grow unlike")
    quadratic, pieces = parts // 2, min(parts, MAX_GUESSES)
    linear = sum(size for own in sizes for size, _ in own) - quadratic
    words = [word for pattern in patterns for word in pattern.words]
    first_letters = [0, *accumulate(map(len, words))]
    first_words = [0, *accumulate(len(pattern.words) for pattern in patterns)]
    runs: list[Run] = []
    guesses: list[int] = []
    start, grown = first, 0
    for ring in range(period):
        for (own_words, (di, dj), along, _), first_word, own in zip(patterns, first_words, sizes):
            (size, growth), (periods, phase) = own[ring], divmod(ring, len(own_words))
            word = first_letters[first_word + phase], len(own_words[phase])
            each_lap = period // len(own_words)
            motion = di * periods, dj * periods, di * each_lap, dj * each_lap, *along
            runs.append(Run(linear + grown, start, size, growth, *word, *motion))
            start, grown = start + size, grown + growth
            guesses += [len(runs) - 1] * (grown * pieces // parts - len(guesses))
    letters = [tile for word in words for tile in word]
    shift = linear * linear - 2 * parts * first
    return Laps(quadratic, linear, first, period, runs, letters, 2 * parts, shift, parts, guesses)


@kernel
def run_start(laps: Laps, run: Run, lap: int) -> int:
    return (laps.quadratic * lap + run.linear) * lap + run.first


@kernel
def is_within(run: Run, lap: int, offset: int, low: int, high: int) -> bool:
    """Whether the tile so far from a run's start is in it, clear of margins at its two ends."""
    return low <= offset < run.size - high + run.growth * lap


@kernel
def tile_at(laps: Laps, index: int, lap: int, repeat: int, letter: int) -> Tile:
    run = laps.runs[unsigned(index)]
    i, j, kind = laps.letters[unsigned(run.first_letter + letter)]
    i += run.i + run.lap_i * lap + run.repeat_i * repeat
    return i, j + run.j + run.lap_j * lap + run.repeat_j * repeat, kind


def guess(laps: Laps, n: int) -> tuple[int, int]:
    """The lap of a number, and the piece of it. Compiled, this may be a little out."""
    lap, part = divmod(isqrt(laps.scale * n + laps.shift) - laps.linear, laps.parts)
    return lap, part * len(laps.guesses) // laps.parts


@kernel
def settle(laps: Laps, n: int, lap: int, piece: int) -> tuple[int, int, int, int]:
    """From any guess, find the (run, lap, repeat, letter) of a number that is not in the core."""
    index = laps.guesses[unsigned(piece)]
    while True:  # the guess is wrong only near a corner
        run = laps.runs[unsigned(index)]
        offset = n - run_start(laps, run, lap)
        if is_within(run, lap, offset, 0, 0):
            repeat, letter = divided(offset, run.length)
            return index, lap, repeat, letter
        wraps, index = divmod(index + (1 if offset >= 0 else -1), len(laps.runs))
        lap += wraps


def place_of_number(laps: Laps, n: int) -> tuple[int, int, int, int]:
    """Its (run, lap, repeat, letter)."""
    return settle(laps, n, *guess(laps, n))
