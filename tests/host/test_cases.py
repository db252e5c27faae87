"""One small file for each kind of maze that people have. A separate search gave the answers."""

import json
import shutil
from pathlib import Path

import pytest

USUAL = """distance-labels.txt picture.png grid.npy grid.csv underscore.txt box-width4.txt
tall-cells.txt spaced-hashes.txt other-wall-letter.map stamps-minicom.log"""


@pytest.fixture(autouse=True)
def cases(tmp_path):
    shutil.copytree(Path(__file__).with_name("cases"), tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize("name", [*USUAL.split(), "two-mazes.log --nth 2"])
def test_the_usual_maze(eller, name):
    assert eller(f"verify {name}").out == "perfect: 4x3\n"
    assert eller(f"render {name}").out == eller("render grid.csv").out
    done = eller(f"solve {name}")
    assert done.out == "start 0,0, finish 3,2, length 8\n"
    assert done.err.count("\n") == 1 and "4x3 cells" in done.err and "0,0 and 3,2" in done.err


@pytest.mark.parametrize(
    ("name", "answer", "said"),
    [
        ("silent-marks-AB.txt", "1,2, finish 2,2, length 10", "'A' at 1,2 and 'B' at 2,2"),
        ("hash-marks-AB.txt", "1,2, finish 2,2, length 10", "'A' at 1,2 and 'B' at 2,2"),
        ("micromouse-S-G.txt", "0,2, finish 2,2, length 9", "'G' at 2,2"),
        ("silent-mark-in-doorway.txt", "1,0, finish 3,2, length 7", "its ends are 'S' at 1,0"),
        ("distance-labels.txt", "0,0, finish 3,2, length 8", "not understood"),
        ("filled-cells.txt", "1,1, finish 5,5, length 9 tiles, steps 8", "tile by tile"),
    ],
)
def test_what_was_assumed_is_said(eller, name, answer, said):
    done = eller(f"solve {name}")
    assert done.out == f"start {answer}\n" and said in done.err


@pytest.mark.parametrize(
    ("name", "length", "loops", "regions"),
    [("loop.txt", 4, 1, 1), ("closed-off-cell.txt", 8, 0, 2), ("free-tiles-even.txt", 8, 8, 1)],
)
def test_a_maze_that_is_not_perfect(eller, name, length, loops, regions):
    refused, accepted = eller(f"solve {name} --json", 1), eller(f"solve {name} --json --imperfect")
    assert refused.out == accepted.out and json.loads(accepted.out)["length"] == length
    assert "--imperfect" in refused.err and "not perfect" not in accepted.err
    drawn = eller(f"render {name} --solution --style blocks", 1).out
    assert (
        "+" in drawn and drawn == eller(f"render {name} --solution --style blocks --imperfect").out
    )
    facts = json.loads(eller(f"info {name} --json").out)
    assert (facts["loops"], facts["regions"]) == (loops, regions)
    assert f"loops       {loops}\nregions     {regions}\n" in eller(f"info {name}").out


@pytest.mark.parametrize("flag", ["", "--imperfect"])
def test_a_sealed_cell_has_no_path(eller, flag):
    done = eller(f"solve closed-off-cell.txt --finish 1,2 {flag}", 1)
    assert not done.out and "no path from 0,0 to 1,2" in done.err


@pytest.mark.parametrize("command", ["verify", "solve", "info"])
def test_a_clipped_maze_is_not_whole(eller, command):
    assert "not whole: its right border" in eller(f"{command} silent-clipped-right.txt", 1).err


def test_wrapping_is_named(eller):
    assert "wrapped at 12 characters" in eller("solve wrapped.log", 2).err


def test_gaps_stay_open(eller):
    name = "own-gaps-drawn-shut.txt"
    assert eller(f"render {name} --style blocks").out == Path(name).read_text()
    solved = eller(f"render {name} --style blocks --solution").out.splitlines()
    assert solved[3].startswith("+S") and solved[-1] == "#####+###"
    assert eller(f"render {name} --style blocks --crop 2,2,2x1").out.endswith("# ###\n")
    assert "border is closed" in eller(f"render {name} -o maze.eller").err


def test_several_mazes_are_listed(eller):
    said = eller("solve two-mazes.log", 2).err
    assert all(part in said for part in ("2 mazes", "1 at line 2", "2 at line 7", "--nth N"))
    assert eller("verify two-mazes.log --nth 1").out == "perfect: 2x1\n"
    assert "it holds 2" in eller("verify two-mazes.log --nth 3", 2).err
    assert "it holds 1" in eller("verify picture.png --nth 2", 2).err


@pytest.mark.slow
@pytest.mark.parametrize("name", ["picture.png", "grid.npy", "grid.csv", "underscore.txt"])
def test_a_pipe_is_read_like_a_file(eller, name):
    assert eller.process("verify -", input=Path(name).read_bytes()).out == "perfect: 4x3\n"
