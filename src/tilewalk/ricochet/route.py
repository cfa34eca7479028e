"""The Route type, and its file format."""

import json
import re
from collections.abc import Iterable
from fractions import Fraction
from numbers import Rational
from typing import Any

from tilewalk.errors import InputError, LimitError
from tilewalk.inputs import shown, suggestion
from tilewalk.loading import lower_keys
from tilewalk.ricochet.checker import Point, check
from tilewalk.ricochet.puzzle import ONCE, Door, Puzzle, read_room, with_rules
from tilewalk.value import Value

REQUIRED = ("width", "height", "points")
MAX_POINTS = 2000
MAX_DIGITS = 200
_TOO_LONG = 10**MAX_DIGITS
_NUMBER = re.compile(r"[-+]?(\d+/\d+|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?)")


class Route(Value):
    """A chain of chords across a room, with the rules that it is meant to keep.

    A coordinate is an integer, a Fraction, or text such as "5/2" or "2.5", which is read exactly.
    Any points will make a Route; `check` says whether they keep the rules.
    """

    _fields = ("width", "height", "points", "entrance", "exit", "visit", "forbid")
    width: int
    height: int
    points: tuple[Point, ...]
    entrance: Door
    exit: Door
    visit: str
    forbid: tuple[str, ...]
    _puzzle: Puzzle

    def __init__(
        self,
        width: int,
        height: int,
        points: Iterable[Iterable[int | Fraction | str | float]],
        entrance: str | tuple[str, int] | None = None,
        exit: str | tuple[str, int] | None = None,
        visit: str = ONCE,
        forbid: str | Iterable[str] = (),
    ) -> None:
        puzzle = with_rules(read_room(width, height, entrance, exit), visit, forbid)
        self._set(**puzzle._asdict(), points=_points(points), _puzzle=puzzle)

    @classmethod
    def from_json(cls, text: str, **overrides: Any) -> "Route":
        """Read the object that `tilewalk ricochet --format json` prints.

        It needs only the size and the points. `overrides` replace its other keys.
        """
        table = _json_object(text)
        # Other keys are welcome, unless one seems to be a misspelt rule, or a missing key.
        meant = set(cls._fields) - (table.keys() & REQUIRED)
        for key in table.keys() - cls._fields:
            if hint := suggestion(key, meant, likeness=0.75):
                raise InputError(f"unknown key {shown(key)}; {hint.strip()}")
        given = {key: table[key] for key in cls._fields if table.get(key) is not None}
        for key in REQUIRED:
            if key not in given:
                raise InputError(f"there is no route here: '{key}' is missing or null")
        for key in "width", "height":
            if typed := re.fullmatch(r" *(\d{1,9})(\.0*)? *", str(given[key])):  # "3", or 3.0
                given[key] = int(typed[1])
        return cls(**(given | overrides))

    def to_json(self) -> str:
        """The text that `from_json` and `tilewalk check` read."""
        return json.dumps({**self._puzzle._asdict(), "points": self.points}, default=str)

    @property
    def bounces(self) -> int:
        """How many points lie between the first and the last."""
        return max(len(self.points) - 2, 0)

    def check(self) -> int:
        """Return the number of bounces, or raise a RouteError for the first rule broken."""
        check(self._puzzle, self.points)
        return self.bounces

    def __repr__(self) -> str:
        points = " ".join(f"({x}, {y})" for x, y in self.points)
        return f"<Route in {self.width}x{self.height}, {self.visit}: {points}>"


def _json_object(text: str) -> dict[str, Any]:
    if not isinstance(text, str):
        raise InputError(f"a route must be given as the text of its file, not {shown(text)}")
    text = text.removeprefix("\ufeff")
    if not text.lstrip().startswith("{"):
        raise InputError(
            "a route must be a JSON object with width, height and points, as `ricochet --format "
            f"json` prints, not {shown(text.strip())}"
        )
    try:
        return dict(json.loads(text, parse_float=str, object_pairs_hook=lower_keys))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        is_at_a_slash = text.startswith("/", getattr(error, "pos", 0))
        hint = '; write a fraction in quotes, as "5/2"' if is_at_a_slash else ""
        raise InputError(f"not valid JSON: {error}{hint}") from None


def _points(value: Any) -> tuple[Point, ...]:
    if isinstance(value, str | dict) or not isinstance(value, Iterable):
        raise InputError(f"points must be a list of pairs [x, y], not {shown(value)}")
    points = []
    for number, pair in enumerate(value, 1):
        if number > MAX_POINTS:
            raise LimitError(f"the route is past the limit of {MAX_POINTS} points")
        parts = [] if isinstance(pair, str | dict) or not isinstance(pair, Iterable) else [*pair]
        if len(parts) != 2:
            raise InputError(f"point {number} must be a pair [x, y], not {shown(pair)}")
        points.append((_coordinate(parts[0], number), _coordinate(parts[1], number)))
    return tuple(points)


def _coordinate(value: Any, point: int) -> Fraction:
    """A float means the decimal that it prints as."""
    if type(value) is Fraction:
        number = value
    elif isinstance(value, Rational) and not isinstance(value, bool):
        number = Fraction(int(value.numerator), int(value.denominator))
    else:
        text = re.sub(r" */ *", "/", str(value).strip()) if len(str(value)) <= MAX_DIGITS else ""
        if not _NUMBER.fullmatch(text) or re.search(r"/0+$", text):
            raise InputError(
                f'point {point} must hold numbers such as 2, 2.5 or "5/2", of up to '
                f"{MAX_DIGITS} characters, not {shown(value)}"
            )
        number = Fraction(text)
    if max(abs(number.numerator), number.denominator) >= _TOO_LONG:
        raise LimitError(f"point {point} is past the limit of {MAX_DIGITS} digits")
    return number
