"""Checks on what callers give us, so that the same mistake gets the same message everywhere."""

import operator
import os
from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Any

from tilewalk.errors import InputError

MAX_THREADS = 1024


def shown(value: object) -> str:
    """Quote a user's value in a message: on one line, and short."""
    if isinstance(value, int) and abs(value) >= 10**40:
        return f"a {'negative ' * (value < 0)}number of over 40 digits"
    text = repr(value).replace("\n", " ")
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
    if number is None or isinstance(value, bool):
        raise InputError(f"{what} must be a whole number, not {shown(value)}")
    if least is not None and number < least:
        raise InputError(f"{what} must be at least {least}, not {shown(number)}")
    if most is not None and number > most:
        raise InputError(f"{what} must be at most {most}, not {shown(number)}")
    return number


def thread_count(value: object) -> int | None:
    """None stands for all the cores that the process may use."""
    return None if value is None else whole_number(value, "threads", 1, MAX_THREADS)


def flag(value: object, what: str) -> bool:
    if value not in (False, True):
        raise InputError(f"{what} must be True or False, not {shown(value)}")
    return bool(value)


def require_callback(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function, not {shown(progress)}")


def require_iterable(value: object, what: str) -> None:
    if not isinstance(value, Iterable):
        raise InputError(f"{what} must be a list or a range, not {shown(value)}")


def path_name(value: object, what: str) -> str:
    name = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(name, str) or not name or "\0" in name:
        raise InputError(f"{what} must be a path, not {shown(value)}")
    return name


def one_of(value: object, what: str, choices: Sequence[str]) -> str:
    """Return the choice that `value` spells, in any letter case."""
    word = value.strip().lower() if isinstance(value, str) else None
    if word and not word.isascii():
        from unicodedata import normalize

        word = normalize("NFKC", word)  # full-width letters
    if word is None or word not in choices:
        listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise InputError(f"{what} must be {listed}, not {shown(value)}")
    return word


def items(value: Any, what: str, expected: str, least: int, most: float = inf) -> Sequence[Any]:
    """Return the items of a list, a tuple or an array, if there are so many."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, list | tuple) or not least <= len(value) <= most:
        raise InputError(f"{what} must be {expected}, not {shown(value)}")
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
