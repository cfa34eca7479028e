"""Cut a count into strips.

For a tiling's `layout`, `candidates` proposes each `frame`. A `plan` lists a frame's strips, and
the `planner` chooses among the plans.
"""
