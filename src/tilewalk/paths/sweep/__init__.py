"""Count the walks or footprints of one strip, tile by tile.

Glossary
    frontier   the unswept tiles of a strip that touch swept ones; each has a *slot*
    signature  what the unswept part of a walk will do: a set of *links* between slots
    state      the set of signatures that a half-swept footprint allows

Stage 1 (`signatures`) is enough for `walks`. Stage 2 is `pruning`, and stage 3 counts `footprints`.
A `job` runs either for one strip.
"""
