"""Print answers in the chosen format."""

import sys
from collections.abc import Iterable, Sequence

Value = int | Sequence[int]


class Table:
    """One line for each question. Both sides of it are a number, or a list of numbers.

    `columns` are the CSV headings; short rows are padded to fit them.
    """

    def __init__(self, style: str, question: str, answer: str, columns: Sequence[str] = ()) -> None:
        self._style, self._names = style, (question, answer)
        self._columns = columns or self._names
        self._heading = ",".join(self._columns) + "\n" if style == "csv" else ""

    def write(self, rows: Iterable[tuple[Value, Value]]) -> None:
        """If `rows` raises, the rows before that have been printed."""
        write = sys.stdout.write
        for question, answer in rows:
            write(f"{self._heading}{self._line(question, answer)}\n")
            self._heading = ""

    def _line(self, question: Value, answer: Value) -> str:
        if self._style == "text":
            return _listed(answer)
        if self._style == "bfile":
            return f"{question} {answer}"
        if self._style == "csv":
            line = f"{_listed(question)},{_listed(answer)}"
            return line + "," * (len(self._columns) - 1 - line.count(","))
        asked, given = (v if isinstance(v, int) else list(v) for v in (question, answer))
        return f'{{"{self._names[0]}": {asked}, "{self._names[1]}": {given}}}'


def _listed(value: Value) -> str:
    return str(value) if isinstance(value, int) else ",".join(map(str, value))
