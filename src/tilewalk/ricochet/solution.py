"""The Solution type."""

from typing import TYPE_CHECKING, NamedTuple

from tilewalk.ricochet.route import Route
from tilewalk.value import default_svg

if TYPE_CHECKING:
    from tilewalk.ricochet.room import Room


class Solution(NamedTuple):
    """What `Room.solve` found.

    `route` is the best found, or None. If `proved`, there is no better one, or none at all.
    No route has fewer bounces than `lower_bound`, which is None if it is proved that there is none.
    `reason` says why there is no route, where that is simple, or why the work stopped.
    `routes` is all the best ones, or None unless they were asked for and all were found.
    """

    room: "Room"
    visit: str
    forbid: tuple[str, ...]
    route: Route | None
    proved: bool
    lower_bound: int | None
    reason: str | None
    routes: tuple[Route, ...] | None

    @property
    def bounces(self) -> int | None:
        """Those of `route`, or None."""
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
