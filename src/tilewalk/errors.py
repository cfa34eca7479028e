"""The errors that tilewalk raises. Each message is one line that names the cause."""


class TilewalkError(Exception):
    """The base of all our errors."""


class InputError(TilewalkError, ValueError):
    """An argument or a file makes no sense."""


class LimitError(TilewalkError):
    """The question makes sense, but the work is past a stated limit."""


class RouteError(TilewalkError):
    """A route breaks a rule of the ricochet puzzle."""
