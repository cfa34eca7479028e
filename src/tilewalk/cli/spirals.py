"""tilewalk neighbours, locate, number and rings."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from tilewalk.cli.input import NumberReader, Parser, Reader, blocks, integer, standard_input
from tilewalk.cli.output import Table, deliver, wants_picture
from tilewalk.errors import InputError, TilewalkError, located
from tilewalk.inputs import quoted
from tilewalk.runtime.kernels import Int64s
from tilewalk.runtime.runner import can_compile, is_worth_compiling
from tilewalk.spiral.spiral import ORDERS, Spiral, array_calls
from tilewalk.tiling import TOUCHES, Tiling
from tilewalk.tiling.tiling import ShortTile, checked_tile, tile_parts

SECONDS_PER_LINE = 1.2e-6  # in plain Python
ARRAY_ROWS, PLAIN_ROWS = 1 << 16, 1 << 10
NUMBERS = "tile numbers, or ranges A..B"


def neighbours(parser: Parser) -> None:
    """
    tilewalk neighbours --tiling floret 12
    tilewalk neighbours --touch corner 1..9
    tilewalk neighbours --tiling floret 12 --svg twelve.svg
    """
    parser.add_choice("--touch", TOUCHES, "what neighbours must share")
    parser.add_choice("--order", ORDERS, "how to list them; anticlockwise is from the first edge")
    options, spiral = _parse(parser, "N", NUMBERS)
    sizes = set(map(len, spiral.tiling.steps(spiral.touch)))
    order = options.order
    columns = ["n", *(f"neighbour{k + 1}" for k in range(max(sizes)))]
    table = Table(options.format, ("n", "neighbours"), columns, ragged=len(sizes) > 1)
    reader = NumberReader("n", "a tile number", spiral.first)
    _answer(options, Stream(spiral, reader, lambda n: spiral.neighbours(n, order), order, table))


def locate(parser: Parser) -> None:
    """
    tilewalk locate 12
    tilewalk locate --tiling floret --format csv 1..9
    tilewalk locate --tiling hexagon 1..19 --picture
    """
    options, spiral = _parse(parser, "N", NUMBERS)
    table = Table(options.format, ("n", "tile"), ["n", *tile_parts(spiral.tiling)])
    reader = NumberReader("n", "a tile number", spiral.first)
    _answer(options, Stream(spiral, reader, spiral.locate, "locate", table))


def number(parser: Parser) -> None:
    """
    tilewalk number 2,1 -3,4
    tilewalk number --tiling floret 0,1,3
    """
    options, spiral = _parse(parser, "TILE", "tiles as i,j,k, or as i,j if the unit cell has one")
    table = Table(options.format, ("tile", "n"), [*tile_parts(spiral.tiling), "n"])
    stream = Stream(spiral, TileReader(spiral.tiling), spiral.number, "number", table)
    _answer(options, stream, lambda tile: [spiral.number(tile)])


def rings(parser: Parser) -> None:
    """
    tilewalk rings --tiling floret 0..4
    tilewalk rings --tiling cairo --ring edge --format bfile 0..100
    """
    options, spiral = _parse(parser, "K", "ring numbers from 0, or ranges A..B", "bfile")
    reader = NumberReader("ring", "a ring number", 0)
    table = Table(options.format, ("ring", "tiles"))
    _answer(options, Stream(spiral, reader, spiral.ring_size, None, table), spiral.ring_numbers)


def _parse(parser: Parser, name: str, meaning: str, *formats: str) -> tuple[Namespace, Spiral]:
    parser.add_values(name, meaning)
    parser.add_tiling()
    parser.add_choice("--ring", TOUCHES[::-1], "what a tile must share with those it numbers")
    meaning = "which neighbour of the first tile comes second, anticlockwise from 0 (default: 0)"
    parser.add_argument("--direction", type=int, default=0, metavar="D", help=meaning)
    parser.add_argument("--clockwise", action="store_true", help="turn the other way")
    meaning = "the first number (default: 1)"
    parser.add_argument("--first", type=int, default=1, metavar="0|1", help=meaning)
    parser.add_output(("csv", *formats))
    meaning = "numbers to colour in the picture: one a line, or an OEIS b-file"
    parser.add_argument("--colour", "--color", metavar="FILE", help=meaning)
    parser.set_defaults(touch=TOUCHES[0])
    own = parser.parse(f"[{name} ...]")
    rule = own.start, own.ring, own.touch, own.direction, own.clockwise, own.first
    return own, Spiral(own.tiling, *rule)


def _answer(
    options: Namespace, stream: "Stream", tiles_of: Callable[[Any], Iterable[int]] = lambda n: [n]
) -> None:
    """`tiles_of` gives the numbers of the tiles to draw for a question."""
    if not wants_picture(options, options.tiling, options.colour):
        if options.colour is not None:
            raise InputError("--colour goes only with --svg or --picture")
        stream.run(options.values)
        return

    from tilewalk.drawing.spirals import MAX_TILES, listed_numbers

    colour = None if options.colour is None else ColourReader().read(options.colour)
    asked = chain.from_iterable(chain.from_iterable(stream.reader.batches(options.values)))
    questions = list(islice(asked, MAX_TILES + 1))
    numbers = listed_numbers(chain.from_iterable(map(tiles_of, questions)), stream.spiral.first)
    stream.answer_each(questions)
    if len(numbers) == 1:
        deliver(options, stream.spiral, around=numbers[0], colour=colour)
    else:
        deliver(options, stream.spiral, numbers=numbers, colour=colour)


@dataclass
class Stream:
    """Answers questions one by one, or by the `array_call` of that name once they are many."""

    spiral: Spiral
    reader: Reader[Any]
    answer: Callable[[Any], Any]
    array_call: str | None
    table: Table
    is_compiled: bool = False
    lines_in_ranges: int = 0  # so far

    def run(self, arguments: list[str]) -> None:
        if arguments not in Reader.NO_ARGUMENTS:
            self._answer_batches(self.reader.batches(arguments))
            return
        size, read = os.fstat(standard_input()).st_size, 0  # a pipe has no size
        for first_line, text in blocks(standard_input()):
            if not (self.is_compiled and self._answer_block(text)):
                self._answer_batches(self.reader.block(first_line, text))
            if not self.is_compiled:  # a file that begins well is likely to go on alike
                read += len(text) + 1
                self._expect((first_line + text.count("\n")) * max(size // read, 1))

    def answer_each(self, questions: Sequence[Any]) -> None:
        """The answers before a refusal are printed."""
        answers: list[Any] = []
        try:
            answers.extend(map(self.answer, questions))
        finally:
            self.table.write(questions, answers)

    def _expect(self, lines: int) -> None:
        if self.array_call and is_worth_compiling(min(lines, 10**9) * SECONDS_PER_LINE):
            self.is_compiled = can_compile()

    def _answer_batches(self, batches: Iterable[list[Sequence[Any]]]) -> None:
        for questions in chain.from_iterable(batches):
            if isinstance(questions, range):
                self._answer_range(questions)
            else:
                self.answer_each(questions)

    def _answer_range(self, numbers: range) -> None:
        self.lines_in_ranges += numbers.stop - numbers.start
        self._expect(self.lines_in_ranges)
        for start in range(numbers.start, numbers.stop, ARRAY_ROWS):
            stop = min(start + ARRAY_ROWS, numbers.stop)
            if self.is_compiled and stop < 2**63:
                import numpy as np

                if self._answer_array(np.arange(start, stop)):
                    continue
            for first in range(start, stop, PLAIN_ROWS):  # huge answers come out as they are found
                self.answer_each(range(first, min(first + PLAIN_ROWS, stop)))

    # Each of these prints nothing and returns False, unless it can answer all its questions.

    def _answer_block(self, text: str) -> bool:
        from tilewalk.cli.digits import read_rows

        reader = self.reader
        rows = read_rows(text, len(reader.heading or reader.columns))
        if rows is None or not len(rows):
            return False
        rows = rows[:, reader.places()] if reader.heading else rows
        return self._answer_array(rows if rows.shape[1] > 1 else rows[:, 0])

    def _answer_array(self, questions: Int64s) -> bool:
        answers = array_calls(self.spiral).all_compiled(str(self.array_call), questions)
        if answers is not None:
            self.table.write_array(questions, answers)
        return answers is not None


class TileReader(Reader[ShortTile]):
    def __init__(self, tiling: Tiling) -> None:
        super().__init__("tile", tile_parts(tiling))
        self._tiling, self._kinds = tiling, len(tiling.tiles)

    def bare(self, line: str) -> ShortTile:
        if self._kinds == 1:
            i, j = line.split(",")
            return int(i), int(j)
        i, j, k = line.split(",")
        if not 0 <= (kind := int(k)) < self._kinds:
            raise ValueError
        return int(i), int(j), kind

    def typed(self, text: str) -> list[ShortTile]:
        """As it is typed, or printed by Python."""
        text = text.strip()
        inside = text[1:-1] if text[:1] + text[-1:] in ("()", "[]") else text
        parts = inside.split(next((mark for mark in ";," if mark in inside), None))
        if len(parts) not in (len(self.columns), 3):
            raise InputError(f"a tile must be {','.join(self.columns)}, not {quoted(text)}")
        return [checked_tile(self._tiling, [integer(x, "each part of a tile") for x in parts])]

    def line(self, line: str) -> Sequence[ShortTile]:
        tiles = super().line(line)
        if "k" in self.heading and "k" not in self.columns:
            raise InputError("these tiles have a k, but the unit cell has one tile; give --tiling")
        return tiles


class ColourReader(Reader[int]):
    """Takes a list of numbers, or the terms of an OEIS b-file: lines of `index term`."""

    def __init__(self) -> None:
        super().__init__("n", ["n"])
        self._last_index: int | None = None

    def read(self, path: str) -> set[int]:
        try:
            with open(path, "rb") as file:
                batches = chain.from_iterable(self.block(*own) for own in blocks(file.fileno()))
                return set(chain.from_iterable(chain.from_iterable(batches)))
        except OSError as error:
            raise InputError(f"{path}: cannot read the file: {error.strerror}") from None
        except TilewalkError as error:
            raise located(path, error) from None

    def bare(self, line: str) -> int:
        return int(line)

    def typed(self, text: str) -> list[int]:
        return [integer(text, "a number to colour")]

    def line(self, line: str) -> Sequence[int]:
        if len(self.heading) == 2:
            raise InputError("n may be only the index here; give one column, or a b-file")
        words = line.removeprefix("\ufeff").partition("#")[0].split()
        if self.heading or len(words) != 2 or not words[0].lstrip("-").isdecimal():
            return super().line(line) if words else ()
        index = integer(words[0], "an index")
        if self._last_index not in (None, index - 1):
            raise InputError("two numbers on a line are a b-file's, whose first ones must count up")
        self._last_index = index
        return self.typed(words[1])
