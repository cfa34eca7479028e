"""Draw the manual's pictures again: `uv run python docs/pictures.py`."""

from math import isqrt
from pathlib import Path

import tilewalk as tw


def is_prime(n):
    return n > 1 and all(n % factor for factor in range(2, isqrt(n) + 1))


def pictures():
    floret = tw.Spiral("floret")
    wrong = tw.Route(3, 3, [(0, "5/2"), (3, "5/2"), (0, "3/2"), (3, "1/2")])
    return {
        "spiral": tw.draw(floret, range(1, 90), around=12),
        "window": tw.draw(tw.Spiral("cairo"), around=10**100),
        "primes": tw.draw(tw.Spiral("hexagon"), range(1, 218), colour=is_prime),
        "footprints": tw.draw(tw.Footprints(3)),
        "sample": tw.draw(tw.Walks(24, "floret").sample(6, seed=1)),
        "route": tw.draw(tw.Room(4, 4).solve()),
        "fault": tw.draw(wrong),
        "gallery": tw.draw(map(tw.Tiling.load, tw.Tiling.NAMES)),
    }


if __name__ == "__main__":
    for name, picture in pictures().items():
        picture.save(Path(__file__).parent / "pictures" / f"{name}.svg")
