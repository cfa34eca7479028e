import errno
import os
import runpy
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pytest
from support.command import lines, run
from support.tilings import BRICK, ELBOW, repeated

import tilewalk as tw
from tilewalk.drawing.patch import Patch
from tilewalk.drawing.svg import ORANGE, RED
from tilewalk.tiling.files import BUILT_IN

DOCS = Path(__file__).parents[2] / "docs"


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def labels(svg):
    return [element.text for element in elements(svg, "text")]


def polygons(svg, fill):
    return sum(
        path.get("d").count("Z") for path in elements(svg, "path") if path.get("fill") == fill
    )


def test_the_manuals_pictures_are_up_to_date():
    for name, picture in runpy.run_path(DOCS / "pictures.py")["pictures"]().items():
        assert picture.svg == (DOCS / "pictures" / f"{name}.svg").read_text("utf-8"), name


@pytest.mark.parametrize("tiling", [*BUILT_IN, BRICK, ELBOW], ids=str)
def test_every_number_is_in_both_pictures(tiling):
    picture, expected = tw.draw(tw.Spiral(tiling), range(1, 61)), list(map(str, range(1, 61)))
    assert labels(picture.svg) == expected
    assert sorted(str(picture).split(), key=int) == expected


def test_a_text_map():
    assert str(tw.draw(tw.Spiral(), range(1, 10))) == "5 4 3\n6 1 2\n7 8 9"
    assert str(tw.draw(next(iter(tw.Footprints(2))))) == "S # #"


@pytest.mark.parametrize("n", [12, 10**100, 10**5000], ids=["12", "googol", "huge"])
def test_a_window_marks_a_tile_and_its_neighbours(n):
    spiral = tw.Spiral("floret")
    picture = tw.draw(spiral, around=n)
    assert polygons(picture.svg, ORANGE) == 1
    marked = {int(word.lstrip("*~")) for word in str(picture).split() if word[0] == "*"}
    assert marked == {other % 10_000 for other in spiral.neighbours(n)}


def test_colours_by_list_or_function():
    spiral, numbers = tw.Spiral(), range(1, 26)
    assert (
        tw.draw(spiral, numbers, colour=[2, 3]).svg
        == tw.draw(spiral, numbers, colour=lambda n: n in (2, 3)).svg
    )
    assert (
        polygons(tw.draw(spiral, numbers, colour=lambda n: n % 5 == 0 and "gold").svg, "gold") == 5
    )
    assert polygons(tw.draw(spiral, numbers, colour={2: "red", 3: "navy"}).svg, "navy") == 1
    by_numpy = tw.draw(spiral, numbers, colour=lambda n: np.int64(n) < 3)
    assert by_numpy.svg == tw.draw(spiral, numbers, colour=[1, 2]).svg
    with pytest.raises(tw.InputError, match="not a colour"):
        _ = tw.draw(spiral, numbers, colour=lambda n: '"><script>').svg


def test_a_contact_sheet_marks_every_start():
    assert polygons(tw.draw(tw.Footprints(3)).svg, ORANGE) == 32


def test_a_route_shows_its_bounces_and_grid_points():
    svg = tw.draw(tw.Room(4, 4).solve()).svg
    assert labels(svg) == ["4 bounces (proved least)", "1", "2", "3", "4"]
    assert len(elements(svg, "circle")) == 2 * 4 + 1


@pytest.mark.parametrize("point", [(3, "5/2"), (10**100, -7), (0, 0), (0, "1/2")])
def test_a_broken_route_is_drawn_as_far_as_its_fault(point):
    picture = tw.draw(tw.Route(3, 3, [(0, "5/2"), point, (0, "3/2"), (3, "1/2")]))
    assert labels(picture.svg)[0].startswith("chord")
    assert (RED in picture.svg) == ("X" in str(picture)) == (point in [(3, "5/2"), (0, 0)])


def test_a_chord_that_leaves_the_room_is_drawn_to_the_wall():
    route = tw.Route(3, 3, [(0, "5/2"), (30, "11/5"), (3, "1/2")])
    assert str(tw.draw(route)).splitlines()[1:3] == ["> 1 1 1 |", "| . . . |"]


def test_a_label_lies_inside_a_concave_tile():
    corner = [[0, 0], [9, 0], [9, 1], [1, 1], [1, 9], [0, 9]]
    tiling = tw.Tiling([[9, 0], [0, 9]], [corner, [[1, 1], [9, 1], [9, 9], [1, 9]]])
    assert min(tiling.centre((0, 0, 0))) > 1
    assert 0.3 < min(Patch(tiling, (0, 0, 0)).centre((0, 0, 0))) < 0.7


def test_solutions_side_by_side():
    assert str(tw.draw([tw.Room(side, 1).solve() for side in (1, 2)])).count("> 1") == 2


