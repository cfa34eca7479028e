"""Checks on callers' values and files, so that a mistake always gets the same message."""

import operator
import os
import re
import reprlib
from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Any, TypeGuard

from tilewalk.errors import InputError, LimitError

MAX_THREADS = 1024
MAX_FILE_BYTES = 1 << 20
NOT_UTF_8 = "this is not UTF-8 text; save it as UTF-8"


class _Quoter(reprlib.Repr):
    """Python refuses to write a very long integer, even inside a list."""

    def __init__(self) -> None:
        super().__init__()
        self.maxstring = self.maxother = 200

    def repr_int(self, x: int, level: int) -> str:
        return str(x) if abs(x) < 10**40 else f"a {'negative ' * (x < 0)}number of over 40 digits"


def quoted(value: object) -> str:
    """A user's value for a message: on one line, and short."""
    text = _Quoter().repr(value).replace("\n", " ")
    return text if len(text) <= 60 else f"{text[:57]}..."


def printable(text: str) -> str:
    """A user's text, with spaces for the control characters that XML and terminals cannot take."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def whole_number(value: Any, what: str, least: int | None = None, most: int | None = None) -> int:
    """Return `value` as an int, if it is an integer of any type and within the bounds."""
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool) or getattr(value, "mask", False):
        raise InputError(f"{what} must be a whole number, not {quoted(value)}")
    if least is not None and number < least:
        raise InputError(f"{what} must be at least {least}, not {quoted(number)}")
    if most is not None and number > most:
        raise InputError(f"{what} must be at most {most}, not {quoted(number)}")
    return number


def thread_count(value: object) -> int | None:
    """None stands for all the cores that the process may use."""
    return None if value is None else whole_number(value, "threads", 1, MAX_THREADS)


def flag(value: object, what: str) -> bool:
    if getattr(value, "ndim", 0) or value not in (False, True):
        raise InputError(f"{what} must be True or False, not {quoted(value)}")
    return bool(value)


def require_callback(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function, not {quoted(progress)}")


def is_iterable(value: object) -> TypeGuard[Iterable[Any]]:
    if hasattr(value, "columns"):  # it would give its labels
        raise InputError("a DataFrame is no list; give one of its columns, or its .to_numpy()")
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def require_iterable(value: object, what: str) -> None:
    if not is_iterable(value):
        raise InputError(f"{what} must be a list or a range, not {quoted(value)}")


def path_name(value: object, what: str) -> str:
    name = os.fsdecode(value) if isinstance(value, os.PathLike) else value
    # Python writes a byte that is no letter as a surrogate from DC80; no path has the others.
    if not isinstance(name, str) or not name or re.search("[\0\ud800-\udc7f\udd00-\udfff]", name):
        raise InputError(f"{what} must be a path, not {quoted(value)}")
    return name


def one_of(value: object, what: str, choices: Sequence[str]) -> str:
    """Return the item of `choices` that `value` spells, in any letter case."""
    word = value.strip().lower() if isinstance(value, str) else None
    if word and not word.isascii():
        from unicodedata import normalize

        word = normalize("NFKC", word)  # full-width letters
    if word is None or word not in choices:
        listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise InputError(f"{what} must be {listed}, not {quoted(value)}")
    return word


def items(value: Any, what: str, expected: str, least: int, most: float = inf) -> Sequence[Any]:
    """Return the items of a list, a tuple or an array, if there are so many."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, list | tuple) or not least <= len(value) <= most:
        raise InputError(f"{what} must be {expected}, not {quoted(value)}")
    return value


def suggestion(
    word: str, names: Iterable[str], spell: Callable[[str], str] = str, likeness: float = 0.5
) -> str:
    """The start of a hint about the names nearest to a misspelt one, or nothing."""
    from difflib import get_close_matches

    return did_you_mean(map(spell, get_close_matches(word[:100], list(names), cutoff=likeness)))


def did_you_mean(names: Iterable[str]) -> str:
    listed = " or ".join(dict.fromkeys(names))
    return f"did you mean {listed}? " if listed else ""


def lower_keys(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Return a file's table with its keys in lower case."""
    lowered: dict[str, Any] = {}
    for key, value in pairs:
        if key.strip().lower() in lowered:
            raise InputError(f"the key {quoted(key)} is given twice")
        lowered[key.strip().lower()] = value
    return lowered


def read_small_file(file: str | int) -> bytes:
    """The file is given by its path or its descriptor."""
    try:
        with open(file, "rb", closefd=not isinstance(file, int)) as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"the file is over the limit of {MAX_FILE_BYTES >> 20} MiB")
    return data
