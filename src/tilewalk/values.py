"""What the public types have in common, beyond being frozen dataclasses."""

from dataclasses import fields
from typing import Any


def set_fields(value: object, **attributes: object) -> None:
    """For a constructor that checks and converts its arguments."""
    for name, attribute in attributes.items():
        object.__setattr__(value, name, attribute)


def by_fields(value: Any) -> tuple[type, tuple[object, ...]]:
    """A `__reduce__` that leaves behind whatever a value has worked out and kept."""
    return type(value), tuple(getattr(value, own.name) for own in fields(value) if own.compare)


def as_svg(value: object) -> str:
    """A `_repr_svg_`, by which Jupyter shows a value. This is the one import that points up."""
    from tilewalk.drawing.subjects import draw

    return draw(value).svg
