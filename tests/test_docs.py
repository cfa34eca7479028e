"""Run the examples in the README and the manual."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tilewalk as tw

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.fixture(autouse=True)
def beside_the_example_tiling(tmp_path, monkeypatch):
    (tmp_path / "brick-wall.toml").write_text(*blocks(ROOT / "docs" / "tilings.md", "toml"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
def test_commands(page):
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, expected = example.partition("\n")
            done = subprocess.run(command, shell=True, capture_output=True, text=True)
            assert done.stdout == expected, command


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", tw.__all__)
def test_each_public_name_has_an_example_that_runs(name):
    public = {own: getattr(tw, own) for own in tw.__all__} | {"tw": tw}
    examples = doctest.DocTestParser().get_doctest(public[name].__doc__, public, name, None, 0)
    assert examples.examples or name.endswith("Error")
    assert doctest.DocTestRunner().run(examples).failed == 0
