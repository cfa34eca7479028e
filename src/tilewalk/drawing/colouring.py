"""What a caller may give to colour the tiles of a spiral."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from numbers import Integral
from typing import Any

from tilewalk.drawing.palette import BLUE, SKY, WHITE, nth_colour, tint
from tilewalk.errors import InputError
from tilewalk.inputs import shown, whole_number

Colouring = Callable[[int], object] | Iterable[int]
CSS_COLOUR = r"#[0-9a-fA-F]{3,8}|[a-zA-Z]+|(rgb|hsl)a?\([\d.,% ]+\)"


def as_function(colouring: Colouring | None) -> Callable[[int], object]:
    if colouring is None:
        return lambda n: None
    if callable(colouring):
        return colouring
    if isinstance(colouring, Mapping):
        return colouring.get
    if isinstance(colouring, range):
        return colouring.__contains__
    if isinstance(colouring, str) or not isinstance(colouring, Iterable):
        raise InputError(f"colour must be a function or a list of numbers, not {shown(colouring)}")
    return {whole_number(n, "a number to colour") for n in colouring}.__contains__


def fill_for(value: Any, is_labelled: bool) -> str:
    """The fill for what such a function returns. Ours are paler where a label must be read."""
    if isinstance(value, str) and re.fullmatch(CSS_COLOUR, value):
        return value
    if isinstance(value, Hashable) and value in (None, "", False):
        return WHITE
    if isinstance(value, Hashable) and value == 1:
        return tint(SKY, 0.8) if is_labelled else BLUE
    if not isinstance(value, Integral):
        raise InputError(f"{shown(value)} is not a colour: give CSS, True, an integer or None")
    return tint(nth_colour(int(value)), 0.6 if is_labelled else 1)
