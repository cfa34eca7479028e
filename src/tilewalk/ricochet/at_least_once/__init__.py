"""Visiting each tile at least once: is there a route of so many chords?

`branching` uses weights on the tiles to strike moves out (a Lagrangian bound), and when that
stalls, fixes one at an end of the route. `search` shares the first branches among threads.
"""
