"""Visiting each tile once.

`search` adds one chord at a time, and a *guide* names the moves worth trying: one for routes that
never cross, and one for all, which asks `exact_cover`.
"""
