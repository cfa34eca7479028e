"""Time tilewalk beside its peers, and print Markdown tables. Run it on an idle machine."""

import argparse

from benchmarks import features, headline, paths, ricochet, spirals
from benchmarks.measuring import MissingPeerError
from benchmarks.rows import print_row

GROUPS = {
    "headline": headline.JOBS,
    "spirals": spirals.JOBS,
    "counts": paths.JOBS,
    "tilings": paths.TILING_JOBS,
    "ricochet": ricochet.JOBS,
    "features": features.JOBS,
}


def main():
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"{', '.join(GROUPS)} or all (default: headline)")
    parser.add_argument("--scale", type=int, default=1, help="multiply the sizes in `features`")
    parser.add_argument("--only", metavar="JOB", nargs="+", help="run only the functions so named")
    options = parser.parse_args()
    names, features.SCALE = options.groups or ["headline"], options.scale
    if unknown := set(names) - {*GROUPS, "all"}:
        parser.error(f"unknown group {unknown.pop()}")
    for name in GROUPS if "all" in names else names:
        print(f"\n### {name.capitalize()}\n")
        print_row("job", "tilewalk", "peer", "result", "target")
        print_row(*["---"] * 5)
        skipped = []
        for job in GROUPS[name]:
            if options.only and job.__name__ not in options.only:
                continue
            try:
                job()
            except MissingPeerError as error:
                skipped.append(f"Skipped {job.__name__.replace('_', ' ')}: {error}.")
        print(*["", *skipped] * bool(skipped), sep="\n")


main()
