"""Read the options, and the questions: from arguments, or from lines as people have them."""

import argparse
import codecs
import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from typing import Any, Generic, NoReturn, TypeVar

from tilewalk.errors import InputError, LimitError, TilewalkError, located
from tilewalk.inputs import NOT_UTF_8, quoted, whole_number

Asked = TypeVar("Asked")
MAX_DIGITS = 20_000
MAX_LINE = 1 << 20
BLOCK_BYTES = 1 << 18
SHORT_RANGE = 1 << 10


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, about: str, examples: str | None, arguments: list[str]) -> None:
        super().__init__(
            prog,
            description=about,
            epilog="examples:\n  " + re.sub(r"\n *", "\n  ", (examples or "").strip()),
            # A fixed width spares us importing `shutil`, a tenth of a small run.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=100),
            allow_abbrev=False,
        )
        self._arguments = arguments
        self.set_defaults(picture=False)
        self._negative_number_matcher = re.compile(r"-[\d.]")  # the tile -3,4 is not an option

    def error(self, message: str) -> NoReturn:
        raise InputError(message)

    def parse(self, positionals: str) -> argparse.Namespace:
        """Options may come between the positionals, which are named here for the usage line."""
        self.usage = f"{self.prog} [options] {positionals}"
        return self.parse_intermixed_args(self._arguments)

    def add_choice(self, option: str, choices: tuple[str, ...], meaning: str) -> None:
        """The first choice is the default."""
        meaning = f"{meaning} (default: {choices[0]})"
        self.add_argument(option, type=str.lower, choices=choices, default=choices[0], help=meaning)

    def add_values(self, name: str, meaning: str) -> None:
        explanation = f"{meaning}; with none, they are read from standard input, one a line"
        self.add_argument("values", nargs="*", metavar=name, help=explanation)

    def add_tiling(self) -> None:
        meaning = "a name from `tilewalk tilings`, or a TOML file (default: square)"
        self.add_argument("--tiling", default="square", metavar="NAME_OR_FILE", help=meaning)
        meaning = "the first tile, among those of the unit cell (default: 0)"
        self.add_argument("--start", type=int, default=0, metavar="K", help=meaning)

    def add_output(self, formats: tuple[str, ...], has_text_picture: bool = True) -> None:
        self.add_choice("--format", ("text", "json", *formats), "how to print")
        self.add_argument("--svg", metavar="FILE", help="draw the result")
        if has_text_picture:
            self.add_argument("--picture", action="store_true", help="draw it as text too")

    def add_threads(self) -> None:
        self.add_argument("--threads", type=int, metavar="N", help="default: all usable cores")


class Reader(Generic[Asked]):
    """Reads questions, each of which is the `key` of our JSON or the `columns` of our CSV.

    A line may hold a question as it is typed or as a spreadsheet saves it, or be a JSON object. Or
    it is a heading, which says where the rows after it hold theirs.
    """

    NO_ARGUMENTS = (list[str](), ["-"])  # both mean standard input

    def __init__(self, key: str, columns: Sequence[str]) -> None:
        self._key, self.columns = key, columns
        self.heading: list[str] = []
        self._delimiter = ""  # the heading's

    def bare(self, line: str) -> Asked:
        """The quick way for a line as we print it. Any other raises ValueError."""
        raise NotImplementedError

    def typed(self, text: str) -> Sequence[Asked]:
        """The questions of an argument, or of a row's cells with commas or semicolons between."""
        raise NotImplementedError

    def batches(self, arguments: list[str]) -> Iterator[list[Sequence[Asked]]]:
        """Yield the questions that have come so far, in lists and ranges."""
        if arguments not in self.NO_ARGUMENTS:
            batch: list[Sequence[Asked]] = [[]]
            for argument in arguments:
                _add_to(batch, self.typed(argument))
            yield batch
            return
        for first_line, text in blocks(standard_input()):
            yield from self.block(first_line, text)

    def block(self, first_line: int, text: str) -> Iterator[list[Sequence[Asked]]]:
        """Yield the questions of some lines. A bad line raises, after those before it."""
        batch: list[Any] = [[]]
        for number, line in enumerate(text.split("\n"), first_line):
            if not self.heading and len(line) <= MAX_DIGITS:
                try:
                    batch[-1].append(self.bare(line))
                    continue
                except ValueError:
                    pass
            try:
                questions = self.line(line) if line else ()
            except TilewalkError as error:
                yield batch
                raise located(f"line {number}", error) from None
            _add_to(batch, questions)
        yield batch

    def line(self, line: str) -> Sequence[Asked]:
        if "\N{REPLACEMENT CHARACTER}" in line or "\0" in line:
            raise InputError(NOT_UTF_8)
        line = line.removeprefix("\ufeff")
        if line.lstrip().startswith("{"):
            return self.typed(self._from_json(line))
        unquoted = re.sub('"[^"]*"', "", line)
        if '"' in unquoted:
            raise InputError("a quoted cell must end on its own line")
        delimiter = self._delimiter or next((mark for mark in ";," if mark in unquoted), "\t")
        cells = _cells(line if self.heading else line.strip(), delimiter)
        if not cells:
            return ()
        if set(self.columns) <= set(names := [cell.lower() for cell in cells]):
            self.heading, self._delimiter = names, delimiter if len(names) > 1 else ""
            return ()
        if self.heading:
            cells += [""] * (len(self.heading) - len(cells))
            if len(cells) > len(self.heading):
                raise InputError("this row has more cells than its heading")
            cells = [cells[place] for place in self.places()]
        elif len(cells) > 1 and all(cell.isidentifier() for cell in cells):
            raise InputError(f"a heading must have {','.join(self.columns)}, not {quoted(line)}")
        # A comma within a cell, as in 2,000, must not pass for one between cells.
        return self.typed((";" if any("," in cell for cell in cells) else ",").join(cells))

    def places(self) -> list[int]:
        """Where a row under the heading holds its question."""
        return [self.heading.index(name) for name in self.columns]

    def _from_json(self, line: str) -> str:
        import json

        try:
            value = json.loads(line, parse_int=str, parse_float=str)[self._key]
        except (ValueError, KeyError, RecursionError):
            raise InputError(f'a line of JSON must be an object with "{self._key}"') from None
        return ",".join(map(str, value)) if isinstance(value, list) else str(value)


