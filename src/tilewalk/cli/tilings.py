"""tilewalk tilings."""

import sys

from tilewalk.cli.input import Parser
from tilewalk.cli.output import csv_lines, deliver, json_line, wants_picture
from tilewalk.inputs import printable
from tilewalk.tiling import Tiling
from tilewalk.tiling.files import BUILT_IN


def tilings(parser: Parser) -> None:
    """
    tilewalk tilings --svg gallery.svg
    tilewalk tilings cairo --picture
    """
    meaning = "tilings to load, and to draw with their unit cells (default: all the built-in ones)"
    parser.add_argument("tilings", nargs="*", metavar="NAME_OR_FILE", help=meaning)
    parser.add_output(("csv",))
    options = parser.parse("[NAME_OR_FILE ...]")
    is_drawn = wants_picture(options, *options.tilings)
    chosen = list(map(Tiling.load, options.tilings))
    rows = list(map(_names, chosen)) or list(BUILT_IN.items())
    width = max(len(name) for name, _ in rows)
    if options.format == "csv":
        sys.stdout.write(csv_lines([["name", "other_names"]]))
    for name, others in rows:
        if options.format == "csv":
            looks_like_a_formula = name.lstrip().startswith(("=", "+", "-", "@"))
            sys.stdout.write(csv_lines([["'" * looks_like_a_formula + name, " ".join(others)]]))
        elif options.format == "json":
            sys.stdout.write(json_line({"name": name, "other_names": others}))
        else:
            print(f"{name:{width}}  {', '.join(others)}".rstrip())
    if is_drawn:
        deliver(options, chosen or map(Tiling.load, BUILT_IN))


def _names(tiling: Tiling) -> tuple[str, tuple[str, ...]]:
    is_built_in = tiling.name in BUILT_IN and tiling == Tiling.load(tiling.name)
    return printable(tiling.name), BUILT_IN[tiling.name] if is_built_in else ()
