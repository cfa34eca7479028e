"""A route as plain text."""

from itertools import pairwise

from tilewalk.ricochet import Route
from tilewalk.ricochet.checker import passage
from tilewalk.ricochet.puzzle import Door


def route_text(route: Route) -> str:
    """Draw the room. Each tile shows the first chord to pass it, and arrows mark the doors."""
    first_chord: dict[tuple[int, int], int] = {}
    for chord, ends in enumerate(pairwise(route.points), 1):
        for tile, _ in passage(*ends):
            first_chord.setdefault(tile, chord)
    size = len(str(len(route.points) - 1))

    def wall(side: str, tile: int, plain: str) -> str:
        arrows = {"left": "><", "right": "<>", "top": "v^", "bottom": "^v"}[side]
        return {route.entrance: arrows[0], route.exit: arrows[1]}.get(Door(side, tile), plain)

    def across(side: str) -> str:
        pieces = (wall(side, x, "-").rjust(size, "-") for x in range(route.width))
        return f"+-{'-'.join(pieces)}-+"

    def row(y: int) -> str:
        tiles = (str(first_chord.get((x, y), ".")).rjust(size) for x in range(route.width))
        return f"{wall('left', y, '|')} {' '.join(tiles)} {wall('right', y, '|')}"

    return "\n".join([across("top"), *map(row, reversed(range(route.height))), across("bottom")])
