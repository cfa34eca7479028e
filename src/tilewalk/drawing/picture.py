"""The Picture type, and the care that it takes over files."""

import os
from collections.abc import Callable
from functools import cached_property

from tilewalk.drawing.svg import Panel, sheet
from tilewalk.errors import InputError
from tilewalk.inputs import path_name

OTHER_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".pdf")


class Picture:
    """It shows itself in Jupyter, and `print` shows it as text.

    >>> tw.draw(tw.Room(2, 2)).svg[:5]
    '<?xml'
    """

    def __init__(
        self, panels: Callable[[], list[Panel]], text: Callable[[], str], title: str = ""
    ) -> None:
        self._panels, self._text, self._title = panels, text, title

    @cached_property
    def svg(self) -> str:
        return sheet(self._panels(), self._title)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the SVG, whole or not at all. It may replace only another picture."""
        import shutil
        from pathlib import Path

        from tilewalk.runtime.storage import replacing

        target, data = Path(path_name(path, "the file")), self.svg.encode()
        require_writable(str(target))
        try:
            if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
                target.write_bytes(data)
                return
            with replacing(Path(os.path.realpath(target))) as file:  # a link stays a link
                file.write(data)
                if target.exists():
                    shutil.copymode(target, file.name)
        except OSError as error:
            raise InputError(f"cannot write {target}: {error.strerror}") from None

    def _repr_svg_(self) -> str:
        return self.svg

    def __str__(self) -> str:
        return self._text()

    def __repr__(self) -> str:
        return "<Picture: print it, or save it as SVG>"


def require_writable(path: str) -> None:
    """So that a mistyped name neither wastes long work nor destroys another file."""
    (stem, suffix), folder = os.path.splitext(path), os.path.dirname(path) or "."
    if suffix.lower() in OTHER_IMAGES:
        fault = f"pictures are SVG, so name it {stem}.svg"
    elif os.path.isdir(path):
        fault = "it is a folder"
    elif not os.path.isdir(folder):
        fault = "there is no such folder"
    elif not os.access(path if os.path.exists(path) else folder, os.W_OK):
        fault = "it is read-only"
    elif os.path.isfile(path) and os.path.getsize(path) and not _is_picture(path):
        fault = "that would overwrite a file that is no picture"
    else:
        return
    raise InputError(f"cannot write {path}: {fault}")


def _is_picture(path: str) -> bool:
    """By its name, or by being one SVG from end to end. A web page may merely hold one."""
    from xml.etree.ElementTree import ParseError, parse

    if os.path.realpath(path).lower().endswith(".svg"):
        return True
    try:
        return parse(path).getroot().tag == "{http://www.w3.org/2000/svg}svg"
    except (ParseError, OSError, ValueError, LookupError):
        return False
