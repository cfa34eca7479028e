"""The Picture type."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from tilewalk.drawing.panel import Panel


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
        """Write the SVG. If that fails, the file that was there is untouched."""
        from tilewalk.saving import write_whole

        write_whole(Path(path), self.svg.encode())

    def _repr_svg_(self) -> str:
        return self.svg

    def __str__(self) -> str:
        return self._text()

    def __repr__(self) -> str:
        return "<Picture: print it, or save it as SVG>"
