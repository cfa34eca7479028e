"""Pictures of results.

`subjects.draw` picks the module for a subject. That lays out *panels*, which `svg` writes, and a
text, for which `patch` places tiles on a grid of characters.
"""
