"""The Solution type."""

from typing import TYPE_CHECKING, NamedTuple

from tilewalk.ricochet.route import Route
from tilewalk.value import default_svg

if TYPE_CHECKING:
    from tilewalk.ricochet.room import Room


class Solution(NamedTuple):
    """The best route found, or None. If `proved`, there is no better one, or none at all."""

    room: "Room"
    visit: str
    forbid: tuple[str, ...]
    route: Route | None
    proved: bool
    lower_bound: int | None  # no route has fewer bounces; None if it is proved that there is none
    reason: str | None  # why there is no route, where that is simple, or why the work stopped
    routes: tuple[Route, ...] | None  # all the best, if they were asked for and all were found

    @property
    def bounces(self) -> int | None:
        return self.route.bounces if self.route else None

    def verdict(self) -> str:
        """The answer in a few words."""
        if self.route is None and self.proved:
            return "no route exists (proved)"
        if self.route is None:
            return "no route found yet, but one may exist"
        proof = "proved least" if self.proved else "not proved least"
        routes = f", by {_counted(len(self.routes), 'route')}" if self.routes else ""
        return f"{_counted(self.route.bounces, 'bounce')} ({proof}){routes}"

    def _repr_svg_(self) -> str:
        return default_svg(self)

    def __repr__(self) -> str:
        return (
            f"<Solution for {self.room.width}x{self.room.height}, {self.visit}: "
            f"bounces={self.bounces}, proved={self.proved}, lower_bound={self.lower_bound}>"
        )


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
