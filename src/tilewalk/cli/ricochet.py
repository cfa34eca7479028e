"""tilewalk ricochet"""

import re
from argparse import Namespace

from tilewalk.cli.common.parser import Parser
from tilewalk.cli.common.pictures import add_svg, deliver, wants_picture
from tilewalk.cli.common.progress import Bar
from tilewalk.cli.common.questions import integer
from tilewalk.cli.common.room_options import add_rules
from tilewalk.cli.common.solutions import print_solution
from tilewalk.errors import InputError
from tilewalk.inputs import shown
from tilewalk.ricochet import Room, Solution

EXAMPLES = """
tilewalk ricochet 4x4 --svg route.svg
tilewalk ricochet 4x4 --visit at-least-once --format json
tilewalk ricochet 4x3 --entrance bottom:1 --exit top:2 --forbid joints --all
"""
UNPROVED = 3


def add_arguments(parser: Parser) -> None:
    meaning = "the room's width and height, such as 4x4"
    parser.add_argument("size", nargs="+", metavar="WxH", help=meaning)
    add_rules(parser)
    parser.add_argument("--all", action="store_true", help="list every best route")
    parser.add_argument(
        "--time-limit", type=float, metavar="SECONDS", help="then print the best so far, unproved"
    )
    parser.add_format()
    add_svg(parser)
    parser.add_threads()


def run(options: Namespace) -> int:
    room = Room(*_size(" ".join(options.size)), options.entrance, options.exit)
    is_drawn = wants_picture(options)
    latest: Solution | None = None

    def progress(so_far: Solution) -> None:
        nonlocal latest
        latest = so_far
        bar.show(_bounds(so_far))

    try:
        with Bar("{desc}: {elapsed}") as bar:
            best = room.solve(
                options.visit,
                forbid=options.forbid,
                all=options.all,
                time_limit=options.time_limit,
                progress=progress,
                threads=options.threads,
            )
    except KeyboardInterrupt:
        if latest:
            reason = None if latest.proved else "interrupted"
            print_solution(options.format, latest._replace(reason=reason), options.all)
        raise
    print_solution(options.format, best, options.all)
    if is_drawn:
        deliver(options, best)
    return 0 if best.proved and not (options.all and best.routes is None) else UNPROVED


def _bounds(so_far: Solution) -> str:
    if so_far.proved:
        return "listing them"
    best = "no route yet" if so_far.route is None else f"best so far {so_far.bounces}"
    return f"at least {so_far.lower_bound} bounces, {best}"


def _size(text: str) -> tuple[int, int]:
    parts = re.split("[xX\N{MULTIPLICATION SIGN}\N{FULLWIDTH LATIN SMALL LETTER X}]", text)
    if len(parts) != 2:
        raise InputError(f"a room must be WIDTHxHEIGHT, such as 4x4, not {shown(text.strip())}")
    return integer(parts[0], "the width"), integer(parts[1], "the height")
