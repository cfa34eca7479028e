"""Read and write millions of plain decimal numbers, several times as fast as NumPy's own calls."""

import numpy as np

from tilewalk.kernels import Array, compiled, kernel, unsigned

MAX_DIGITS = 18
WIDEST = 21  # a sign, 19 digits and a separator
ZERO, NINE, MINUS, COMMA, NEWLINE = b"09-,\n"
PAIRS = np.frombuffer("".join(f"{pair:02}" for pair in range(100)).encode(), np.uint8)
POWERS = 10 ** np.arange(19)


def read_rows(text: str, columns: int) -> Array | None:
    """Return the lines of comma-separated integers, or None if anything else is there."""
    data = np.frombuffer(f"{text}\n".encode(), np.int8)
    values = np.empty(len(data) // 2 + 1, np.int64)
    count = compiled(_read)(data, columns, values)
    return None if count < 0 else values[:count].reshape(-1, columns)


def write_rows(rows: Array, padding: int) -> memoryview:
    """Return lines of comma-separated integers. From column `padding` on, -1 ends a row."""
    data = np.empty(rows.size * WIDEST, np.uint8)
    return data[: compiled(_write)(rows, padding, data)].data


@kernel
def _read(data: Array, columns: int, values: Array) -> int:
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
def _write(rows: Array, padding: int, data: Array) -> int:
    end = 0
    for row in rows:
        for column, value in enumerate(row):
            if column >= padding and value == -1:
                break
            data[unsigned(end)] = MINUS
            end = _write_digits(abs(value), data, end + (value < 0))
            data[unsigned(end)] = COMMA
            end += 1
        data[unsigned(end - 1)] = NEWLINE
    return end


@kernel
def _write_digits(value: int, data: Array, start: int) -> int:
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
