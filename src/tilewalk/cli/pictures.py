"""What `--svg` and `--picture` do, for all commands."""

from argparse import Namespace
from typing import Any

from tilewalk.errors import InputError


def wants_picture(options: Namespace) -> bool:
    """Call this before the work: it also checks that the picture can be delivered."""
    if getattr(options, "picture", False) and options.format != "text":
        raise InputError("--picture goes only with --format text")
    if options.svg is not None:
        from pathlib import Path

        from tilewalk.files import require_writable

        target = Path(options.svg)
        require_writable(target)
        inputs = [getattr(options, name, None) for name in ("tiling", "colour", "file")]
        for source in map(Path, filter(None, inputs)):
            if source.is_file() and target.is_file() and source.samefile(target):
                raise InputError(f"--svg would overwrite the input file {source}")
    return options.svg is not None or getattr(options, "picture", False)


def deliver(options: Namespace, subject: object, **details: Any) -> None:
    from tilewalk.drawing import draw

    picture = draw(subject, **details)
    if getattr(options, "picture", False):
        print(f"\n{picture}")
    if options.svg is not None:
        picture.save(options.svg)
