import csv
import json
import os
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.command import COMMAND, lines, run, start

import tilewalk as tw
from tilewalk import cli
from tilewalk.cli import ricochet
from tilewalk.cli.input import NumberReader

FLORET = "neighbours", "--tiling", "floret"


@pytest.mark.parametrize(
    ("arguments", "stdin", "expected"),
    [
        ("neighbours --tiling floret", "12\n", "11,13,30,31,32"),
        ("neighbors 12 --tiling V3.3.3.3.6", "", "11,13,30,31,32"),
        ("neighbours --touch corner --order anticlockwise --first 0 0", "", "1,2,3,4,5,6,7,8"),
        ("locate 12", "", "2,1"),
        ("locate --clockwise --direction 1 2..3", "", "0,1 1,1"),
        ("number 2,1 -3,4", "", "12 64"),
        ("number", " -3 , 4 \n", "64"),
        ("rings --tiling cairo --ring edge 0..4", "", "1 5 11 16 21"),
        ("footprints", "3\n0\n1..2\n", "32 1 4 12"),
        ("walks 3", "", "36"),
        ("walks --tiling hexagon --format CSV 3", "", "n,walks 3,138"),
        ("walks 1 --list --limit 2", "", "0,0 1,0 0,0 0,-1"),
        ("locate --tiling floret --format csv 1", "", "n,i,j,k 1,0,0,0"),
    ],
)
def test_answers(arguments, stdin, expected):
    assert " ".join(lines(*arguments.split(), stdin=stdin)) == expected


def test_a_b_file_is_plain_ascii_lines():
    assert run("footprints", "--format", "bfile", "0..2").stdout == "0 1\n1 4\n2 12\n"


def test_json_lines():
    assert json.loads(*lines("locate", 12, "--format", "json")) == {"n": 12, "tile": [2, 1]}
    samples = lines("footprints", 9, "--sample", 3, "--seed", 5, "--format", "json")
    expected = [list(map(list, f.walk())) for f in tw.Footprints(9).sample(3, 5)]
    assert [json.loads(line)["tiles"] for line in samples] == expected


@pytest.mark.parametrize(
    "text", ["\ufeff12\r\n34\r\n", "\n 12 \n\n\t34", "12\r34\r", "\uff11\uff12\n+034\n"]
)
def test_lines_as_people_save_them(text):
    assert lines(*FLORET, stdin=text) == ["11,13,30,31,32", "15,33,35,64,65"]


def test_tiles_as_people_write_them():
    typed = "(-3, 4)\n[-3,4]\n-3\t4\n-3 4\n-3;4\n\N{MINUS SIGN}3,4\n"
    assert lines("number", "-", stdin=typed.encode()) == ["64"] * 6


def test_a_tilings_name_stays_text(brick_file):
    brick_file.write_text(brick_file.read_text().replace("brick wall", '=1+1,\\"\\u001b'))
    rows = csv.reader(lines("tilings", brick_file, "hex", "--format", "csv"))
    assert [row[0] for row in rows] == ["name", "'=1+1,\" ", "hexagon"]


def test_a_number_of_many_digits():
    huge = "7" * 20_000
    assert lines("number", *lines("locate", huge)) == [huge]


