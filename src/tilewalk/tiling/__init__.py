"""Periodic tilings: the one type that spirals, walks and pictures share.

Glossary
    unit cell  the block of tiles that repeats
    periods    the two translations that carry the unit cell over the plane
    kind       a tile's position in the unit cell's list, from 0
    tile       (i, j, kind): that polygon moved by i first periods and j second ones
    step       (di, dj, kind): from any tile (i, j, ...) of one kind to (i + di, j + dj, kind)
"""

from tilewalk.tiling.tiling import TOUCHES, ShortTile, Steps, Tile, Tiling, TilingLike

__all__ = ["TOUCHES", "ShortTile", "Steps", "Tile", "Tiling", "TilingLike"]
