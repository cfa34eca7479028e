"""The errors that tilewalk raises. Each message is one line that names the cause."""


class TilewalkError(Exception):
    """The base of all our errors."""


class InputError(TilewalkError, ValueError):
    """An argument or a file makes no sense."""


class LimitError(TilewalkError):
    """The question makes sense, but the work is past a stated limit."""


class RouteError(TilewalkError):
    """A route breaks a rule of the ricochet puzzle, at a chord (from 1) and a tile if known."""

    def __init__(
        self, message: str, chord: int | None = None, tile: tuple[int, int] | None = None
    ) -> None:
        super().__init__(message)
        self.chord, self.tile = chord, tile


def located(place: object, error: TilewalkError) -> TilewalkError:
    """The same error, beginning with the file or the line that it is about."""
    return type(error)(f"{place}: {error}")