def test_a_tiling_file(brick_file):
    assert lines("walks", "--tiling", brick_file, 3) == ["138"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("neighbours 0", "at least 1, not 0"),
        ("neighbours -5", "at least 1, not -5"),
        ("locate abc", "whole number, not 'abc'"),
        ("footprints 1.5", "whole number, not '1.5'"),
        ("walks 5..3", "runs backwards"),
        ("number 1,2,3,4", "must be i,j"),
        ("number 2 1", "must be i,j, not '2'"),
        ("locate 1-5", "a range is written 1..5"),
        ("locate --start 1 1", "the unit cell has one tile"),
        ("locate --svg 12 13", "needs the name of a file"),
        ("ricochet 4 4", "WIDTHxHEIGHT"),
        ("walks --tiling pentagon 3", "did you mean cairo or floret or prismatic?"),
        ("walks --tiling honeycomb 3", "`triangle`"),
        (f"locate {'1' * 20_001}", "limit of 20,000 digits"),
        ("ricochet 4x0", "height must be at least 1"),
        ("ricochet 4", "WIDTHxHEIGHT"),
        ("walks --tiling hexgon 3", "did you mean hexagon"),
        ("walks --tiling missing.toml 3", "missing.toml: cannot read"),
        ("walks 3 --seed 1", "only with --sample"),
        ("footprints 1000", "limit is 120"),
        ("footprints 1..99999999999999999999999", "limit is 120"),
        ("ricochet 500x500", "limit of 100x100"),
        ("check missing.json", "missing.json: cannot read"),
        ("walk 3", "did you mean walks"),
        ("locate --colour 1", "--colour"),
        ("", "begin with a command"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_gets_one_line(arguments, message):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


@pytest.mark.parametrize(("command", "answer"), [("locate", "1,1"), ("footprints", "32")])
def test_a_bad_line_is_named_after_the_answers_before_it(command, answer):
    done = run(command, stdin=b"3\n\n\xff\n4\n")
    assert (done.returncode, done.stdout) == (2, f"{answer}\n")
    assert done.stderr.startswith("tilewalk: line 3: ")


def test_a_long_stream_gives_the_same_lines_and_names_the_same_fault():
    asked = [*range(1, 300_000), *(10**k + d for k in range(1, 18) for d in (-1, 0))]
    asked += [*range(1, 50_000), 2**63, *range(7, 50_000)]
    spiral, options = tw.Spiral("4.8.8"), ("--tiling", "4.8.8")
    text = "\r\n".join(map(str, asked))
    done = run("neighbours", *options, stdin=f"{text}\n0\n")
    assert done.stdout.splitlines() == [",".join(map(str, spiral.neighbours(n))) for n in asked]
    assert f"line {len(asked) + 1}: " in done.stderr
    tiles = lines("locate", *options, "1..300000")
    assert lines("number", *options, stdin="\n".join(tiles)) == list(map(str, range(1, 300_001)))


@pytest.mark.parametrize("style", ["text", "json", "csv"])
@pytest.mark.parametrize("command", ["neighbours", "number"])
def test_bare_lines_and_a_large_file_are_answered_as_arguments_are(command, style, tmp_path):
    options = command, "--tiling", "4.8.8", "--format", style
    asked = [f"{n},{-n},{n % 2}" if command == "number" else str(n**3) for n in range(1, 200)]
    expected = lines(*options, *asked)
    assert lines(*options, stdin="\n".join(asked)) == expected
    (tmp_path / "many").write_text("\n".join(asked * 3000))
    with (tmp_path / "many").open() as file:
        output = subprocess.check_output([*COMMAND, *options], stdin=file, text=True).splitlines()
    assert output == expected + expected[style == "csv" :] * 2999


@pytest.mark.parametrize("style", ["json", "csv"])
@pytest.mark.parametrize("command", ["neighbours", "locate"])
def test_a_long_range_is_written_as_a_short_one_is(command, style):
    options = command, "--tiling", "4.8.8", "--format", style
    short = lines(*options, "1..3000")
    assert lines(*options, "1..300000")[: len(short)] == short


@pytest.mark.parametrize(("command", "answer"), [("locate", "1,1"), ("walks", "36")])
def test_each_answer_comes_before_the_next_question(command, answer):
    with start(command) as process:
        for _ in range(2):
            print(3, file=process.stdin, flush=True)
            assert process.stdout.readline() == f"{answer}\n"
        process.stdin.close()
    assert process.returncode == 0


def test_a_closed_pipe_is_silent():
    with start("locate", f"1..{10**30}") as process:
        assert process.stdout.readline() == "0,0\n"
        process.stdout.close()
        assert "Error" not in process.stderr.read()
    assert process.returncode == 0


def test_a_route_goes_from_ricochet_to_check():
    [text] = lines(
        "ricochet", "4\N{MULTIPLICATION SIGN}4", "--visit", "at-least-once", "--format", "json"
    )
    facts = json.loads(text)
    assert facts | {"points": None} == {
        "width": 4,
        "height": 4,
        "visit": "at-least-once",
        "forbid": [],
        "points": None,
        "entrance": ["left", 3],
        "exit": ["right", 0],
        "reason": None,
        "bounces": 3,
        "lower_bound": 3,
        "proved": True,
    }
    assert lines("check", stdin=f"\ufeff{text}\r\n") == ["3"]
    done = run("check", "--visit", "once", stdin=text)
    assert (done.returncode, done.stdout[:14]) == (1, "invalid: chord")


def test_check_minds_the_rules_in_the_file():
    facts = json.loads(*lines("ricochet", "4x4", "--format", "json"))
    strict = json.dumps(facts | {"forbid": ["grid-points"], "note": "mine"})
    assert run("check", stdin=strict).returncode == 1
    assert lines("check", "--forbid", "nothing", stdin=strict) == ["4"]
    assert "did you mean visit" in run("check", stdin=json.dumps(facts | {"vist": "once"})).stderr
    assert "in quotes" in run("check", stdin='{"points": [[0, 5/2]]}').stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
@pytest.mark.parametrize("rest", ["locate <&-", "check <&-", "locate 1 >&-"])
def test_a_closed_stream_gets_one_line(rest):
    done = subprocess.run(
        ["sh", "-c", f'"$@" {rest}', "sh", *COMMAND], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "is closed" in done.stderr


def test_none_found_is_not_none_exists():
    done = run("ricochet", "4X4", "--forbid", "grid-points")
    assert (done.returncode, done.stdout[:24]) == (0, "no route exists (proved)")
    done = run("ricochet", "50x50")
    assert (done.returncode, done.stdout[:37]) == (3, "no route found yet, but one may exist")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(
    ("arguments", "is_fresh"),
    [
        ("footprints 36", False),
        ("footprints 36", True),
        ("ricochet 10x10 --visit at-least-once", False),
        ("locate", False),
    ],
)
def test_ctrl_c(arguments, is_fresh, tmp_path):
    environment = os.environ | ({"NUMBA_CACHE_DIR": str(tmp_path)} if is_fresh else {})
    restore = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.default_int_handler)}
    with start(*arguments.split(), env=environment, **restore) as process:
        time.sleep(2.5)
        process.send_signal(signal.SIGINT)
        assert process.wait(10) == 130
        assert "Traceback" not in process.stderr.read()
        assert ("10 bounces (not proved" in process.stdout.read()) == ("ricochet" in arguments)


@pytest.mark.parametrize(
    "arguments",
    ["neighbours --tiling floret 1..1000", f"locate {10**50}", "footprints 9", "ricochet 4x4"],
)
def test_small_questions_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments.split()]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tilewalk.cli.input" in imported
    assert not any(name in imported for name in ("numpy", "numba", "tqdm", "proclimits"))


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_the_examples_in_each_help_run(command, tmp_path):
    (tmp_path / "route.json").write_text(*lines("ricochet", "3x3", "--format", "json"))
    examples = run(command, "--help").stdout.partition("examples:\n")[2].splitlines()
    assert examples
    for example in examples:
        output = ""
        for part in example.split(" | "):
            output = "\n".join(lines(*part.split()[1:], stdin=output, cwd=tmp_path))
        assert output


