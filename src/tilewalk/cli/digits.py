"""Read and write millions of plain decimal numbers, several times as fast as NumPy's own calls."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tilewalk.runtime.kernels import Bytes, Int8s, Int64s, kernel, unsigned
from tilewalk.runtime.runner import compiled

MAX_DIGITS = 18
WIDEST = 21  # a sign, 19 digits and a separator
ZERO, NINE, MINUS, COMMA, NEWLINE = b"09-,\n"
PAIRS = np.frombuffer("".join(f"{pair:02}" for pair in range(100)).encode(), np.uint8)
POWERS = 10 ** np.arange(19)


class Template(NamedTuple):
    letters: Bytes
    starts: Int64s
    padding: int


def read_rows(text: str, columns: int) -> "Int64s | None":
    """Return the lines of comma-separated integers, or None if anything else is there."""
    data = np.frombuffer(f"{text}\n".encode(), np.int8)
    values = np.empty(len(data) // 2 + 1, np.int64)
    count = compiled(_read)(data, columns, values)
    return None if count < 0 else values[:count].reshape(-1, columns)


def write_rows(rows: Int64s, texts: Sequence[str], padding: int, filler: str) -> memoryview:
    """Return each row's numbers with `texts` before, between and after them.

    From column `padding` on, -1 and the text before it are written as `filler`.
    """
    pieces = [text.encode() for text in (*texts, filler)]
    letters = np.frombuffer(bytearray(b"".join(pieces)), np.uint8)
    template = Template(letters, np.cumsum([0, *map(len, pieces)]), padding)
    data = np.empty(rows.size * WIDEST + len(rows) * len(letters), np.uint8)
    return data[: compiled(_write)(rows, template, data)].data


@kernel
def _read(data: Int8s, columns: int, values: Int64s) -> int:
    count = column = value = digits = 0
    sign = 1
    for byte in data:
        if ZERO <= byte <= NINE and digits < MAX_DIGITS:
            value, digits = 10 * value + (byte - ZERO), digits + 1
        elif byte == MINUS and digits == 0 and sign == 1:
            sign = -1
        elif digits and byte == (NEWLINE if column == columns - 1 else COMMA):
            values[count] = sign * value
            count, column = count + 1, 0 if byte == NEWLINE else column + 1
            value, digits, sign = 0, 0, 1
        elif byte != NEWLINE or digits or column or sign < 0:
            return -1
    return count


@kernel
def _write(rows: Int64s, template: Template, data: Bytes) -> int:
    end, columns = 0, rows.shape[1]
    for row in rows:
        for column, value in enumerate(row):
            if column >= template.padding and value == -1:
                end = _write_text(template, columns + 1, data, end)
                continue
            end = _write_text(template, column, data, end)
            data[unsigned(end)] = MINUS
            end = _write_digits(abs(value), data, end + (value < 0))
        end = _write_text(template, columns, data, end)
    return end


@kernel
def _write_text(template: Template, text: int, data: Bytes, end: int) -> int:
    for index in range(template.starts[text], template.starts[text + 1]):
        data[unsigned(end)] = template.letters[unsigned(index)]
        end += 1
    return end


@kernel
def _write_digits(value: int, data: Bytes, start: int) -> int:
    digits = 1
    while digits < len(POWERS) and value >= POWERS[digits]:
        digits += 1
    at = start + digits
    while value >= 10:
        value, pair, at = value // 100, value % 100, at - 2
        data[unsigned(at)] = PAIRS[unsigned(2 * pair)]
        data[unsigned(at + 1)] = PAIRS[unsigned(2 * pair + 1)]
    if at > start:
        data[unsigned(start)] = ZERO + value
    return start + digits
