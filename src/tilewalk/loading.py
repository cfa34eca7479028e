"""Read users' text files."""

import os
from collections.abc import Iterable
from typing import Any

from tilewalk.errors import InputError, LimitError
from tilewalk.inputs import shown

MAX_FILE_BYTES = 1 << 20


def lower_keys(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Return a file's table with its keys in lower case."""
    lowered: dict[str, Any] = {}
    for key, value in pairs:
        if key.strip().lower() in lowered:
            raise InputError(f"the key {shown(key)} is given twice")
        lowered[key.strip().lower()] = value
    return lowered


def read_text(file: str | os.PathLike[str] | int) -> str:
    """Return the text of a small UTF-8 file, given by path or descriptor."""
    try:
        with open(file, "rb", closefd=not isinstance(file, int)) as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise LimitError(f"the file is over the limit of {MAX_FILE_BYTES >> 20} MiB")
        return data.decode().removeprefix("\ufeff")
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError("the file is not UTF-8 text; save it as UTF-8") from None
