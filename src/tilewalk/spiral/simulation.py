"""The rule of the spiral, followed tile by tile.

Take the numbered tiles in order. Go round each one, starting at the tile that discovered it, and
number every free tile that touches it.
"""

from tilewalk.tiling import Steps, Tile


class Simulation:
    """The first rings of a spiral. It goes round each tile in the order of `steps`.

    The start tile has number `first`, and its round begins with step `heading`.
    """

    def __init__(self, steps: Steps, start: int, heading: int, first: int) -> None:
        self.steps, self.first = steps, first
        self.tiles: list[Tile] = [(0, 0, start)]
        self.numbers = {(0, 0, start): first}
        # Each ring maps its tiles, in order, to the step with which their round begins.
        self.rings = [{(0, 0, start): heading}]
        self._rounds = []
        for kind, own in enumerate(steps):
            with_back = [(di, dj, to, steps[to].index((-di, -dj, kind))) for di, dj, to in own]
            self._rounds.append([with_back[k:] + with_back[:k] for k in range(len(own))])

    def grow(self) -> None:
        """Add a ring. Repeating any write here is harmless, so threads and Ctrl-C are safe."""
        count, numbers, rounds = len(self.rings), self.numbers, self._rounds
        inner = self.rings[count - 1]
        start = numbers[next(reversed(inner))] + 1
        before, ring = self.rings[max(count - 2, 0)], {}
        for (i, j, kind), heading in inner.items():
            for di, dj, to, back in rounds[kind][heading]:
                tile = i + di, j + dj, to
                if tile not in ring and tile not in inner and tile not in before:
                    ring[tile] = back
        numbers.update(zip(ring, range(start, start + len(ring))))
        self.tiles[start - self.first : start - self.first + len(ring)] = ring
        self.rings[count : count + 1] = [ring]

    def ring(self, index: int) -> dict[Tile, int]:
        while len(self.rings) <= index:
            self.grow()
        return self.rings[index]

    def ring_start(self, index: int) -> int:
        return self.numbers[next(iter(self.ring(index)))]

    def locate(self, n: int) -> Tile:
        while len(self.tiles) <= n - self.first:
            self.grow()
        return self.tiles[n - self.first]

    def number(self, tile: Tile, limit: int) -> int | None:
        """Return a tile's number, or None if it is not among the first `limit` or more."""
        while tile not in self.numbers and len(self.tiles) < limit:
            self.grow()
        return self.numbers.get(tile)
