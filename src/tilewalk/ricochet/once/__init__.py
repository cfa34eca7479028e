"""Visiting each tile once.

`search` adds one chord at a time, and a *guide* names the moves worth trying: `uncrossed` for
routes that never cross, and `lookahead` for all. That asks `exact_cover`, which thins `live` lists.
"""
