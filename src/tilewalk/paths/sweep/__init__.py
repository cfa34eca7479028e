"""Count the walks or footprints of one strip, tile by tile.

Glossary
    frontier   the unswept tiles of a strip that touch swept ones; each has a *slot*
    signature  what the unswept part of a walk will do: a set of *links* between slots
    state      the set of signatures that a half-swept footprint allows

Stage 1 (`signatures`, driven by `automaton`) is enough for `walks`. `footprints` goes on to stage 2
(`pruning`) and stage 3 (`states`).
"""
