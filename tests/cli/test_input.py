"""What users have at hand."""

import json

import pytest
from support.command import lines, run

import tilewalk as tw


@pytest.mark.parametrize("style", ["text", "csv", "json"])
@pytest.mark.parametrize("tiling", ["square", "4.8.8"])
def test_our_own_output_can_be_piped_back_in(tiling, style):
    own = "--tiling", tiling

    def piped(first, second):
        return lines(second, *own, stdin=run(*first, *own, "--format", style).stdout)

    tiles = lines("locate", *own, "9..12")
    assert piped(["locate", "9..12"], "number") == ["9", "10", "11", "12"]
    assert piped(["number", *tiles], "locate") == tiles
    if style != "text":
        assert piped(["neighbours", "9..12"], "locate") == tiles
        assert piped(["walks", "3"], "walks") == lines("walks", 3, *own)


def test_a_long_table_is_read_by_its_heading_in_compiled_code_too():
    rows = "".join(f"7,{n % 50},{n % 9}\n" for n in range(400_000))
    answers = lines("number", stdin=f"n,J,i\n{rows}")
    expected = tw.Spiral().number([(n % 9, n % 50) for n in range(450)]).tolist()
    assert answers == (list(map(str, expected)) * 900)[:400_000]


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("locate", '"12"\r\n\r\n"64"\r\n'),
        ("locate", "12,,\n,,\n64,\n"),
        ("locate", '\ufeffN;note\n12;"a, b"\n;\n64;\n'),
        ("locate", "n,note\n12.0,a; b\n64.0,\n"),
        ("locate", "note\tn\n\t12\nx\t64\n"),
        ("number", '"2,1"\n""\n"(-3, 4)",\n'),
        ("number", '"2","1",\n,,\n"-3", "4",\n'),
        ("number", "j,i\n1,2\nj,i\n4,-3\n"),
    ],
)
def test_lists_from_a_spreadsheet(command, text):
    assert lines(command, stdin=text) == (["2,1", "-3,4"] if command == "locate" else ["12", "64"])


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("locate", '"1,234"', "whole number, not '1,234'"),
        ("locate", "12,13", "whole number, not '12,13'"),
        ("locate", "ring,tiles\n1,8", "a heading must have n"),
        ("locate", "n\n1,234", "more cells than its heading"),
        ("locate", '{"ring": 1}', 'with "n"'),
        ("locate", '{"n": 1.5}', "whole number"),
        ("number", "2,,1", "whole number"),
        ("number", '10,"2,000"', "whole number, not '2,000'"),
        ("number", "n;i;j\n1;10;2,000", "whole number, not '2,000'"),
        ("locate", 'n,note\n12,"see also\n13,b"', "must end on its own line"),
        ("locate", "9007199254740992.0", "whole number"),
        ("locate", "2.000", "whole number"),
        ("number", "n,i,j,k\n1,0,0,3", "give --tiling"),
        ("locate", "12\n".encode("utf-16"), "not UTF-8"),
        ("number", "2,1".encode("utf-16-le"), "not UTF-8"),
        ("check", '{"note": "é"}'.encode("latin-1"), "not UTF-8"),
    ],
)
def test_what_is_ambiguous_is_named(command, text, message):
    done = run(command, stdin=text)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_a_b_file_gives_the_colours(tmp_path):
    def picture(text):
        (tmp_path / "b").write_text(text)
        return run("locate", "1..9", "--picture", "--colour", tmp_path / "b")

    expected = picture("2\n3\n5\n7\n").stdout
    assert expected.count("*") == 4
    far = "".join(f"{index} {10**9 + index}\n" for index in range(5, 100_000))
    assert picture(f"# The primes\n1 2\n2\t3\n\n3 5\n4 7\n{far}").stdout == expected
    assert picture('i,j,n\n0,0,2\n0,0,"3"\n0,0,5\n0,0,7\n').stdout == expected
    assert "only the index" in picture("n,a(n)\n1,2\n").stderr
    assert "line 2: two numbers" in picture("2 3\n5 7\n").stderr


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
def test_a_route_as_powershell_saves_it(encoding):
    [text] = lines("ricochet", "3x3", "--format", "json")
    assert lines("check", stdin=f"{text}\r\n".encode(encoding)) == ["2"]


def test_only_a_key_that_seems_meant_for_a_rule_is_a_misspelling():
    facts = json.loads(tw.Room(3, 3).solve().route.to_json())
    harmless = {"text": "mine", "edit": 3, "visitor": "Ann", "weight": 1, "point": "left:0"}
    assert tw.Route.from_json(json.dumps(facts | harmless)).check() == 2
    for key, value in ("exti", ["top", 1]), ("entry", "left:0"), ("forbidden", ["joints"]):
        with pytest.raises(tw.InputError, match=f"unknown key '{key}'"):
            tw.Route.from_json(json.dumps(facts | {key: value}))


def test_a_name_may_begin_with_a_minus(brick_file):
    folder = brick_file.rename(brick_file.with_name("-2.toml")).parent
    assert lines("number", "-1,0", "--tiling", "-2.toml", "--svg", "-1.svg", cwd=folder)
    assert sorted(path.name for path in folder.iterdir()) == ["-1.svg", "-2.toml"]


@pytest.mark.parametrize(
    "arguments",
    [
        "walks 3 --list --frame 0",
        "walks 3 --list --insist",
        "walks 3 --sample 1 --threads 1",
        "walks 3 --estimate --checkpoint folder",
        "walks 3 --estimate --svg out.svg",
        "walks 3 --estimate --frame 99",
        "walks 0 --frame 99",
        "locate 1 --threads 1",
        "check --exit=",
    ],
)
def test_no_option_is_accepted_and_then_ignored(arguments, tmp_path):
    done = run(*arguments.split(), cwd=tmp_path, stdin=tw.Room(1, 1).solve().route.to_json())
    assert (done.returncode, done.stdout, [*tmp_path.iterdir()]) == (2, "", [])