def test_a_name_stays_text():
    name = '</text><script>&"\x00'
    svg = tw.draw(tw.Tiling(BRICK.periods, BRICK.tiles, name)).svg
    assert name.replace("\x00", " ") in labels(svg)
    assert not elements(svg, "script")


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "old.svg").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(tw.InputError, match="No space"):
        tw.draw(tw.Room(2, 2)).save(tmp_path / "old.svg")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: tw.draw(7),
        lambda: tw.draw([]),
        lambda: tw.draw(tw.Spiral(), colour=lambda n: (255, 0, 0)).svg,
        lambda: tw.draw(tw.Spiral(), colour=lambda n: n / 10).svg,
        lambda: tw.draw(tw.Room(2, 2)).save(7),
        lambda: tw.draw(tw.Spiral(), range(1, 8), around=99),
        lambda: tw.draw(tw.Room(2, 2)).save("room.png"),
        lambda: tw.draw(tw.Room(2, 2), around=1),
        lambda: tw.draw(tw.Spiral(), []),
        lambda: tw.draw(tw.Spiral(), range(1, 10**30)),
        lambda: tw.draw(tw.Spiral(), [1, 10**30]).svg,
        lambda: tw.draw(tw.Walks(30)),
    ],
)
def test_what_cannot_be_drawn(call):
    with pytest.raises(tw.TilewalkError):
        call()


@pytest.mark.parametrize(
    ("arguments", "label"),
    [
        ("neighbours 12", "tile 12 and its neighbours"),
        ("locate 1..30 --colour primes.txt", "30"),
        ("number 2,1", "tile 12 and its neighbours"),
        ("rings 0..2", "25"),
        ("ricochet 4x4 --forbid grid-points", "no route exists (proved)"),
        ("ricochet 4x4 --all", "4 bounces (proved least), by 3 routes"),
        ("tilings", "floret"),
        ("tilings 4.8.8", "truncated-square"),
    ],
)
def test_the_command_draws_without_changing_its_answer(arguments, label, tmp_path):
    (tmp_path / "primes.txt").write_text("2\n3\n5\n")
    plain = lines(*arguments.partition(" --colour")[0].split())
    assert lines(*arguments.split(), "--svg", "out.svg", cwd=tmp_path) == plain
    assert label in labels((tmp_path / "out.svg").read_bytes())


def test_a_refused_command_leaves_the_old_file(tmp_path):
    (tmp_path / "old.svg").write_text("old")
    for arguments in (
        "footprints 20 --svg old.svg",
        "locate 0 --svg old.svg",
        "locate 1 --svg no/new.svg",
    ):
        done = run(*arguments.split(), cwd=tmp_path)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_picture_never_replaces_an_input(brick_file):
    before = brick_file.read_text()
    assert run("locate", 1, "--tiling", brick_file, "--svg", brick_file).returncode == 2
    assert brick_file.read_text() == before


@pytest.mark.parametrize("command", ["locate 1 --tiling", "tilings"])
def test_an_input_that_looks_like_a_picture_is_kept_too(command, brick_file):
    before = brick_file.read_text().replace("brick wall", "<svg>")
    brick_file.write_text(before)
    assert run(*command.split(), brick_file, "--svg", brick_file).returncode == 2
    assert brick_file.read_text() == before


def test_a_picture_replaces_only_a_picture(tmp_path):
    counts, picture = tmp_path / "b.txt", tmp_path / "sheet"
    counts.write_text("0 1\n")
    done = run("footprints", 3, "--svg", counts)
    assert (done.returncode, done.stdout, counts.read_text()) == (2, "", "0 1\n")
    for n in 2, 3:
        lines("footprints", n, "--svg", picture)
    assert polygons(picture.read_bytes(), ORANGE) == 32


def test_values_show_themselves_in_a_notebook():
    values = [
        "tw.Spiral('floret')",
        "tw.Tiling.load('cairo')",
        "tw.Footprints(3)",
        "tw.Walks(30)",
        "tw.Walks(9).sample(1, 1)[0]",
        "next(iter(tw.Footprints(4)))",
        "tw.Room(3, 3)",
        "tw.Room(3, 3).solve()",
        "tw.Room(3, 3).solve().route",
        "tw.draw(tw.Spiral(), around=10**100)",
    ]
    cells = [nbformat.v4.new_code_cell(f"import tilewalk as tw\n{value}") for value in values]
    notebook = nbclient.execute(nbformat.v4.new_notebook(cells=cells), timeout=60)
    for cell in notebook.cells:
        [output] = cell.outputs
        assert elements(output.data["image/svg+xml"], "path"), cell.source


@pytest.mark.parametrize(
    "page", ["<html><svg></svg></html>", '<svg xmlns="http://www.w3.org/2000/svg"/>\n<p>Hello</p>']
)
def test_a_page_that_holds_a_picture_is_kept(page, tmp_path):
    (tmp_path / "page.html").write_text(page)
    assert run("locate", 1, "--svg", tmp_path / "page.html").returncode == 2
    assert (tmp_path / "page.html").read_text() == page


@pytest.mark.parametrize(
    "tiling", [repeated("square", 6, 1), repeated("cairo", 1, 20), ELBOW, *BUILT_IN], ids=str
)
def test_a_tilings_picture_has_its_whole_unit_cell(tiling):
    tiling = tw.Tiling.load(tiling)
    *numbers, caption = labels(tw.draw(tiling).svg)
    assert sorted(map(int, numbers)) == list(range(len(tiling.tiles)))
    assert ("moved" in caption) == (tiling is ELBOW)


def test_no_attribute_grows_with_the_picture():
    def longest(tiles):
        paths = elements(tw.draw(tw.Spiral("hexagon"), range(1, tiles + 1)).svg, "path")
        assert sum(path.get("d").count("Z") for path in paths) == tiles
        return max(len(path.get("d")) for path in paths)

    assert longest(21_000) < 1.2 * longest(4000) < 10**6
