"""What the spiral commands share."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import Any

from tilewalk.cli.numbers import batches, integer, parse_lines
from tilewalk.cli.parser import Parser
from tilewalk.cli.pictures import deliver, wants_picture
from tilewalk.cli.stream import Stream
from tilewalk.errors import InputError, TilewalkError
from tilewalk.inputs import read_text, thread_count
from tilewalk.spiral import Spiral


def add_spiral(parser: Parser) -> None:
    parser.add_tiling()
    parser.add_choice("--ring", ("corner", "edge"), "what a tile must share with those it numbers")
    parser.add_argument(
        "--direction",
        type=int,
        default=0,
        metavar="D",
        help="which neighbour of the first tile comes second, anticlockwise from 0 (default: 0)",
    )
    parser.add_argument("--clockwise", action="store_true", help="turn the other way")
    parser.add_argument(
        "--first", type=int, default=1, metavar="0|1", help="the first number (default: 1)"
    )
    parser.add_threads()
    parser.add_pictures()
    parser.add_argument(
        "--colour", metavar="FILE", help="numbers to colour in the picture, one a line"
    )


def make_spiral(options: Namespace) -> Spiral:
    names = "tiling", "start", "ring", "touch", "direction", "clockwise", "first"
    return Spiral(**{name: getattr(options, name) for name in names if hasattr(options, name)})


def tile_columns(spiral: Spiral) -> list[str]:
    return ["i", "j", "k"][: len(spiral.locate(spiral.first))]


def answer(
    options: Namespace,
    spiral: Spiral,
    stream: Stream,
    tiles_of: Callable[[Any], Iterable[int]] = lambda n: [n],
) -> None:
    """Answer the questions, and draw the tiles that they are about."""
    thread_count(options.threads)  # one is enough to keep up with a pipe
    if not wants_picture(options):
        if options.colour is not None:
            raise InputError("--colour goes only with --svg or --picture")
        stream.run(options.values)
        return

    from tilewalk.drawing.spirals import MAX_TILES, listed_numbers

    colour = None if options.colour is None else _read_numbers(options.colour)
    asked = chain.from_iterable(chain.from_iterable(batches(options.values, stream.parse)))
    questions = list(islice(asked, MAX_TILES + 1))
    numbers = listed_numbers(chain.from_iterable(map(tiles_of, questions)), spiral.first)
    stream.answer_all([question] for question in questions)
    if len(numbers) == 1:
        deliver(options, spiral, around=numbers[0], colour=colour)
    else:
        deliver(options, spiral, numbers=numbers, colour=colour)


def _read_numbers(path: str) -> list[int]:
    try:
        text = "\n".join(read_text(path).splitlines())
        return list(
            chain.from_iterable(parse_lines(1, text, lambda line: integer(line, "each line")))
        )
    except TilewalkError as error:
        raise type(error)(f"{path}: {error}") from None
