"""tilewalk tilings"""

import json
from argparse import Namespace

from tilewalk.cli.common.parser import Parser
from tilewalk.cli.common.pictures import add_svg, deliver, wants_picture
from tilewalk.tiling import Tiling
from tilewalk.tiling.files import BUILT_IN

EXAMPLES = "tilewalk tilings --svg gallery.svg"


def add_arguments(parser: Parser) -> None:
    parser.add_format()
    add_svg(parser)


def run(options: Namespace) -> None:
    if wants_picture(options):
        deliver(options, map(Tiling.load, BUILT_IN))
    if options.format == "csv":
        print("name,other_names")
    width = max(map(len, BUILT_IN))
    for name, others in BUILT_IN.items():
        lines = {
            "text": f"{name:{width}}  {', '.join(others)}",
            "json": json.dumps({"name": name, "other_names": others}),
            "csv": f"{name},{' '.join(others)}",
        }
        print(lines[options.format])
