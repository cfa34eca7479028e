"""The Route type, and its file format."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from numbers import Rational
from typing import Any

from tilewalk.errors import InputError, LimitError
from tilewalk.inputs import NOT_UTF_8, is_iterable, lower_keys, quoted, suggestion
from tilewalk.ricochet.checker import Point, check
from tilewalk.ricochet.puzzle import ONCE, Door, Puzzle, read_room, with_rules
from tilewalk.values import as_svg, set_fields

REQUIRED = ("width", "height", "points")
# The other keys, each with what its value looks like.
_DOOR = r"^\W*(left|right|bottom|top)\W+\d+\W*$"
RULES = {"entrance": _DOOR, "exit": _DOOR, "visit": "once", "forbid": "grid|point|joint|cross"}
MAX_POINTS = 2000
MAX_DIGITS = 200
_TOO_LONG = 10**MAX_DIGITS
_NUMBER = re.compile(r"[-+]?(\d+/\d+|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?)")


@dataclass(frozen=True, init=False, repr=False)
class Route:
    """A chain of chords across a room, with the rules that it is meant to keep.

    A coordinate is an integer, a Fraction, or text such as "5/2" or "2.5", which is read exactly.
    Any points will make a Route; `check` says whether they keep the rules.

    >>> Route(1, 2, [(0, "3/2"), (1, 0.25)]).check()
    0
    """

    width: int
    height: int
    points: tuple[Point, ...]
    entrance: Door
    exit: Door
    visit: str
    forbid: tuple[str, ...]
    _repr_svg_ = as_svg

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
        set_fields(self, **puzzle._asdict(), points=_points(points))

    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        *,
        entrance: str | tuple[str, int] | None = None,
        exit: str | tuple[str, int] | None = None,
        visit: str | None = None,
        forbid: str | Iterable[str] | None = None,
    ) -> "Route":
        """Read the object that `tilewalk ricochet --format json` prints.

        It needs only the size and the points. The other arguments replace its keys.
        """
        table = _json_object(text)
        _refuse_misspellings(table)
        given = {key: table[key] for key in (*REQUIRED, *RULES) if table.get(key) is not None}
        for key in REQUIRED:
            if key not in given:
                raise InputError(f"there is no route here: '{key}' is missing or null")
        for key in "width", "height":
            if typed := re.fullmatch(r" *(\d{1,9})(\.0*)? *", str(given[key])):  # "3", or 3.0
                given[key] = int(typed[1])
        chosen = {"entrance": entrance, "exit": exit, "visit": visit, "forbid": forbid}
        given.update((key, value) for key, value in chosen.items() if value is not None)
        return cls(**given)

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

    @property
    def _puzzle(self) -> Puzzle:
        return Puzzle(self.width, self.height, self.entrance, self.exit, self.visit, self.forbid)

    def __repr__(self) -> str:
        points = " ".join(f"({x}, {y})" for x, y in self.points)
        return f"<Route in {self.width}x{self.height}, {self.visit}: {points}>"


def _json_object(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise InputError(f"a route must be given as the text of its file, not {quoted(text)}")
    text = text.removeprefix("\ufeff") if isinstance(text, str) else text
    try:
        table = json.loads(text, parse_float=str, object_pairs_hook=lower_keys)
    except InputError:
        raise
    except UnicodeDecodeError:
        raise InputError(NOT_UTF_8) from None
    except json.JSONDecodeError as error:
        table = error.doc.strip()
        if table.startswith("{"):
            hint = '; write a fraction in quotes, as "5/2"' * error.doc.startswith("/", error.pos)
            raise InputError(f"not valid JSON: {error}{hint}") from None
    except (ValueError, RecursionError):
        raise LimitError("the JSON has too long a number, or is nested too deeply") from None
    if not isinstance(table, dict):
        raise InputError(
            "a route must be a JSON object with width, height and points, as `ricochet --format "
            f"json` prints, not {quoted(table)}"
        )
    return table


def _refuse_misspellings(table: dict[str, Any]) -> None:
    """Other keys are welcome, unless both the name and the value seem meant for one of ours."""
    missing = [key for key in REQUIRED if key not in table]
    for key in sorted(table.keys() - {*REQUIRED, *RULES}):
        value = quoted(table[key]).lower()
        fitting = [rule for rule, shape in RULES.items() if re.search(shape, value)]
        if (missing or fitting) and (hint := suggestion(key, missing + fitting, likeness=0.6)):
            raise InputError(f"unknown key {quoted(key)}; {hint.strip()}")


def _points(value: Any) -> tuple[Point, ...]:
    if isinstance(value, str | dict) or not is_iterable(value):
        raise InputError(f"points must be a list of pairs [x, y], not {quoted(value)}")
    points = []
    for number, pair in enumerate(value, 1):
        if number > MAX_POINTS:
            raise LimitError(f"the route is past the limit of {MAX_POINTS} points")
        parts = [] if isinstance(pair, str | dict) or not is_iterable(pair) else [*islice(pair, 3)]
        if len(parts) != 2:
            raise InputError(f"point {number} must be a pair [x, y], not {quoted(pair)}")
        points.append((_coordinate(parts[0], number), _coordinate(parts[1], number)))
    return tuple(points)


def _coordinate(value: Any, point: int) -> Fraction:
    """A float means the decimal that it prints as."""
    if type(value) is Fraction:
        number = value
    elif isinstance(value, Rational) and not isinstance(value, bool):
        number = Fraction(int(value.numerator), int(value.denominator))
    else:
        text = "" if is_iterable(value) and not isinstance(value, str) else str(value)
        text = re.sub(r" */ *", "/", text.strip()) if len(text) <= MAX_DIGITS else ""
        if not _NUMBER.fullmatch(text) or re.search(r"/0+$", text):
            raise InputError(
                f'point {point} must hold numbers such as 2, 2.5 or "5/2", of up to '
                f"{MAX_DIGITS} characters, not {quoted(value)}"
            )
        number = Fraction(text)
    if max(abs(number.numerator), number.denominator) >= _TOO_LONG:
        raise LimitError(f"point {point} is past the limit of {MAX_DIGITS} digits")
    return number
