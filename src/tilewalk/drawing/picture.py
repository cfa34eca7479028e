"""The Picture type."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from tilewalk.drawing.panel import Panel
from tilewalk.inputs import path_name


class Picture:
    """It shows itself in Jupyter, and `print` shows it as text."""

    def __init__(
        self, panels: Callable[[], list[Panel]], text: Callable[[], str], title: str = ""
    ) -> None:
        self._panels, self._text, self._title = panels, text, title

    @cached_property
    def svg(self) -> str:
        from tilewalk.drawing.sheet import sheet

        return sheet(self._panels(), self._title)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the SVG, whole or not at all. It may replace only another picture."""
        from tilewalk.saving import write_picture

        write_picture(Path(path_name(path, "the file")), self.svg.encode())

    def _repr_svg_(self) -> str:
        return self.svg

    def __str__(self) -> str:
        return self._text()

    def __repr__(self) -> str:
        return "<Picture: print it, or save it as SVG>"
