"""Ricochet: cross a room in straight runs, passing every tile, with the fewest bounces.

Glossary
    chord   one straight run, from wall to wall
    route   a chain of chords from the entrance to the exit; it *bounces* between them
    site    a part of the wall: a grid point, or the open unit piece after one, anticlockwise
    joint   a grid point of the wall that is not a corner of the room
    node    a site, and which of the tiles beside it the boar is in
    move    all the chords between two nodes that pass the same tiles

There are finitely many moves, and each maps an interval of start points to an interval of end
points, exactly. So a search over moves and intervals covers all real coordinates.
`checker` shares none of this.
"""

from tilewalk.ricochet.room import Room, Solution
from tilewalk.ricochet.route import Route

__all__ = ["Room", "Route", "Solution"]
