"""What a sweep is asked to count."""

from typing import Any, NamedTuple

from tilewalk.tiling import Tiling


class Question(NamedTuple):
    tiling: Tiling
    start: int
    touch: str
    n: int
    footprints: bool

    def identity(self) -> dict[str, Any]:
        """What decides the answer."""
        steps = [sorted(own) for own in self.tiling.steps(self.touch)]
        count = "footprints" if self.footprints else "walks"
        return {"count": count, "n": self.n, "start": self.start, "steps": steps}

    def title(self) -> str:
        where = f"on {self.tiling.name} by {self.touch}, from tile {self.start}"
        return f"{self.identity()['count']} to n = {self.n} {where}"
