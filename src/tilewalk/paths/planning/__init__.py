"""Cut a count into strips.

A tiling has several `frames`. A `plan` lists a frame's strips, and the `planner` chooses
among the plans.
"""
