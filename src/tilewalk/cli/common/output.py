"""Print answers in the chosen format."""

import sys
from collections.abc import Sequence
from typing import Any

from tilewalk.kernels import Array

Value = int | tuple[int, ...]
NUMBER = "%d"


class Table:
    """One line for each question. Both sides of it are a number, or a tuple of numbers.

    `columns` are the CSV headings. If the answers are `ragged`, short rows are padded to fit them.
    """

    def __init__(
        self,
        style: str,
        question: str,
        answer: str,
        columns: Sequence[str] = (),
        ragged: bool = False,
    ) -> None:
        self._style, self._names, self._ragged = style, (question, answer), ragged
        self._columns = columns or self._names
        self._heading = ",".join(self._columns) + "\n" if style == "csv" else ""

    def write(self, questions: Sequence[Value], answers: Sequence[Value]) -> None:
        """The questions are all of one length."""
        if not answers:
            return
        asked, given = _as_tuples(questions), _as_tuples(answers)
        rows = given if self._style == "text" else map(tuple.__add__, asked, given)
        templates = {size: self._template(len(asked[0]), size) for size in set(map(len, given))}
        self._begin()
        sys.stdout.write("".join([templates[len(own)] % row for own, row in zip(given, rows)]))

    def write_array(self, questions: Array, answers: Array) -> None:
        """Both are int64, and not empty."""
        import numpy as np

        from tilewalk.cli.common.digits import write_rows

        rows = np.column_stack([answers] if self._style == "text" else [questions, answers])
        texts = self._template(questions[0].size, answers[0].size).split(NUMBER)
        padding, filler = 0 if self._ragged else rows.shape[1], "," * (self._style == "csv")
        self._begin()
        sys.stdout.flush()
        sys.stdout.buffer.write(write_rows(rows, texts, padding, filler))

    def _begin(self) -> None:
        sys.stdout.write(self._heading)
        self._heading = ""

    def _template(self, asked: int, given: int) -> str:
        """A line for so many numbers on each side. No list of ours has only one."""
        if self._style == "text":
            return ",".join([NUMBER] * given) + "\n"
        if self._style == "bfile":
            return f"{NUMBER} {NUMBER}\n"
        if self._style == "csv":
            fields = [NUMBER] * (asked + given) + [""] * (len(self._columns) - asked - given)
            return ",".join(fields) + "\n"
        sides = (NUMBER if k == 1 else f"[{', '.join([NUMBER] * k)}]" for k in (asked, given))
        return (
            "{" + ", ".join(f'"{name}": {side}' for name, side in zip(self._names, sides)) + "}\n"
        )


def _as_tuples(values: Sequence[Any]) -> Sequence[tuple[int, ...]]:
    return list(zip(values)) if isinstance(values[0], int) else values
