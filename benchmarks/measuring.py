"""Find peers, time processes and calls, and print the rows of a Markdown table."""

import compileall
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

PEERS = Path(__file__).with_name("peers")
TILEWALK = shutil.which("tilewalk", path=Path(sys.executable).parent)
SCRATCH = tempfile.TemporaryDirectory()
UNITS = (1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")
below_target = []

# A child inherits its parent's peak memory, so a small process must start it.
LAUNCHER = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds = time.perf_counter() - began
print(chr(0), os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss, file=sys.stderr)
"""

# An installer compiles the bytecode, and neither we nor a peer should be timed unbuffered.
compileall.compile_dir(Path(importlib.util.find_spec("tilewalk").origin).parent, quiet=1)
os.environ.pop("PYTHONUNBUFFERED", None)


class MissingPeerError(Exception):
    pass


class Run(NamedTuple):
    seconds: float
    mib: float
    output: str
    errors: str


def python_peer(package, script, *arguments, **options):
    if package and not importlib.util.find_spec(package):
        raise MissingPeerError(f"{package} is not installed")
    return timed(sys.executable, PEERS / script, *arguments, **options)


def planepath_peer(script, *arguments, **options):
    probe = ["perl", "-MMath::PlanePath", "-e", "1"]
    if not shutil.which("perl") or subprocess.run(probe, capture_output=True).returncode:
        raise MissingPeerError("Math::PlanePath is not installed")
    return timed("perl", PEERS / script, *arguments, **options)


def timed(*command, stdin=os.devnull, fresh=False, keep_output=True):
    """Time a whole process. A `fresh` one has nothing compiled."""
    cache = {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=SCRATCH.name)} if fresh else {}
    with open(stdin) as source, tempfile.TemporaryFile("w+") as output:
        done = subprocess.run(
            [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)],
            stdin=source,
            stdout=output if keep_output else subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=os.environ | cache,
            text=True,
        )
        output.seek(0)
        errors, _, figures = done.stderr.rpartition("\0")
        status, seconds, peak = map(float, figures.split())
        if status not in (0, 3):
            raise SystemExit(f"{command} failed: {errors}")
        mib = peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)
        return Run(seconds, mib, output.read(), errors)


def tilewalk(arguments, **options):
    return timed(TILEWALK, *arguments.split(), **options)


def median(times, function):
    return sorted(function() for _ in range(times))[times // 2]


def steady(run):
    """A process's run, once it has compiled. A short one is the median of seven."""
    first = run()
    first = run() if "compiling" in first.errors else first
    return first if first.seconds > 1.5 else median(7, run)


def command(arguments, **options):
    return steady(partial(tilewalk, arguments, **options))


def fastest(function, times=5):
    """The least seconds that a call takes in this process."""
    seconds = []
    for _ in range(times):
        began = time.perf_counter()
        function()
        seconds.append(time.perf_counter() - began)
    return min(seconds)


def each(function, items):
    """The least seconds for each call on a list of arguments."""

    def loop():
        for item in items:
            function(item)

    return fastest(loop) / len(items)


def lines_file(lines):
    with tempfile.NamedTemporaryFile("w", dir=SCRATCH.name, delete=False) as file:
        file.writelines(f"{line}\n" for line in lines)
    return file.name


def duration(seconds):
    unit, name = next((own for own in UNITS if seconds >= own[0]), UNITS[-1])
    return f"{figure(seconds / unit)} {name}"


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def print_row(*cells):
    print("| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |", flush=True)


def report(job, ours, peer_name, peer, least=2):
    """The target is to be `least` times as fast as the peer; 1 / 6 allows six times its time."""
    gain = peer / ours
    result = f"{figure(gain)}x as fast" if gain >= 1 else f"{figure(1 / gain)}x its time"
    print_row(job, duration(ours), f"{peer_name}: {duration(peer)}", result)
    if gain < least:
        below_target.append(f"{job}: {gain:.2f} of {least:.2f}")


def report_alone(job, run):
    """For work that no peer can do."""
    print_row(job, f"{duration(run.seconds)}, {run.mib:,.0f} MiB", "", "")
