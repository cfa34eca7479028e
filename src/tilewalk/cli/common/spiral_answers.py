"""Answer the questions of a spiral command, and draw the tiles that they are about."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import Any

from tilewalk.cli.common.pictures import deliver, wants_picture
from tilewalk.cli.common.questions import batches, integer, parse_lines
from tilewalk.cli.common.stream import Stream
from tilewalk.errors import InputError, TilewalkError, located
from tilewalk.loading import read_text


def answer(
    options: Namespace,
    stream: Stream,
    tiles_of: Callable[[Any], Iterable[int]] = lambda n: [n],
) -> None:
    """`tiles_of` gives the numbers of the tiles to draw for a question."""
    if not wants_picture(options):
        if options.colour is not None:
            raise InputError("--colour goes only with --svg or --picture")
        stream.run(options.values)
        return

    from tilewalk.drawing.spirals import MAX_TILES, listed_numbers

    spiral = stream.spiral
    colour = None if options.colour is None else _read_numbers(options.colour)
    asked = chain.from_iterable(chain.from_iterable(batches(options.values, stream.parse)))
    questions = list(islice(asked, MAX_TILES + 1))
    numbers = listed_numbers(chain.from_iterable(map(tiles_of, questions)), spiral.first)
    stream.answer_each(questions)
    if len(numbers) == 1:
        deliver(options, spiral, around=numbers[0], colour=colour)
    else:
        deliver(options, spiral, numbers=numbers, colour=colour)


def _read_numbers(path: str) -> list[int]:
    try:
        text = "\n".join(read_text(path).splitlines())
        found = parse_lines(1, text, lambda line: integer(line, "each line"))
        return list(chain.from_iterable(found))
    except TilewalkError as error:
        raise located(path, error) from None
