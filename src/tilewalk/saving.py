"""Write a file so that it is whole or not there, whatever happens meanwhile."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tilewalk.errors import InputError

OTHER_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".pdf")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a new file, which takes the place of `path` once it is safely on disk."""
    temporary = path.with_name(f".{path.name[-100:]}.{uuid.uuid4().hex[:12]}.tmp")
    try:
        with temporary.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_picture(path: Path, data: bytes) -> None:
    """Write a user's picture, through any link and keeping its permissions."""
    require_writable(path)
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(data)
            return
        with replacing(path.resolve()) as file:
            file.write(data)
            if path.exists():
                shutil.copymode(path, file.name)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def require_writable(path: Path) -> None:
    """So that a mistyped name neither wastes long work nor destroys another file."""
    if path.suffix.lower() in OTHER_IMAGES:
        raise InputError(f"cannot write {path}: pictures are SVG, so name it {path.stem}.svg")
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no such folder")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"cannot write {path}: it is read-only")
    if path.is_file() and path.resolve().suffix.lower() != ".svg":
        with path.open("rb") as file:
            beginning = file.read(1024)
        if beginning and b"<svg" not in beginning:
            raise InputError(f"cannot write {path}: that would overwrite a file that is no picture")
