"""The base of the public types.

A frozen dataclass would do, but importing `dataclasses` costs a fifth of a small command's time.
"""

from typing import ClassVar, NoReturn


def default_svg(subject: object) -> str:
    """How Jupyter shows a value."""
    from tilewalk.drawing.subjects import draw

    return draw(subject).svg


class Immutable:
    """Only its constructor sets attributes. It shows as a picture in Jupyter."""

    def _set(self, **attributes: object) -> None:
        for name, value in attributes.items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    __delattr__ = __setattr__

    def _repr_svg_(self) -> str | None:
        return default_svg(self)


class Value(Immutable):
    """Compared, hashed, pickled and shown by its constructor's arguments."""

    _fields: ClassVar[tuple[str, ...]]

    def _arguments(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self._fields)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(self._arguments())

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), self._arguments()

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._fields)
        return f"{type(self).__name__}({shown})"
