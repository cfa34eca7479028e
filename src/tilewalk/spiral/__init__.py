"""Spirals: which tile has number n, and which numbers touch it.

Glossary
    discoverer  the tile on whose round a tile got its number
    ring        ring 0 is the start tile; ring k + 1 is the tiles that ring k discovers
    lap         as many rings as the spiral needs to repeat its shape, one size larger
    run         a corner or a side of one ring, followed through all laps
    word        the tiles that a run repeats; each is a *letter*
    core        the tiles before the first lap, which are simply listed

`simulation` is the rule itself. `reading` guesses the runs from it, `laps` and `zones` look up
numbers and tiles in them, and `certificate` proves that they agree with the rule for ever.
"""

from tilewalk.spiral.spiral import Spiral

__all__ = ["Spiral"]
