"""Exact answers about paths on tilings: spirals, footprints of walks, and ricochets."""

from typing import TYPE_CHECKING

from tilewalk.errors import InputError, LimitError, RouteError, TilewalkError

if TYPE_CHECKING:
    from tilewalk.drawing.picture import Picture
    from tilewalk.drawing.subjects import draw
    from tilewalk.paths import Estimate, Footprint, Footprints, Progress, Walk, Walks
    from tilewalk.ricochet import Room, Route, Solution
    from tilewalk.spiral import Spiral
    from tilewalk.tiling import Tiling

__version__ = "0.1.0"
__all__ = [
    "Estimate",
    "Footprint",
    "Footprints",
    "InputError",
    "LimitError",
    "Picture",
    "Progress",
    "Room",
    "Route",
    "RouteError",
    "Solution",
    "Spiral",
    "TilewalkError",
    "Tiling",
    "Walk",
    "Walks",
    "draw",
]

# Each puzzle is imported on first use, so that a small question answers at once.
_HOMES = {
    "Estimate": "paths",
    "Progress": "paths",
    "Footprints": "paths",
    "Footprint": "paths",
    "Walk": "paths",
    "Walks": "paths",
    "Room": "ricochet",
    "Route": "ricochet",
    "Solution": "ricochet",
    "Spiral": "spiral",
    "Tiling": "tiling",
    "Picture": "drawing.picture",
    "draw": "drawing.subjects",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module 'tilewalk' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(f"tilewalk.{_HOMES[name]}"), name))


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
