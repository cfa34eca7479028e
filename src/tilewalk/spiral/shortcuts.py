"""The lookups of `laps` and `zones` as straight-line Python, for the sides of one spiral.

A scalar call spends its time interpreting. So we run those very functions on symbols, and write
down what they do with a table's constants folded in, which takes half as long.

Nearly every far tile lies on a side. Each shortcut guesses which, tests that the tile really is
there, and returns None if not; so a wrong guess costs time, never a wrong answer.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any

from tilewalk.spiral.laps import Laps, Run, is_within, run_start, tile_at
from tilewalk.spiral.tables import Tables, neighbour_by
from tilewalk.spiral.zones import Slot, Zones, number_in_zone

# The answer for (run, letter, n, lap, repeat), by arithmetic alone.
Formula = Callable[[int, int, int, int, int], Sequence[int]]
Shortcut = Callable[[int, int], tuple[int, ...] | None]
RUN_FIELDS = Run._fields[:4]  # all that `run_start` and `is_within` read


class Script:
    """The body of a function, line by line. Only integers and our own names ever get into it."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.indent = 1

    def write(self, line: str) -> None:
        self.lines.append("    " * self.indent + line)

    def symbols(self, *names: str) -> list[Any]:
        """These stand in for integers, so they are typed as Any."""
        return [Sum(self, {name: 1}) for name in names]

    def keep(self, expression: object) -> str:
        """Work a value out once, and return the name that it then has."""
        if str(expression).isidentifier():
            return str(expression)
        name = f"v{len(self.lines)}"
        self.write(f"{name} = {expression}")
        return name

    def function(self, parameters: str, **constants: object) -> Callable[..., Any]:
        namespace: dict[str, Any] = constants
        exec("\n".join([f"def unrolled({parameters}):", *self.lines]), namespace)
        return namespace["unrolled"]  # type: ignore[no-any-return]


class Sum:
    """A constant plus whole multiples of variables.

    A test on it is taken to be true, and the script gets a line that returns None if it is not.
    """

    def __init__(self, script: Script, factors: dict[str, int], constant: int = 0) -> None:
        self.script, self.factors, self.constant = script, factors, constant

    def _like(self, factors: Iterable[tuple[str, int]], constant: int) -> "Sum | int":
        kept = {name: factor for name, factor in factors if factor}
        return Sum(self.script, kept, constant) if kept else constant

    def __add__(self, other: "Sum | int") -> "Sum | int":
        if isinstance(other, int):
            return self._like(self.factors.items(), self.constant + other)
        both = self.factors | other.factors
        added = ((name, self.factors.get(name, 0) + other.factors.get(name, 0)) for name in both)
        return self._like(added, self.constant + other.constant)

    def __mul__(self, other: "Sum | int") -> "Sum | int":
        if isinstance(other, Sum):
            return self._like([(f"{self._operand()} * {other._operand()}", 1)], 0)
        scaled = ((name, factor * other) for name, factor in self.factors.items())
        return self._like(scaled, self.constant * other)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: "Sum | int") -> "Sum | int":
        return self + other * -1

    def __divmod__(self, divisor: int) -> tuple["Sum | int", "Sum | int"]:
        name = self._named()
        if divisor == 1:
            return self, 0
        quotient = self.script.keep(f"{name} // {divisor}")
        return Sum(self.script, {quotient: 1}), Sum(self.script, {f"({name} % {divisor})": 1})

    def __ge__(self, other: "Sum | int") -> bool:
        return self._assume(f"{self._named()} >= {other}")

    def __lt__(self, other: "Sum | int") -> bool:
        return self._assume(f"{self._named()} < {other}")

    def __bool__(self) -> bool:
        return self._assume(self._named())

    def _assume(self, condition: str) -> bool:
        self.script.write(f"if not {condition}: return None")
        return True

    def _named(self) -> str:
        """From here on it is a variable of its own, so that it is worked out only once."""
        name = self.script.keep(self)
        self.factors, self.constant = {name: 1}, 0
        return name

    def _operand(self) -> str:
        return str(self) if str(self).isidentifier() else f"({self})"

    def __str__(self) -> str:
        """Small terms are added up first: arithmetic on n, the first term, is the dearest."""
        terms = [
            (name if abs(k) == 1 else f"{abs(k)} * {name}", k) for name, k in self.factors.items()
        ]
        terms += [(str(abs(self.constant)), self.constant)] * bool(self.constant)
        terms.sort(key=lambda term: term[1] < 0)  # a leading minus costs an operation
        if len(terms) > 2 and terms[0][1] > 0:
            sign = 1 if terms[1][1] > 0 else -1
            terms = [terms[0], (f"({_joined([(text, k * sign) for text, k in terms[1:]])})", sign)]
        return _joined(terms)


