"""Find peers, and time processes and calls."""

import compileall
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

SHARED = Path(__file__).resolve().parents[2] / "shared"
PEERS = Path(__file__).with_name("peers")
TILEWALK = shutil.which("tilewalk", path=Path(sys.executable).parent)
SCRATCH = tempfile.TemporaryDirectory()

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


def shared(path):
    if not (SHARED / path).exists():
        raise MissingPeerError(f"../shared/{path} is not there")
    return SHARED / path


def python_peer(package, script, *arguments, **options):
    if package and not importlib.util.find_spec(package):
        raise MissingPeerError(f"{package} is not installed")
    return timed(sys.executable, PEERS / script, *arguments, **options)


def planepath_peer(script, *arguments, **options):
    probe = ["perl", "-MMath::PlanePath", "-e", "1"]
    if not shutil.which("perl") or subprocess.run(probe, capture_output=True).returncode:
        raise MissingPeerError("Math::PlanePath is not installed")
    return timed("perl", PEERS / script, *arguments, **options)


@cache
def built(path, *flags):
    source = shared(path)
    if not shutil.which("g++"):
        raise MissingPeerError("g++ is not installed")
    program = Path(SCRATCH.name) / f"{source.stem}{''.join(flags)}"
    subprocess.run(
        ["g++", "-O2", "-march=native", "-std=c++17", *flags, "-o", program, source], check=True
    )
    return program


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
