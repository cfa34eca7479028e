"""Write a formula out as straight-line Python, by running it on symbols.

A scalar call spends its time interpreting, so with a table's constants folded in, and its zeros
and ones folded out, the same formula takes half as long.
"""

from collections.abc import Callable, Iterable
from typing import Any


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

    def keep(self, expression: object) -> Any:
        """Work a value out once, and return its symbol."""
        if isinstance(expression, int) or str(expression).isidentifier():
            return expression
        name = f"v{len(self.lines)}"
        self.write(f"{name} = {expression}")
        return self.symbols(name)[0]

    def function(self, parameters: str, **constants: object) -> Callable[..., Any]:
        namespace: dict[str, Any] = constants
        exec("\n".join([f"def unrolled({parameters}):", *self.lines]), namespace)
        return namespace["unrolled"]  # type: ignore[no-any-return]


class Sum:
    """A constant plus whole multiples of variables."""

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
        value = self.script.keep(self)
        if divisor == 1:
            return value, 0
        remainder = Sum(self.script, {f"({value} % {divisor})": 1})
        return self.script.keep(f"{value} // {divisor}"), remainder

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