class NumberReader(Reader[int]):
    """A question is one number, or a range `A..B` with both its ends."""

    def __init__(self, key: str, what: str, least: int) -> None:
        super().__init__(key, [key])
        self._what, self._least = what, least

    def bare(self, line: str) -> int:
        if (number := int(line)) < self._least:
            raise ValueError
        return number

    def typed(self, text: str) -> Sequence[int]:
        first, dots, last = text.partition("..")
        if not (dots and first.strip() and last.strip()):
            return [integer(text, self._what, self._least)]
        start, end = (integer(own, self._what, self._least) for own in (first, last))
        if start > end:
            raise InputError(f"the range {quoted(text.strip())} runs backwards")
        return range(start, end + 1)


def integer(text: str, what: str, least: int | None = None) -> int:
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if len(text) > MAX_DIGITS:
        raise LimitError(f"{what} is past the limit of {MAX_DIGITS:,} digits")
    try:
        # Pandas saves a column that has gaps as floats, which are exact only while they are short.
        number = int(text.removesuffix(".0") if len(text) < 18 else text)
    except ValueError:
        dashed = re.fullmatch(r"(\d{1,20})-(\d{1,20})", text)
        hint = f"; a range is written {dashed[1]}..{dashed[2]}" if dashed else ""
        raise InputError(f"{what} must be a whole number, not {quoted(text)}{hint}") from None
    return whole_number(number, what, least)


def _add_to(batch: list[Any], questions: Sequence[Asked]) -> None:
    """Short runs join the list that ends a batch, to be answered together."""
    if questions[SHORT_RANGE:]:
        batch += [questions, []]
    else:
        batch[-1] += questions


def _cells(line: str, delimiter: str) -> list[str]:
    """The cells of a row, up to the last that is not empty."""
    import csv

    try:
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(f"this row cannot be read: {error}") from None
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def standard_input() -> int:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return sys.stdin.fileno()


def blocks(descriptor: int) -> Iterator[tuple[int, str]]:
    """Yield the whole lines that a file or pipe has ready, and the number of the first.

    Output is flushed before each wait, so a caller may send one line and wait for its answer.
    """
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8")("replace"), True)
    line, pending, data = 1, "", b"?"
    while data:
        sys.stdout.flush()
        data = os.read(descriptor, BLOCK_BYTES)
        pending += decoder.decode(data, final=not data)
        text, newline, pending = pending.rpartition("\n") if data else (pending, "\n", "")
        if newline:
            yield line, text
            line += text.count("\n") + 1
        if len(pending) > MAX_LINE:
            raise LimitError(f"line {line} is past the limit of {MAX_LINE >> 20} MiB")
