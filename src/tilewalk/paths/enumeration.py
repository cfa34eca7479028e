"""Count short walks and their footprints by listing them all. This needs nothing compiled."""

from tilewalk.tiling import Steps, Tile

# Listing this many walks takes about as long as loading the compiled sweep.
MAX_LISTED = 1_000_000


def listed_counts(steps: Steps, start: int, n: int, footprints: bool) -> list[int] | None:
    """Return the counts for 0..n steps, or None as soon as the walks look too many."""
    tiles: list[Tile] = [(0, 0, start)]
    bits = {tiles[0]: 1}
    around: dict[int, list[int]] = {}
    walks, sizes, counts = [(1, 1)], [1], [1]  # a walk is the bits of all its tiles, and of its last
    for length in range(1, n + 1):
        growth = (sizes[-1] / sizes[-3]) ** 0.5 if length > 3 else 1
        if sizes[-1] * growth ** (n - length + 1) > MAX_LISTED and sizes[-1] > 1000:
            return None
        for i, j, kind in tiles[len(around) :]:
            near = [(i + di, j + dj, to) for di, dj, to in steps[kind]]
            around[bits[i, j, kind]] = [bits.setdefault(tile, 1 << len(bits)) for tile in near]
        tiles = list(bits)
        walks = [(used | to, to) for used, last in walks for to in around[last] if not used & to]
        sizes.append(len(walks))
        counts.append(len({used for used, _ in walks}) if footprints else len(walks))
    return counts
