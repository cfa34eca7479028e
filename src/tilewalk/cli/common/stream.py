"""Answer a stream of questions about a spiral: one by one at first, and in arrays if it is long."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tilewalk.cli.common.output import Table
from tilewalk.cli.common.questions import blocks, parse_lines
from tilewalk.errors import TilewalkError
from tilewalk.kernels import Array

# So many lines take about as long as loading the compiled code.
MAX_SINGLY = 150_000
CHUNK = 1 << 16


class Stream:
    """`parse` turns a line into its questions, each of `columns` numbers. `answer` takes one."""

    def __init__(
        self,
        parse: Callable[[str], Sequence[Any]],
        answer: Callable[[Any], Any],
        table: Table,
        columns: int = 1,
        takes_arrays: bool = True,
    ) -> None:
        self.parse, self._answer, self._table = parse, answer, table
        self._columns, self._takes_arrays, self._lines = columns, takes_arrays, 0

    def run(self, arguments: list[str]) -> None:
        if arguments:
            self.answer_all([self.parse(argument) for argument in arguments])
            return
        for first_line, text in blocks():
            if not (self._wants_arrays() and self._answer_block(text)):
                for batch in parse_lines(first_line, text, self.parse):
                    self.answer_all(batch)

    def answer_all(self, batch: Iterable[Sequence[Any]]) -> None:
        answer, write = self._answer, self._table.write_one
        for questions in batch:
            if questions[CHUNK : CHUNK + 1]:  # `len` overflows on a very long range
                self._answer_range(questions)
                continue
            self._lines += len(questions)
            for question in questions:
                write(question, answer(question))

    def _wants_arrays(self) -> bool:
        return self._takes_arrays and self._lines > MAX_SINGLY

    def _answer_range(self, numbers: Sequence[int]) -> None:
        self._lines += len(numbers[: MAX_SINGLY + 1])
        while numbers:
            part, numbers = numbers[:CHUNK], numbers[CHUNK:]
            if not (self._wants_arrays() and part[-1] < 2**62 and self._answer_array(_array(part))):
                self.answer_all([part])

    def _answer_block(self, text: str) -> bool:
        from tilewalk.cli.common.digits import read_rows

        rows = read_rows(text, self._columns)
        return rows is not None and self._answer_array(rows if self._columns > 1 else rows[:, 0])

    def _answer_array(self, questions: Array) -> bool:
        """Print nothing and return False if any line needs care."""
        try:
            return self._table.write_array(questions, self._answer(questions))
        except TilewalkError:
            return False


def _array(numbers: Sequence[int]) -> Array:
    import numpy as np

    return np.arange(numbers[0], numbers[-1] + 1)
