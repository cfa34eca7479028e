"""What is known of a puzzle without a search."""

from fractions import Fraction

from tilewalk.ricochet.checker import Point
from tilewalk.ricochet.puzzle import ONCE, POINTS, Door, Puzzle, standard_doors


def fewest_bounces(puzzle: Puzzle) -> int:
    """After the entrance's tile, a chord adds a tile only by crossing a grid line or a joint."""
    width, height = puzzle.width, puzzle.height
    return -(-width * height // (width + height - 1)) - 1


def obstacle(puzzle: Puzzle) -> str | None:
    """A simple reason why there is no route, if we know one."""
    tiles = puzzle.width * puzzle.height
    first, last = _tile_by(puzzle, puzzle.entrance), _tile_by(puzzle, puzzle.exit)
    if puzzle.visit != ONCE or tiles == 1:
        return None
    if first == last:
        return "both doors are in one tile, which the boar may not enter twice"
    # Colour the room like a chessboard, with (0, 0) black. Only a grid point keeps the colour.
    whites = sum(first) % 2 + sum(last) % 2
    if POINTS in puzzle.forbid and whites != 1 - tiles % 2:
        needed = "both be the colour of the corners" if tiles % 2 else "differ in colour"
        return (
            f"on a chessboard the colours would alternate, so with {tiles} tiles the first and "
            f"last would have to {needed}"
        )
    return None


def zigzag(puzzle: Puzzle) -> list[Point] | None:
    """For the standard doors, the better route that takes one chord for each row or each column."""
    width, height = puzzle.width, puzzle.height
    if (puzzle.entrance, puzzle.exit) != standard_doors(height):
        return None
    half = Fraction(1, 2)
    start, end = (Fraction(0), height - half), (Fraction(width), half)
    # A bounce this close to a line lets the next chord cross it within the first tile.
    close = Fraction(1, 2 * max(width, height) - 1) if width * height > 1 else half
    rows = [(Fraction(width * (k % 2)), height - k + close) for k in range(1, height)]
    columns = [(k - close, Fraction(height * (1 - k % 2))) for k in range(1, width)]
    options = []
    if height % 2 or puzzle.visit != ONCE:
        options.append(rows + [(Fraction(0), half)] * (1 - height % 2))
    if width % 2 or puzzle.visit != ONCE:
        options.append(columns + [(width - half, Fraction(height))] * (1 - width % 2))
    return [start, *min(options, key=len), end] if options else None


def _tile_by(puzzle: Puzzle, door: Door) -> tuple[int, int]:
    x = {"left": 0, "right": puzzle.width - 1}.get(door.wall, door.tile)
    return x, {"bottom": 0, "top": puzzle.height - 1}.get(door.wall, door.tile)