@pytest.mark.skipif(sys.platform != "linux", reason="needs an enforced limit on memory")
@pytest.mark.parametrize(
    "arguments",
    [
        "locate",
        "check /dev/zero",
        "walks 3 --tiling /dev/zero",
        f"locate 1..{10**30} --svg out.svg",
        f"rings {10**30} --picture",
        "walks 30 --svg out.svg",
        f"ricochet {10**30}x4",
    ],
)
def test_input_past_a_limit_is_refused_in_little_memory(arguments, tmp_path):
    limited = ["sh", "-c", 'ulimit -v 300000; exec "$@" < /dev/zero', "sh", *COMMAND]
    done = subprocess.run(
        [*limited, *arguments.split()], capture_output=True, text=True, cwd=tmp_path
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "limit of" in done.stderr


def test_a_large_file_of_the_wrong_kind_is_refused_at_once(tmp_path):
    (tmp_path / "prose").write_text("not a number\n" * 10**6)
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "locate"]
    with (tmp_path / "prose").open() as file:
        errors = subprocess.run(command, stdin=file, capture_output=True, text=True).stderr
    assert "line 1: " in errors
    assert "numpy" not in errors


@given(st.text("0123456789.-+_, \t\uff11xX\N{MULTIPLICATION SIGN}e") | st.text())
def test_only_our_errors_come_from_any_argument(text):
    for parse in (
        lambda: NumberReader("n", "it", 0).typed(text)[0],
        lambda: tw.Room(*ricochet._size(text)).width,
    ):
        try:
            assert parse() >= 0
        except tw.TilewalkError as error:
            assert len(str(error).splitlines()) == 1  # noqa: PT017


def test_lines_end_in_lf_where_the_system_has_crlf():
    windows = (
        "import sys, tilewalk.cli; sys.stdout.reconfigure(newline='\\r\\n'); tilewalk.cli.main()"
    )
    command = [sys.executable, "-c", windows, "walks", "1", "--format", "csv"]
    assert subprocess.check_output(command) == b"n,walks\n1,4\n"


def test_a_narrow_console_encoding(brick_file):
    brick_file.write_text(brick_file.read_text().replace("brick wall", "\\u7149"))
    assert lines("tilings", brick_file, env=os.environ | {"PYTHONIOENCODING": "ascii"}) == [
        "\\u7149"
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize("errors", ["2>&-", "2>/dev/full"])
def test_standard_error_may_be_closed(errors):
    for question, expected in ("walks 3", (0, b"36\n")), ("walks x", (2, b"")):
        shell = ["sh", "-c", f'"$@" {question} {errors}', "sh", *COMMAND]
        done = subprocess.run(shell, capture_output=True)
        assert (done.returncode, done.stdout) == expected


def test_too_many_routes_still_leave_the_optimum():
    fewer = (
        "import tilewalk.cli, tilewalk.ricochet.witness as w; w.MAX_ROUTES = 2; tilewalk.cli.main()"
    )
    question = ["ricochet", "4x4", "--visit", "at-least-once", "--all", "--format", "json"]
    done = subprocess.run([sys.executable, "-c", fewer, *question], capture_output=True)
    facts = json.loads(done.stdout)
    assert (done.returncode, facts["bounces"], facts["proved"], facts["routes"]) == (
        3,
        3,
        True,
        None,
    )
    assert "more best routes than the limit" in facts["reason"]
