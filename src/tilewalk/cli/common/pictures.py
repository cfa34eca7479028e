"""What `--svg` and `--picture` do, for all commands."""

import re
from argparse import Namespace
from typing import Any

from tilewalk.cli.common.parser import Parser
from tilewalk.errors import InputError
from tilewalk.inputs import shown


def add_svg(parser: Parser) -> None:
    parser.add_argument("--svg", metavar="FILE", help="draw the result")


def add_pictures(parser: Parser) -> None:
    add_svg(parser)
    parser.add_argument("--picture", action="store_true", help="draw it as text too")


def wants_picture(options: Namespace) -> bool:
    """Call this before the work: it also checks that the picture can be delivered."""
    if getattr(options, "picture", False) and options.format != "text":
        raise InputError("--picture goes only with --format text")
    if options.svg is not None:
        _check_target(options)
    return options.svg is not None or getattr(options, "picture", False)


def _check_target(options: Namespace) -> None:
    from pathlib import Path

    from tilewalk.saving import require_writable

    name, target = options.svg, Path(options.svg)
    if re.fullmatch(r"-?|[-\d\s,.x]*\d", name):  # the name was forgotten: this is a question
        raise InputError(f"--svg needs the name of a file, not {shown(name.strip())}")
    require_writable(target)
    inputs = [getattr(options, key, None) for key in ("tiling", "colour", "file")]
    for source in map(Path, filter(None, [*inputs, *getattr(options, "tilings", ())])):
        if source.is_file() and target.is_file() and source.samefile(target):
            raise InputError(f"--svg would overwrite the input file {source}")


def deliver(options: Namespace, subject: object, **details: Any) -> None:
    from tilewalk.drawing.subjects import draw

    picture = draw(subject, **details)
    if getattr(options, "picture", False):
        print(f"\n{picture}")
    if options.svg is not None:
        picture.save(options.svg)
