"""Files that are whole or absent whatever happens meanwhile, and that show any damage.

A *checked* file holds

    the SHA-256 of the rest in hex, and a newline
    a header, on one line
    a body of any bytes
"""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from time import time
from typing import BinaryIO

from tilewalk.runtime import IMPORTED_AT


class DamagedError(Exception):
    """A file is not as it was."""


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a new file, which takes the place of `path` once it is safely on disk."""
    temporary = path.with_name(f".{path.name[-50:]}.{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_checked(path: Path, header: bytes, body: Sequence[bytes | memoryview]) -> None:
    parts = [header + b"\n", *body]
    with replacing(path) as file:
        file.writelines([_checksum(parts), *parts])


def read_checked(path: Path) -> tuple[bytes, bytes]:
    """Return the header and the body."""
    with path.open("rb") as file:
        checksum, header, body = file.readline(), file.readline(), file.read()
    if checksum != _checksum([header, body]):
        raise DamagedError
    return header[:-1], body


def _checksum(parts: Sequence[bytes | memoryview]) -> bytes:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest().encode() + b"\n"


def source_hash() -> str:
    """Names the code that this process runs. Raises DamagedError if an upgrade has replaced it."""
    files, name = _source()
    if any(IMPORTED_AT < file.stat().st_ctime <= time() for file in files):
        raise DamagedError
    return name


@cache
def _source() -> tuple[list[Path], str]:
    files = sorted(Path(__file__).parents[1].rglob("[!.]*.py"), key=lambda file: file.parts)
    texts = [file.read_bytes().replace(b"\r\n", b"\n") for file in files]
    return files, _checksum(texts)[:16].decode()
