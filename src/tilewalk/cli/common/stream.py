"""Answer a stream of questions about a spiral.

Each block of lines takes the quickest way that is sure to be right: compiled code once the stream
is long, a plain loop if every line is a bare question, and else line by line, to name any fault.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, groupby, islice
from typing import Any

from tilewalk.cli.common.output import Table
from tilewalk.cli.common.questions import MAX_DIGITS, blocks, input_bytes, parse_lines
from tilewalk.errors import TilewalkError
from tilewalk.kernels import Array
from tilewalk.spiral.spiral import Spiral, expect_many

# So many lines take about as long as loading the compiled code.
MAX_PLAIN = 250_000
CHUNK = 1 << 16
SMALL_CHUNK = 1 << 10  # so that huge numbers come out as they are found


class Stream:
    """`parse` turns a line into its questions, each of `columns` numbers. `answer` takes one."""

    def __init__(
        self,
        spiral: Spiral,
        parse: Callable[[str], Sequence[Any]],
        answer: Callable[[Any], Any],
        table: Table,
        columns: int = 1,
        takes_arrays: bool = True,
    ) -> None:
        self.spiral, self.parse, self._answer, self._table = spiral, parse, answer, table
        self._columns, self._takes_arrays, self._lines = columns, takes_arrays, 0

    def run(self, arguments: list[str]) -> None:
        if arguments:
            self._answer_all([self.parse(argument) for argument in arguments])
            return
        for first_line, text in blocks():
            if not (self._compiled_block(text) or self._plain_block(text)):
                for batch in parse_lines(first_line, text, self.parse):
                    self._answer_all(batch)
            if first_line == 1:  # a file that begins well is likely to go on alike
                self._lines += (text.count("\n") + 1) * (input_bytes() // (len(text) + 1))

    def answer_each(self, questions: Iterable[Any]) -> None:
        """The answers before a refusal are printed."""
        left = iter(questions)
        while part := list(islice(left, SMALL_CHUNK)):
            answers: list[Any] = []
            try:
                answers.extend(map(self._answer, part))
            finally:
                self._write(part, answers)

    def _answer_all(self, batch: Iterable[Sequence[Any]]) -> None:
        for are_long, lines in groupby(batch, lambda line: _has_over(SMALL_CHUNK, line)):
            if are_long:
                for numbers in lines:
                    self._answer_range(numbers)
            else:
                self.answer_each(chain.from_iterable(lines))

    def _answer_range(self, numbers: Sequence[int]) -> None:
        if _has_over(MAX_PLAIN, numbers):
            self._lines += MAX_PLAIN + 1
        while numbers:
            part, numbers = numbers[:CHUNK], numbers[CHUNK:]
            if not self._compiled_range(part):
                self.answer_each(part)

    def _write(self, questions: Sequence[Any], answers: Sequence[Any]) -> None:
        self._lines += len(answers)
        self._table.write(questions, answers)

    # Each of these prints nothing and returns False, unless it can answer all its questions.

    def _plain_block(self, text: str) -> bool:
        lines = text.split("\n")
        if max(map(len, lines)) > MAX_DIGITS:
            return False
        try:
            questions: list[Any]
            if self._columns == 1:
                questions = list(map(int, lines))
            else:
                if {line.count(",") for line in lines} != {self._columns - 1}:
                    return False
                numbers = map(int, ",".join(lines).split(","))
                questions = list(zip(*[numbers] * self._columns))
            answers = list(map(self._answer, questions))
        except (ValueError, TilewalkError):
            return False
        self._write(questions, answers)
        return True

    def _compiled_block(self, text: str) -> bool:
        if not self._is_long():
            return False
        from tilewalk.cli.common.digits import read_rows

        rows = read_rows(text, self._columns)
        return rows is not None and self._compiled_array(rows if self._columns > 1 else rows[:, 0])

    def _compiled_range(self, numbers: Sequence[int]) -> bool:
        if not (self._is_long() and numbers[-1] < 2**62):
            return False
        import numpy as np

        return self._compiled_array(np.arange(numbers[0], numbers[-1] + 1))

    def _compiled_array(self, questions: Array) -> bool:
        expect_many(self.spiral)
        try:
            answers = self._answer(questions)
        except TilewalkError:
            return False
        if answers.dtype.kind != "i" or not len(answers):
            return False
        self._table.write_array(questions, answers)
        return True

    def _is_long(self) -> bool:
        return self._takes_arrays and self._lines > MAX_PLAIN


def _has_over(count: int, questions: Sequence[Any]) -> bool:
    return bool(questions[count : count + 1])  # `len` overflows on a very long range
