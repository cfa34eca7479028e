"""Print a ricochet's solution in the chosen format."""

import json

from tilewalk.drawing.routes import routes_picture
from tilewalk.ricochet import Route, Solution


def print_solution(style: str, best: Solution, want_all: bool) -> None:
    print({"text": _text, "json": _json, "csv": _csv}[style](best, want_all))


def _text(best: Solution, want_all: bool) -> str:
    heading = best.verdict() + (f": {best.reason}" if best.reason else "")
    if not best.proved:
        heading += f"; any route needs at least {best.lower_bound} bounces"
    elif want_all and best.routes is None:
        heading += "; the list of all was not finished"
    if best.routes:
        return "\n\n".join([heading, *map(_route, best.routes)])
    return f"{heading}\n{_route(best.route)}" if best.route else heading


def _route(route: Route) -> str:
    return " -> ".join(f"({x}, {y})" for x, y in route.points) + "\n" + str(routes_picture([route]))


def _facts(best: Solution) -> dict[str, object]:
    return {
        "width": best.room.width,
        "height": best.room.height,
        "visit": best.visit,
        "entrance": best.room.entrance,
        "exit": best.room.exit,
        "forbid": best.forbid,
        "bounces": best.bounces,
        "lower_bound": best.lower_bound,
        "proved": best.proved,
    }


def _json(best: Solution, want_all: bool) -> str:
    facts = _facts(best) | {"points": best.route and best.route.points, "reason": best.reason}
    if want_all:
        facts["routes"] = None if best.routes is None else [route.points for route in best.routes]
    return json.dumps(facts, default=str)


def _csv(best: Solution, want_all: bool) -> str:
    """A row for each route. No field can hold a comma or a quote."""
    facts = _facts(best) | {"forbid": " ".join(best.forbid)}
    fields = ",".join("" if value is None else str(value).lower() for value in facts.values())
    routes = [route.points if route else () for route in best.routes or [best.route]]
    rows = (f"{fields},{' '.join(f'({x} {y})' for x, y in points)}" for points in routes)
    return "\n".join([f"{','.join(facts)},points", *rows])
