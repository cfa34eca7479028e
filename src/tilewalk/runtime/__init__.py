"""How work is run. Nothing here knows of tiles, walks or routes.

Files
    kernels     marks the functions that may run compiled; `intrinsics` has their instructions
    compiler    the only door to Numba's insides, and the disk cache
    runner      plain or compiled, on which threads, and until when
    machine     the cores and memory that this process may use
    jobs        long work in independent parts, on threads or a `cluster`
    checkpoint  what those jobs save; `storage` keeps each file whole or absent
"""

from time import time

# Source files that change after this are no longer the code that runs.
IMPORTED_AT = time()
