"""Show the progress of long work on standard error, if that is a terminal."""

import sys
from time import monotonic
from typing import Any

PATIENCE = 2.0  # seconds before a bar appears


class Bar:
    """Use in a `with` block. `style` is a tqdm bar format."""

    def __init__(self, style: str) -> None:
        self._style, self._began = style, monotonic()
        self._bar: Any = None

    def __enter__(self) -> "Bar":
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def show(self, text: str, done: float = 0) -> None:
        if self._bar is None:
            if not sys.stderr.isatty() or monotonic() - self._began < PATIENCE:
                return
            from tqdm import tqdm

            self._bar = tqdm(desc=text, total=1, initial=done, bar_format=self._style, leave=False)
        self._bar.n = min(done, 1)
        self._bar.set_description_str(text)
