"""Visiting each tile at least once: is there a route of so many chords?

For each position in the route we keep a list of the moves still possible there, on a `stack`.
`weights` strikes moves out, and when that stalls, `branching` fixes one at an end of the route.
`search` shares the first branches among threads.
"""
