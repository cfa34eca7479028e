"""The options of `footprints` and `walks`."""

import sys
from argparse import Namespace

from tilewalk.cli.common.parser import Parser
from tilewalk.cli.common.pictures import add_pictures
from tilewalk.cli.common.tiling_options import add_tiling, add_touch
from tilewalk.errors import InputError
from tilewalk.inputs import whole_number


def add_arguments(parser: Parser) -> None:
    parser.add_values("N", "numbers of steps, or ranges A..B")
    add_tiling(parser)
    add_touch(parser)
    parser.add_format("bfile")
    add_pictures(parser)

    shapes = parser.add_argument_group("in place of the count")
    one = shapes.add_mutually_exclusive_group().add_argument
    one("--list", action="store_true", help="print them all, as the tiles of a walk")
    one("--sample", type=int, metavar="K", help="print K of them, drawn uniformly")
    one("--estimate", action="store_true", help="print the time and memory that it would take")
    shapes.add_argument("--limit", type=int, metavar="K", help="stop the list after K")
    shapes.add_argument("--seed", type=int, metavar="S", help="draw the same sample each time")

    parser.add_threads()
    long = parser.add_argument_group("long counts").add_argument
    long("--checkpoint", metavar="DIR", help="save as it goes; the same command resumes")
    long("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    long("--frame", type=int, metavar="F", help="sweep in geometry 0, 1, ..., to confirm a count")
    long("--insist", action="store_true", help="start even if it seems not to fit in memory")


def chosen_job(options: Namespace) -> str:
    """Return "count", "list" or "sample", if the other options go with that."""
    job = "list" if options.list else "count" if options.sample is None else "sample"
    needs = {"limit": "list", "seed": "sample", "checkpoint": "count", "scheduler": "count"}
    for option, its_job in needs.items():
        if getattr(options, option) is not None and job != its_job:
            goes_with = "a count" if its_job == "count" else f"--{its_job}"
            raise InputError(f"--{option} goes only with {goes_with}")
    if options.format == "bfile" and (job != "count" or options.estimate):
        raise InputError("--format bfile goes only with a count")
    for option in "limit", "sample":
        whole_number(getattr(options, option) or 0, f"--{option}", 0, sys.maxsize)
    return job
