"""Print answers in the chosen format, deliver pictures, and show progress."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from time import monotonic
from typing import Any

from tilewalk.errors import InputError
from tilewalk.inputs import quoted
from tilewalk.runtime.kernels import Int64s

Numbers = int | tuple[int, ...]
PATIENCE = 2.0  # seconds before a bar appears


def note(message: str) -> None:
    """One line on standard error. Whether anyone can read it changes nothing."""
    with suppress(OSError):
        print(f"tilewalk: {' '.join(message.splitlines())}", file=sys.stderr, flush=True)


def json_line(facts: Mapping[str, object]) -> str:
    import json

    return json.dumps(facts, default=str) + "\n"


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    import csv
    from io import StringIO

    csv.writer(text := StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


class Table:
    """One line for each question. Both sides of it are a number, or a tuple of numbers.

    `keys` name the two sides in JSON, and `columns` are the headings in CSV. If the answers are
    `ragged`, short rows are padded to fit them.
    """

    def __init__(
        self, style: str, keys: tuple[str, str], columns: Sequence[str] = (), ragged: bool = False
    ) -> None:
        self._style, self._keys, self._columns, self._ragged = style, keys, columns or keys, ragged
        self._heading = csv_lines([self._columns]) if style == "csv" else ""

    def write(self, questions: Sequence[Numbers], answers: Sequence[Numbers]) -> None:
        """The questions are all of one length. Those past the last answer are left out."""
        if not answers:
            return
        asked, given = _as_tuples(questions), _as_tuples(answers)
        by_size = {size: self._template(len(asked[0]), size) for size in set(map(len, given))}
        template = "".join(map(by_size.__getitem__, map(len, given)))
        rows = given if self._style == "text" else chain.from_iterable(zip(asked, given))
        sys.stdout.write(self._heading + template % tuple(chain.from_iterable(rows)))
        self._heading = ""

    def write_array(self, questions: Int64s, answers: Int64s) -> None:
        """The same for at least one row, in compiled code."""
        import numpy as np

        from tilewalk.cli.digits import write_rows

        rows = np.column_stack([answers] if self._style == "text" else [questions, answers])
        texts = self._template(questions[0].size, answers[0].size).split("%d")
        padding, filler = 0 if self._ragged else rows.shape[1], "," * (self._style == "csv")
        print(self._heading, end="", flush=True)
        self._heading = ""
        sys.stdout.buffer.write(write_rows(rows, texts, padding, filler))

    def _template(self, asked: int, given: int) -> str:
        """The line for so many numbers on each side: that for a row of -1, with %d for each."""
        question, answer = [-1] * asked, [-1] * given
        if self._style == "json":  # no list of ours has only one number
            sides = (side[0] if len(side) == 1 else side for side in (question, answer))
            line = json_line(dict(zip(self._keys, sides)))
        elif self._style == "csv":
            line = csv_lines([[*question, *answer, *[""] * (len(self._columns) - asked - given)]])
        else:
            line = "-1 -1\n" if self._style == "bfile" else ",".join(map(str, answer)) + "\n"
        return line.replace("-1", "%d")


def _as_tuples(values: Sequence[Any]) -> Sequence[tuple[int, ...]]:
    return list(zip(values)) if isinstance(values[0], int) else values


def wants_picture(options: Namespace, *input_files: str | None) -> bool:
    """Call this before the work: it also checks that the picture can be delivered."""
    if options.picture and options.format != "text":
        raise InputError("--picture goes only with --format text")
    if options.svg is None:
        return bool(options.picture)
    from tilewalk.drawing.picture import require_writable

    if re.fullmatch(r"-?|[-\d\s,.x]*\d", options.svg):  # the name was forgotten: this is a question
        raise InputError(f"--svg needs the name of a file, not {quoted(options.svg)}")
    require_writable(options.svg)
    for source in filter(None, input_files if os.path.isfile(options.svg) else ()):
        if os.path.isfile(source) and os.path.samefile(source, options.svg):
            raise InputError(f"--svg would overwrite the input file {source}")
    return True


def deliver(options: Namespace, subject: object, **details: Any) -> None:
    from tilewalk.drawing.subjects import draw

    picture = draw(subject, **details)
    if options.picture:
        print(f"\n{picture}")
    if options.svg is not None:
        sys.stdout.flush()  # the file may be /dev/stdout
        picture.save(options.svg)


class Bar:
    """Shows long work if standard error is a terminal. `style` is a tqdm bar format."""

    def __init__(self, style: str) -> None:
        self._style, self._began = style, monotonic()
        self._bar: Any = None

    def show(self, text: str, done: float = 0) -> None:
        if self._bar is None:
            if not sys.stderr.isatty() or monotonic() - self._began < PATIENCE:
                return
            from tqdm import tqdm

            self._bar = tqdm(desc=text, total=1, initial=done, bar_format=self._style, leave=False)
        self._bar.n = min(done, 1)
        self._bar.set_description_str(text)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
