import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.command import lines, run, start

import tilewalk as tw

# The quickest kernel to compile. It prints 12, 34, and how many times it was loaded from disk.
PROGRAM = """
from tilewalk.cli import digits
from tilewalk.runtime.runner import compiled
print(*digits.read_rows("12,34", 2)[0], sum(compiled(digits._read)._cache_hits.values()))
"""
COMPILED, LOADED = "12 34 0\n", "12 34 1\n"


def python(cache, program=PROGRAM, shell="", cwd=None, **variables):
    command = [sys.executable, "-B", "-c", program]
    command = ["sh", "-c", f'{shell}; exec "$@"', "sh", *command] if shell else command
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)} | variables
    done = subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    return done.stdout


def files(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


def test_damage_of_any_kind_means_a_recompile(tmp_path):
    assert python(tmp_path) == COMPILED
    [file] = files(tmp_path)
    for harm in flip_a_bit, lambda data: b"", lambda data: data[:-1]:
        file.write_bytes(harm(file.read_bytes()))
        assert python(tmp_path) == COMPILED
    assert python(tmp_path) == LOADED


def test_each_kind_of_cpu_has_its_own_code_and_takes_no_others(tmp_path):
    generic = {"NUMBA_CPU_NAME": "generic"}
    python(tmp_path)
    [own] = files(tmp_path)
    assert python(tmp_path, **generic) == COMPILED
    assert python(tmp_path, **generic) == python(tmp_path) == LOADED
    [other] = set(files(tmp_path)) - {own}
    shutil.copy(other, own)
    assert python(tmp_path) == COMPILED


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
def test_a_failure_to_save_means_nothing(tmp_path):
    assert python(tmp_path, shell="ulimit -f 4") == COMPILED
    assert files(tmp_path) == []


def test_old_code_never_survives_an_upgrade(tmp_path):
    copy = shutil.copytree(Path(tw.__file__).parent, tmp_path / "tilewalk")
    cache, unwritable = tmp_path / "cache", copy / "errors.py" / "cache"
    before = files(copy)
    assert python(unwritable, cwd=tmp_path) == COMPILED
    assert files(copy) == before
    # The source changes under a running process, whose old code must not be saved as the new.
    upgrade = (
        "import time, pathlib, tilewalk.cli.digits as d; time.sleep(0.05);"
        "f = pathlib.Path(d.__file__);"
        "f.write_text(f.read_text().replace('10 * value + ', '100 * value + '))"
    )
    assert python(cache, upgrade + PROGRAM, cwd=tmp_path) == COMPILED
    assert python(cache, cwd=tmp_path) == "102 304 0\n"


def test_compiling_is_announced_once_and_two_processes_may_do_it_together(tmp_path):
    question, environment = ("locate", "1..300000"), os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    notices = []
    for process in [start(*question, env=environment) for _ in range(2)]:
        output, errors = process.communicate()
        assert output.startswith("0,0\n1,0\n")
        notices.append(errors.splitlines())
    assert max(notices) == [
        "tilewalk: compiling for this kind of question; that takes up to 30 seconds, once"
    ]
    assert run(*question, env=environment).stderr == ""


@pytest.mark.parametrize("setting", [{"NUMBA_DISABLE_JIT": "1"}, {"NUMBA_NUM_THREADS": "0"}])
def test_with_the_compiler_disabled_an_answer_is_right_or_refused(setting):
    environment = os.environ | setting
    assert lines("locate", stdin="300\n" * 300_000, env=environment) == ["9,2"] * 300_000
    for question in ("walks", 16), ("ricochet", "8x8"):
        done = run(*question, env=environment)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert "numba" in done.stderr.lower()


def test_no_float_creeps_into_the_counting_kernels(tmp_path):
    """Numba silently turns a mix of signed and unsigned integers into floats."""
    program = (
        "import tilewalk as tw; from tilewalk.runtime import compiler;"
        "tw.Footprints(5).count(frame=0); tw.Walks(5).count(frame=0); tw.Room(6, 4).solve();"
        "[print(*each.inspect_llvm().values()) for each in compiler._dispatchers.values()]"
    )
    code = python(tmp_path, program)
    assert "cross_tile" in code
    assert "viable_moves" in code
    assert not re.findall(r".*\b(?:[su]itofp|fadd|fcmp)\b.*", code)


def test_bounds_checks_reach_our_own_instructions(tmp_path):
    program = """
import numpy as np
from tilewalk.paths.sweep.sets import copy_run, compiled
try:
    compiled(copy_run)(np.zeros(9, int), 2, np.zeros(9, int), 0, 1)
except IndexError:
    print("caught")
"""
    assert python(tmp_path, program, NUMBA_BOUNDSCHECK="1") == "caught\n"
