"""firmware/examples/one_page.py, the file that people copy."""

import ast
import runpy
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eller import Maze
from rig.mazes import ROOT

FILE = ROOT / "firmware/examples/one_page.py"
rows = runpy.run_path(str(FILE))["rows"]
chances = st.none() | st.sampled_from([0, 1]) | st.floats(0, 1)


def the_kernels(maze, count):
    def sides(wall):
        return bytearray(not wall(x) for x in range(maze.width))

    return [(sides(row.wall_east), sides(row.wall_south)) for row in islice(maze, count)]


@given(
    st.integers(1, 90),
    st.sampled_from([None, 10**11]) | st.integers(1, 25),
    st.integers(0, 2**32 - 1),
    chances,
    chances,
)
def test_it_makes_the_kernels_mazes(width, height, seed, join, drop):
    recipe = (width, height, seed, join, drop)
    assert list(islice(rows(*recipe), 26)) == the_kernels(Maze(*recipe), 26)


def test_a_wide_maze_is_the_kernels_too():
    assert list(rows(9000, 3, 1)) == the_kernels(Maze(9000, 3, 1), 3)


def test_an_endless_maze_is_closed_by_send():
    endless, maze = rows(30, seed=2), Maze(30, seed=2)
    made = [*islice(endless, 5), endless.send(True), *endless]
    maze.height = 6
    assert made == the_kernels(maze, 9)


def test_with_no_seed_each_maze_is_new_and_with_no_cells_there_is_none():
    assert list(rows(20, 20)) != list(rows(20, 20))
    for size in ((0, 5), (5, 0)):
        with pytest.raises(ValueError, match="1 or more"):
            next(rows(*size))


def test_it_prints_a_maze_when_it_is_run(capsys, eller):
    runpy.run_path(str(FILE), run_name="__main__")
    assert capsys.readouterr().out == eller("generate 12x5 --seed 7").out


def test_it_is_one_page_that_needs_only_random_and_the_manual_quotes_it():
    source = FILE.read_text("utf-8")
    imports = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import | ast.ImportFrom)]
    assert len(source.splitlines()) <= 120 and [n.module for n in imports] == ["random"]
    assert (ROOT / "docs/algorithm.md").read_text("utf-8").split("```")[1][
        len("python") :
    ] in source
