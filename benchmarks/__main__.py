"""Time tilewalk beside its peers, and print a Markdown table. Run it on an idle machine."""

import argparse

from benchmarks import paths, ricochet, spirals, starting
from benchmarks.measuring import MissingPeerError, below_target, print_row


def main():
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--all", action="store_true", help="also the worst cases and random inputs")
    parser.add_argument("--only", metavar="JOB", nargs="+", help="run only the functions so named")
    options = parser.parse_args()
    files = starting, spirals, paths, ricochet
    jobs = {job.__name__: job for file in files for job in file.MANUAL}
    if options.all or options.only:
        jobs |= {job.__name__: job for file in files for job in file.MORE}
    if unknown := set(options.only or ()) - jobs.keys():
        parser.error(f"unknown job {unknown.pop()}; there are {', '.join(jobs)}")

    print_row("job", "tilewalk", "peer", "tilewalk is")
    print_row(*["---"] * 4)
    skipped = []
    for name in options.only or jobs:
        try:
            jobs[name]()
        except MissingPeerError as error:
            skipped.append(f"{name}: {error}")
    for heading, lines in ("Skipped", skipped), ("Below target, as gains", below_target):
        if lines:
            print(f"\n{heading}:", *lines, sep="\n- ")


main()
