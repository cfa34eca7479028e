"""Visiting each tile at least once: is there a route of so many chords?

For each position in the route we keep a list of the moves still possible there, in `frames`.
Weights on the tiles strike moves out (a Lagrangian bound), and when that stalls, `branching` fixes
one at an end of the route. `search` shares the first branches among threads.
"""