def _joined(terms: list[tuple[str, int]]) -> str:
    return " ".join(f"{'-' if k < 0 else '+'} {text}" for text, k in terms).removeprefix("+ ")


def neighbour_shortcuts(tables: Tables) -> list[Shortcut]:
    def ascending(run: int, letter: int, n: int, lap: int, repeat: int) -> list[int]:
        return [neighbour_by(form, n, lap, repeat) for form in tables.forms(run, letter, True)]

    return _by_part(tables.laps, ascending, tables.margins)


def tile_shortcuts(tables: Tables) -> list[Shortcut]:
    size = 2 if len(tables.zones.compass.homes) == 1 else 3

    def tile(run: int, letter: int, n: int, lap: int, repeat: int) -> Sequence[int]:
        return tile_at(tables.laps, run, lap, repeat, letter)[:size]

    return _by_part(tables.laps, tile, lambda run: (0, 0))


def _by_part(
    laps: Laps, formula: Formula, margins: Callable[[int], tuple[int, int]]
) -> list[Shortcut]:
    """Functions of (n, root // parts), by root % parts, where root is isqrt(scale * n).

    That is `guess` without its shift, which matters only near a corner. Each function is written
    when it is first called.
    """

    @cache
    def shortcut(index: int, behind: int) -> Shortcut:
        return _side_shortcut(laps, index, behind, formula, *margins(index))

    def write_and_call(remainder: int, n: int, turn: int) -> tuple[int, ...] | None:
        behind, part = divmod(remainder - laps.linear, laps.parts)
        shortcuts[remainder] = shortcut(laps.guesses[part], behind)
        return shortcuts[remainder](n, turn)

    shortcuts: list[Shortcut] = [partial(write_and_call, each) for each in range(laps.parts)]
    return shortcuts


def _side_shortcut(
    laps: Laps, index: int, behind: int, formula: Formula, low: int, high: int
) -> Shortcut:
    script, run = Script(), laps.runs[index]
    n, turn, any_repeat = script.symbols("n", "turn", "repeat")
    lap = turn + behind
    offset = n - run_start(laps, run, lap)
    is_within(run, lap, offset, low, high)  # writes the test
    repeat, letter = divmod(offset, run.length)
    if run.length == 1:
        script.write(f"return {_listed(formula(index, 0, n, lap, repeat))}")
        return script.function("n, turn")
    script.write(f"return letters[{letter}](n, turn, {repeat})")
    answers = (formula(index, each, n, lap, any_repeat) for each in range(run.length))
    letters = eval(_listed([f"lambda n, turn, repeat: {_listed(answer)}" for answer in answers]))
    return script.function("n, turn", letters=letters)


def _listed(items: Sequence[object]) -> str:
    return f"({', '.join(map(str, items))},)"


def number_shortcut(zones: Zones) -> Callable[[int, int, int], int | None]:
    """A function of (i, j, kind)."""
    script = Script()
    i, j, kind = script.symbols("i", "j", "kind")
    tile = i, j, kind if len(zones.compass.homes) > 1 else 0
    runs: Any = _SymbolicTable(script, "runs", zones.laps.runs, RUN_FIELDS)
    slots: Any = _SymbolicTable(script, "slots", zones.slots, Slot._fields)
    symbolic = zones._replace(laps=zones.laps._replace(runs=runs), slots=slots)

    def write_sectors(low: int, high: int) -> None:
        if high - low == 1:
            script.write(f"return {number_in_zone(symbolic, 2 * low + 1, tile)[0]}")
            return
        ray = (low + high) // 2
        normal_i, normal_j = zones.compass.normals[ray]
        script.write(f"if {normal_i * i + normal_j * j} >= 0:")
        script.indent += 1
        write_sectors(ray, high)
        script.indent -= 1
        write_sectors(low, ray)

    write_sectors(0, len(zones.compass.normals))
    return script.function("i, j, kind", slots=slots.plain_rows(), runs=runs.plain_rows())


class _SymbolicTable:
    """Looking up a symbol in it writes a line that fetches a row's first fields."""

    def __init__(
        self, script: Script, name: str, rows: Sequence[Any], fields: Sequence[str]
    ) -> None:
        self._script, self._name, self._rows, self._fields = script, name, rows, fields

    def __getitem__(self, at: object) -> Any:
        if isinstance(at, int):
            return self._rows[at]
        self._script.write(f"{', '.join(self._fields)} = {self._name}[{at}]")
        symbols = self._script.symbols(*self._fields)
        return self._rows[0]._replace(**dict(zip(self._fields, symbols)))

    def plain_rows(self) -> list[tuple[int, ...]]:
        return [row[: len(self._fields)] for row in self._rows]
