"""The argument parser."""

import argparse
import re
from typing import NoReturn

from tilewalk.errors import InputError


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, examples: str) -> None:
        super().__init__(
            prog,
            description=description,
            epilog="examples:\n  " + examples.strip().replace("\n", "\n  "),
            # A fixed width spares us importing `shutil`, a tenth of a small run.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=100),
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(message)

    def parse(self, arguments: list[str]) -> argparse.Namespace:
        """Options may come between values. A space keeps `-3,4` from being taken for an option."""
        shielded = [f" {word}" if re.match(r"-[\d.]", word) else word for word in arguments]
        self.usage = self.usage or f"{self.prog} [options] {self._positionals_usage()}".rstrip()
        options = self.parse_intermixed_args(shielded)
        if getattr(options, "values", None) == ["-"]:  # the usual name for standard input
            options.values = []
        return options

    def _positionals_usage(self) -> str:
        shapes = {"*": "[{} ...]", "?": "[{}]"}
        return " ".join(
            shapes.get(str(action.nargs), "{}").format(action.metavar)
            for action in self._actions
            if not action.option_strings
        )

    def add_choice(self, option: str, choices: tuple[str, ...], meaning: str) -> None:
        """The first choice is the default."""
        self.add_argument(
            option,
            type=str.lower,
            choices=choices,
            default=choices[0],
            help=f"{meaning} (default: {choices[0]})",
        )

    def add_values(self, name: str, meaning: str) -> None:
        explanation = f"{meaning}; with none, they are read from standard input, one a line"
        self.add_argument("values", nargs="*", metavar=name, help=explanation)

    def add_format(self, *others: str) -> None:
        self.add_choice("--format", ("text", "json", "csv", *others), "how to print")

    def add_threads(self) -> None:
        self.add_argument("--threads", type=int, metavar="N", help="default: all usable cores")
