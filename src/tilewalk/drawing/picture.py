"""The Picture type, and `draw`."""

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from tilewalk.errors import InputError
from tilewalk.inputs import shown


class Picture:
    """It shows itself in Jupyter, and `print` shows it as text."""

    def __init__(self, svg: Callable[[], str], text: Callable[[], str]) -> None:
        self._svg, self._text = svg, text

    @cached_property
    def svg(self) -> str:
        return self._svg()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the SVG. If that fails, the file that was there is untouched."""
        from tilewalk.files import write_whole

        write_whole(Path(path), self.svg.encode())

    def _repr_svg_(self) -> str:
        return self.svg

    def __str__(self) -> str:
        return self._text()

    def __repr__(self) -> str:
        return "<Picture: print it, or save it as SVG>"


def draw(
    subject: object,
    numbers: Iterable[int] | None = None,
    *,
    around: int | None = None,
    colour: Callable[[int], object] | Iterable[int] | None = None,
) -> Picture:
    """Draw any of our values; or side by side, a list of walks, footprints, routes or tilings.

    The other arguments are for a Spiral. It shows the tiles with these `numbers`, or a window
    `around` one tile, which is highlighted with its neighbours. `colour` is the numbers to colour,
    or a function of the number that returns a CSS colour, True, a small integer, or None.
    """
    import tilewalk as tw

    if isinstance(subject, tw.Spiral):
        from tilewalk.drawing.spirals import spiral_picture

        return spiral_picture(subject, numbers, around, colour)
    if any(option is not None for option in (numbers, around, colour)):
        raise InputError("numbers, around and colour go only with a Spiral")

    from tilewalk.drawing import routes, shapes

    items: list[Any]
    if isinstance(subject, tw.Solution):
        return routes.solution_picture(subject)
    if isinstance(subject, tw.Walk | tw.Footprint | tw.Route | tw.Room | tw.Tiling):
        items = [subject]
    elif isinstance(subject, Iterable) and not isinstance(subject, str):
        items = shapes.sheet_items(subject)
    else:
        raise InputError(f"cannot draw {shown(subject)}")
    if not items:
        raise InputError("there is nothing to draw")
    for kinds, picture in (
        ((tw.Walk, tw.Footprint), shapes.shapes_picture),
        ((tw.Route, tw.Room), routes.routes_picture),
        ((tw.Tiling,), shapes.tilings_picture),
    ):
        if all(isinstance(item, kinds) for item in items):
            return picture(items)
    raise InputError("a list to draw must hold walks or footprints, or routes, or tilings")
