"""Read questions from the arguments or from standard input."""

import codecs
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import TypeVar

from tilewalk.errors import InputError, LimitError, TilewalkError, located
from tilewalk.inputs import shown, whole_number

Item = TypeVar("Item")
MAX_DIGITS = 20_000
MAX_LINE = 3 * MAX_DIGITS
CHUNK = 1 << 18


def integer(text: str, what: str, least: int | None = None) -> int:
    if len(text) > MAX_DIGITS and len(text.strip()) > MAX_DIGITS:
        raise LimitError(f"{what} is past the limit of {MAX_DIGITS:,} digits")
    try:
        number = int(text)
    except ValueError:
        dashed = re.fullmatch(r"(\d{1,20})-(\d{1,20})", text.strip())
        hint = f"; a range is written {dashed[1]}..{dashed[2]}" if dashed else ""
        raise InputError(
            f"{what} must be a whole number, not {shown(text.strip())}{hint}"
        ) from None
    return number if least is None or number >= least else whole_number(number, what, least)


def integers(text: str, what: str, least: int) -> range:
    """Read one number, or a range `A..B` with both its ends."""
    first, dots, last = text.partition("..")
    if not (dots and first.strip() and last.strip()):
        number = integer(text, what, least)
        return range(number, number + 1)
    numbers = range(integer(first, what, least), integer(last, what, least) + 1)
    if not numbers:
        raise InputError(f"the range {shown(text.strip())} runs backwards")
    return numbers


def batches(arguments: list[str], parse: Callable[[str], Item]) -> Iterator[list[Item]]:
    """Yield the questions that have come so far. A bad line raises after those before it."""
    if arguments:
        yield [parse(argument) for argument in arguments]
        return
    for first_line, text in blocks():
        yield from parse_lines(first_line, text, parse)


def parse_lines(first_line: int, text: str, parse: Callable[[str], Item]) -> Iterator[list[Item]]:
    items = []
    for number, line in enumerate(text.split("\n"), first_line):
        try:
            if line.strip():
                items.append(parse(line))
        except TilewalkError as error:
            if items:
                yield items
            raise located(f"line {number}", error) from None
    if items:
        yield items


def standard_input() -> int:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return sys.stdin.fileno()


def input_bytes() -> int:
    """How long standard input is known to be: for a pipe, little or nothing."""
    return os.fstat(standard_input()).st_size


def blocks() -> Iterator[tuple[int, str]]:
    """Yield the whole lines that standard input has ready, and the number of the first.

    Output is flushed before each wait, so a caller may send one line and wait for its answer.
    """
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8")("replace"), True)
    line, pending, data = 1, "", b"?"
    while data:
        sys.stdout.flush()
        data = os.read(standard_input(), CHUNK)
        pending += decoder.decode(data, final=not data)
        text, newline, pending = pending.rpartition("\n") if data else (pending, "\n", "")
        if newline:
            yield line, text.removeprefix("\ufeff")
            line += text.count("\n") + 1
        if len(pending) > MAX_LINE:
            raise LimitError(f"line {line} is past the limit of {MAX_DIGITS:,} digits a number")
