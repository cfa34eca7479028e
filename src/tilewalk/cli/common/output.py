"""Print answers in the chosen format."""

import sys
from collections.abc import Sequence
from typing import Any

Value = int | Sequence[int]


class Table:
    """One line for each question. Both sides of it are a number, or a list of numbers.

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

    def write_one(self, question: Value, answer: Value) -> None:
        sys.stdout.write(f"{self._heading}{self._line(question, answer)}\n")
        self._heading = ""

    def write_array(self, questions: Any, answers: Any) -> bool:
        """Return False, having printed nothing, if these must go one by one."""
        import numpy as np

        from tilewalk.cli.common.digits import write_rows

        if answers.dtype != np.int64 or not len(answers):
            return False
        rows = np.column_stack([answers] if self._style == "text" else [questions, answers])
        # A line of zeros shows what text goes between the numbers.
        zeros = (np.zeros_like(side[0]).tolist() for side in (questions, answers))
        texts = f"{self._line(*zeros)}\n".split("0")
        padding, filler = 0 if self._ragged else rows.shape[1], "," * (self._style == "csv")
        sys.stdout.write(self._heading)
        sys.stdout.flush()
        sys.stdout.buffer.write(write_rows(rows, texts, padding, filler))
        self._heading = ""
        return True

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
