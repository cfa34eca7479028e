"""Spirals: which tile has number n, and which numbers touch it.

Glossary
    discoverer  the tile on whose round a tile got its number
    ring        ring 0 is the start tile; ring k + 1 is the tiles that ring k discovers
    ray         a direction in which the rings have a corner
    zone        one corner of all rings, or one side; a ring ends in its first corner again
    word        a ring's tiles in a corner, or those that repeat along a side; each is a *letter*
    lap         as many rings as it takes all the zones to repeat together
    run         one ring's part of one zone, followed through all laps
    core        the tiles before the first lap, which are simply listed

The zones of a ring on squares, shortened. Each side's word is one tile, and a lap is one ring:

    4 3 3 3 3 3 2
    4 . . . . . 2     even zones are corners, and odd ones sides
    5 . . . . . 1
    5 . . . . . 1     the tiles marked 3, with the same stretch of every later ring, are a run
    5 . . . . . 0
    6 . . . . . 0     zones 8 and 0 lie on the same ray
    6 7 7 7 7 8 8

`simulation` is the rule itself. `conjecture` guesses the zones from it, `laps` and `zones` look up
numbers and tiles, and `certificate` proves that they agree with the rule for ever.
"""

from tilewalk.spiral.spiral import Spiral

__all__ = ["Spiral"]
