"""Install as users do, into a new environment outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ANSWERS = {
    f"neighbours --tiling floret 12 {10**9}": "11,13,30,31,32",
    "footprints 20": "729809250",
    "ricochet 6x6 --svg route.svg": "6 bounces (proved least)",
}


def files(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("uv") or os.name != "posix", reason="needs uv")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_read_only_install_compiles_in_two_processes_at_once(source, tmp_path):
    def uv(*arguments):
        subprocess.run(["uv", "--quiet", *arguments], cwd=tmp_path, check=True)

    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
        [requirement] = tmp_path.glob("*.whl")
    uv("venv", "--python", sys.executable, "env")
    uv(
        "pip",
        "install",
        "--python",
        "env",
        "--compile-bytecode",
        "--link-mode",
        "copy",
        requirement,
    )
    [package] = tmp_path.glob("env/lib/*/site-packages/tilewalk")
    subprocess.run(["chmod", "-R", "a-w", package], check=True)
    before = files(package)  # root may write anyway, so look as well

    environment = {"HOME": str(tmp_path), "PATH": os.defpath}
    for arguments, expected in ANSWERS.items():
        command = [tmp_path / "env" / "bin" / "tilewalk", *arguments.split()]
        options = {"cwd": tmp_path, "env": environment, "stdout": subprocess.PIPE, "text": True}
        for process in [subprocess.Popen(command, **options) for _ in range(2)]:
            assert process.communicate()[0].splitlines()[0] == expected
            assert process.returncode == 0
    assert files(package) == before
    subprocess.run(["chmod", "-R", "u+w", package], check=True)
