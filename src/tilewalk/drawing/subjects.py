"""`draw`: find the picture for a subject."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, TypeVar

from tilewalk.drawing.picture import Picture
from tilewalk.drawing.routes import routes_picture, solutions_picture
from tilewalk.drawing.shapes import shapes_picture, tilings_picture
from tilewalk.drawing.spirals import Colouring, spiral_picture
from tilewalk.errors import InputError, LimitError
from tilewalk.inputs import is_iterable, quoted
from tilewalk.paths import Footprint, Walk
from tilewalk.ricochet import Room, Route, Solution
from tilewalk.spiral import Spiral
from tilewalk.tiling import Tiling

Item = TypeVar("Item")
MAX_PANELS = 2000
# What may share a sheet.
SHEETS: dict[tuple[type, ...], Callable[[list[Any]], Picture]] = {
    (Walk, Footprint): shapes_picture,
    (Route, Room): routes_picture,
    (Solution,): solutions_picture,
    (Tiling,): tilings_picture,
}


def draw(
    subject: object,
    numbers: Iterable[int] | None = None,
    *,
    around: int | None = None,
    colour: Colouring | None = None,
) -> Picture:
    """Draw any of our values; or side by side, a list of them of one sort.

    The other arguments are for a Spiral. It shows the tiles with these `numbers`, or a window
    `around` one tile, which is highlighted with its neighbours. `colour` is the numbers to colour,
    or a function or dict that gives for a number a CSS colour, True, one of 1 to 7, or None.

    >>> print(draw(Spiral(), range(1, 10), colour=[2, 3, 5, 7]))
    *5  4 *3
     6  1 *2
    *7  8  9
    """
    if isinstance(subject, Spiral):
        return spiral_picture(subject, numbers, around, colour)
    if any(option is not None for option in (numbers, around, colour)):
        raise InputError("numbers, around and colour go only with a Spiral")
    if isinstance(subject, tuple(SHEETS)):
        subject = [subject]
    if isinstance(subject, str) or not is_iterable(subject):
        raise InputError(f"cannot draw {quoted(subject)}")
    items: list[Any] = sheet_items(subject)
    if not items:
        raise InputError("there is nothing to draw")
    for kinds, picture in SHEETS.items():
        if all(isinstance(item, kinds) for item in items):
            return picture(items)
    raise InputError(
        "a list to draw must hold walks or footprints, or routes, solutions or tilings"
    )


def sheet_items(items: Iterable[Item]) -> list[Item]:
    found = list(islice(items, MAX_PANELS + 1))
    if len(found) > MAX_PANELS:
        raise LimitError(f"a sheet is past the limit of {MAX_PANELS:,} shapes; draw a sample")
    return found
