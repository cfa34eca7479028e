"""Cut a count into strips.

`candidates` proposes each `frame`, a `plan` lists a frame's strips, and the `planner` chooses.
"""
