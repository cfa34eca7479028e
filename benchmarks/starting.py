"""The three puzzles as a newcomer meets them: whole processes, with nothing compiled."""

import sys
from functools import partial

from benchmarks.measuring import lines_file, median, report, report_alone, tilewalk, timed


def small_questions():
    bare = median(41, lambda: timed(sys.executable, "-c", "pass")).seconds
    for job, arguments, lines in (
        ("`seq 1000 | tilewalk neighbours --tiling floret`", "neighbours --tiling floret", 1000),
        ("`footprints 9`", "footprints 9", 0),
    ):
        numbers = lines_file(range(1, lines + 1))
        ours = median(41, partial(tilewalk, arguments, stdin=numbers, fresh=True))
        report(f"{job}, fresh install", ours.seconds, "`python -c pass`", bare, 1 / 6)


def first_compilation(questions=("footprints 14",)):
    for arguments in questions:
        run = tilewalk(arguments, fresh=True, keep_output=False)
        assert run.errors.count("compiling") == 1
        report_alone(f"`{arguments}`, with its first compilation", run)


def other_first_compilations():
    rooms = "ricochet 6x6", "ricochet 6x6 --visit at-least-once"
    first_compilation(["walks 14", *rooms, "neighbours 1..1000000"])


MANUAL, MORE = [small_questions, first_compilation], [other_first_compilations]
