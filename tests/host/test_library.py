"""What the functions of eller_host take in place of a source, and what their docstrings say."""

import inspect
import re

import numpy as np
import pytest

import eller_host
from eller import Maze
from eller_host import EllerError, NotPerfect, Reporter, Solution, Source, open_maze
from eller_host.drawing.options import Drawing
from rig import oracle
from rig.mazes import packed

TILES = oracle.maze_grid(13, 9, 7, join=179, drop=77)
ROWS = b"".join(oracle.rows(13, 9, 7, join=179, drop=77))
MAKERS = {
    "Maze": lambda: Maze(13, 9, 7, 0.7, 0.3),
    "int8": lambda: np.array(TILES, np.int8),
    "booleans by columns": lambda: np.asfortranarray(np.array(TILES, bool)),
    "floats with 0 for walls": lambda: 1.0 - np.array(TILES),
}


@pytest.mark.parametrize("kind", MAKERS)
def test_every_function_takes_a_maze_or_a_grid(kind, tmp_path):
    maze = MAKERS[kind]()
    eller_host.verify(maze)
    assert list(eller_host.solve(maze=maze).cells()) == oracle.path(TILES, (0, 0), (12, 8))
    assert eller_host.to_array(maze).tolist() == TILES
    assert eller_host.info(maze)["rows"] == 9
    eller_host.render(maze, tmp_path / "maze.npy")
    assert np.load(tmp_path / "maze.npy").tolist() == TILES
    eller_host.save(maze, tmp_path / "maze.eller")
    with open_maze(tmp_path / "maze.eller") as saved:
        assert packed(saved) == ROWS and saved.recipe == getattr(maze, "recipe", None)


def test_a_maze_is_taken_whole_and_left_at_its_row():
    maze = Maze(13, None, 7, 0.7, 0.3)
    for _ in range(8):
        next(maze)
    with pytest.raises(EllerError, match="endless"):
        eller_host.verify(maze)
    maze.finish()
    assert eller_host.to_array(maze).tolist() == TILES and maze.y == 8


def test_a_grid_is_judged_and_how_it_was_read_is_noted():
    grid, notes = np.array(TILES), []
    grid[1, TILES[1].index(1, 1)] = 0
    reporter = Reporter()
    reporter.note = notes.append
    with pytest.raises(NotPerfect, match="a loop"):
        eller_host.verify(grid, reporter=reporter)
    assert "with 1 for walls; 13x9 cells" in notes[0]


@pytest.mark.parametrize(
    ("maze", "cause"),
    [
        (TILES, "a source, an eller.Maze or a NumPy array, not list"),
        (None, "not NoneType"),
        (np.zeros((3, 3, 3)), r"shape \(3, 3, 3\)"),
        (np.zeros((0, 5)), "shape"),
        (np.array([["#", " "]]), "0 and 1"),
        (np.array(TILES) / 2, "holds 0.5"),
        (np.array(TILES) * 257, "holds 257"),
        (np.ones((5, 5)), "both walls and passages"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_maze_is_refused(maze, cause):
    with pytest.raises(EllerError, match=cause):
        eller_host.solve(maze)


def public_functions():
    exported = (getattr(eller_host, name) for name in eller_host.__all__)
    yield from filter(inspect.isfunction, exported)
    for kind in (Source, Solution, Reporter):
        members = inspect.getmembers(kind, inspect.isfunction)
        yield from (function for name, function in members if not name.startswith("_"))
    yield from (Source, Solution, Drawing, EllerError)


@pytest.mark.parametrize("function", [*public_functions()], ids=lambda one: one.__qualname__)
def test_a_public_docstring_names_every_argument(function):
    arguments = set(inspect.signature(function).parameters) - {"self"}
    assert function.__doc__ and arguments <= set(re.findall(r"`(\w+)`", function.__doc__))
