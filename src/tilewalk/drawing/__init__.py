"""Pictures of results.

`subjects.draw` picks the module for a subject. That lays out *panels*, which `sheet` writes as SVG,
and a text, for which `letters` places tiles on a grid of characters.
"""
