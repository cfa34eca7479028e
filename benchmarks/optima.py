"""Print the table of least bounces up to 12x12: `python -m benchmarks.optima [SECONDS]`.

A room that is not proved within SECONDS shows its bounds.
"""

import sys

import tilewalk as tw
from benchmarks.measuring import print_row

SIDES = range(1, 13)


def cell(width, height, visit, seconds):
    best = tw.Room(width, height).solve(visit, time_limit=seconds)
    if best.proved:
        return "none" if best.route is None else best.bounces
    return f"{best.lower_bound}\N{EN DASH}{'?' if best.route is None else best.bounces}"


def main(seconds="60", *visits):
    for visit in visits or ("once", "at-least-once"):
        print(f"\n### {visit.capitalize().replace('-', ' ')}\n")
        print_row("height \\ width", *SIDES)
        print_row(*["---"] * (len(SIDES) + 1))
        for height in SIDES:
            print_row(f"**{height}**", *(cell(w, height, visit, float(seconds)) for w in SIDES))


if __name__ == "__main__":
    main(*sys.argv[1:])
