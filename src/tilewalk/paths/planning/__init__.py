"""Cut a count into strips.

A tiling's `layout` has several `frames`. A `plan` lists a frame's strips, and the `planner` chooses
among the plans.
"""
