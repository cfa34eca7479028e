"""Rules of the house that the linters do not know."""

import re
from collections import Counter
from pathlib import Path

import tilewalk as tw

SOURCES = {path: path.read_text("utf-8") for path in Path(tw.__file__).parent.rglob("*.py")}


def test_no_two_classes_share_a_name():
    names = Counter(re.findall(r"^class _?(\w+)", "\n".join(SOURCES.values()), re.MULTILINE))
    assert names["Spiral"] == max(names.values()) == 1, names.most_common(3)


def test_only_the_compiler_knows_the_insides_of_numba():
    knowing = [path.name for path, text in SOURCES.items() if re.search(r"numba\.core|_nrt", text)]
    assert knowing == ["compiler.py"]
