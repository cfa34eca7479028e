"""tilewalk tilings"""

import csv
import json
import sys
from argparse import Namespace

from tilewalk.cli.common.parser import Parser
from tilewalk.cli.common.pictures import add_pictures, deliver, wants_picture
from tilewalk.inputs import printable
from tilewalk.tiling import Tiling
from tilewalk.tiling.files import BUILT_IN

EXAMPLES = """
tilewalk tilings --svg gallery.svg
tilewalk tilings cairo --picture
"""


def add_arguments(parser: Parser) -> None:
    meaning = "tilings to load, and to draw with their unit cells (default: all the built-in ones)"
    parser.add_argument("tilings", nargs="*", metavar="NAME_OR_FILE", help=meaning)
    parser.add_format()
    add_pictures(parser)


def run(options: Namespace) -> None:
    is_drawn = wants_picture(options)
    chosen = list(map(Tiling.load, options.tilings))
    _print(options.format, list(map(_names, chosen)) or list(BUILT_IN.items()))
    if is_drawn:
        deliver(options, chosen or map(Tiling.load, BUILT_IN))


def _names(tiling: Tiling) -> tuple[str, tuple[str, ...]]:
    is_built_in = tiling.name in BUILT_IN and tiling == Tiling.load(tiling.name)
    return printable(tiling.name), BUILT_IN[tiling.name] if is_built_in else ()


def _print(style: str, rows: list[tuple[str, tuple[str, ...]]]) -> None:
    table, width = csv.writer(sys.stdout, lineterminator="\n"), max(len(name) for name, _ in rows)
    if style == "csv":
        table.writerow(["name", "other_names"])
    for name, others in rows:
        if style == "csv":
            looks_like_a_formula = name.lstrip().startswith(("=", "+", "-", "@"))
            table.writerow(["'" * looks_like_a_formula + name, " ".join(others)])
        elif style == "json":
            print(json.dumps({"name": name, "other_names": others}))
        else:
            print(f"{name:{width}}  {', '.join(others)}".rstrip())
