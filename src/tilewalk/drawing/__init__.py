"""Pictures of results. Each subject makes a *scene* of tiles, which is drawn as SVG or as text."""

from tilewalk.drawing.picture import Picture, draw

__all__ = ["Picture", "draw"]
