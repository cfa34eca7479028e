import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support.command import run, start

import tilewalk as tw

ROOM = "ricochet", "6x6", "--visit", "at-least-once"


def test_compiling_is_announced_once_and_two_processes_may_do_it_together(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    for process in [start(*ROOM, env=environment) for _ in range(2)]:
        output, errors = process.communicate()
        assert output.startswith("6 bounces (proved least)")
        assert errors.count("\n") == errors.count("compiling") == 1
    assert run(*ROOM, env=environment).stderr == ""


def test_a_change_to_a_helper_changes_the_cache(tmp_path):
    copy = shutil.copytree(Path(tw.__file__).parent, tmp_path / "tilewalk")
    program = "from tilewalk.compiler import _source_hash as h; print(h('tilewalk.paths.jobs'))"

    def key():
        return subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)

    before = key()
    with (copy / "paths" / "sweep" / "sets.py").open("a") as file:
        file.write("\n")
    assert key() != before


def test_no_float_creeps_into_the_counting_kernels(tmp_path):
    """Numba silently turns a mix of signed and unsigned integers into floats."""
    program = (
        "import tilewalk as tw; from tilewalk import compiler;"
        "tw.Footprints(5).count(frame=0); tw.Walks(5).count(frame=0); tw.Room(6, 4).solve();"
        "[print(*each.inspect_llvm().values()) for each in compiler._dispatchers.values()]"
    )
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    code = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert "cross_tile" in code
    assert "viable_moves" in code
    assert not re.findall(r".*\b(?:[su]itofp|fadd|fcmp)\b.*", code)
