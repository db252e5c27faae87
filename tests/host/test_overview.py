"""Distances from the start, and the overviews that show them."""

import cProfile
import pstats
import random

import numpy as np
import pytest
from PIL import Image

from eller_host import EllerError, generate, jit, render, solve
from eller_host.analysis import distances
from eller_host.analysis.distances import LEVELS, Distances, read_grid
from eller_host.drawing.overview import distance_colors
from rig import oracle
from rig.mazes import Packed, packed

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
ORANGE = (0xF0, 0x8C, 0x00)


def steps_from(tiles, start):
    """-1 for a cell that cannot be reached."""
    steps = np.full((len(tiles) // 2, len(tiles[0]) // 2), -1)
    for (x, y), before in oracle.search(tiles, start).items():
        steps[y, x] = steps[before[::-1]] + 1 if before else 0
    return steps


def levels_of(steps, longest):
    return np.where(steps < 0, 0, 1 + steps * (LEVELS - 2) // max(1, longest))


@pytest.mark.parametrize("share_open", [0, 0.45, 0.6, 1])
@pytest.mark.parametrize("size", [(1, 1), (1, 9), (8, 1), (44, 61)])
def test_any_walls_at_all_are_flooded_as_the_oracle_does(size, share_open):
    """Loops, sealed cells, and even doors in the border, which lead nowhere."""
    (width, height), draw = size, random.Random(1)
    bits = [draw.random() < share_open for _ in range(8 * height * ((width + 3) // 4))]
    maze = Packed(width, np.packbits(bits).tobytes())
    tiles = np.array(oracle.grid(width, maze.rows))
    tiles[:, 0] = tiles[-1] = 1
    start = (width // 2, height // 2)
    steps = steps_from(tiles, start)

    found = Distances(maze, read_grid(maze), [start])
    assert found.longest == steps.max()
    assert (found.levels() == levels_of(steps, steps.max())).all()
    for _ in range(20):
        finish = (draw.randrange(width), draw.randrange(height))
        if steps[finish[::-1]] < 0:
            with pytest.raises(EllerError, match="no path"):
                found.moves_to(finish, 10**6)
            continue
        (x, y), moves = start, found.moves_to(finish, 10**6)
        for dx, dy in map(STEPS.__getitem__, moves):
            assert not tiles[2 * y + 1 + dy, 2 * x + 1 + dx]
            x, y = x + dx, y + dy
        assert ((x, y), len(moves)) == (finish, steps[finish[::-1]])


def test_a_compiled_flood_keeps_the_nearest_cell_of_each_block(monkeypatch):
    monkeypatch.setattr(distances, "_MOST_BLOCKS", 12_000)
    maze = generate(640, 480, 2)
    steps = steps_from(oracle.grid(640, packed(maze)), (5, 400))
    found = Distances(maze, read_grid(maze), [(5, 400)])
    assert found.block == (8, 4)
    assert (
        found.levels() == levels_of(steps.reshape(120, 4, 80, 8).min((1, 3)), steps.max())
    ).all()
    assert len(found.moves_to((639, 0), 10**6)) == steps[0, 639]
    with pytest.raises(EllerError, match="over 100 steps"):
        found.moves_to((639, 0), 100)


def test_the_overview_is_coloured_by_distance(eller):
    eller("generate 50x25 --seed 1 --start 20,10 --distances -o course.png")
    tiles = oracle.maze_grid(50, 25, 1)
    steps, path = steps_from(tiles, (20, 10)), oracle.path(tiles, (20, 10), (49, 24))
    expected = distance_colors()[levels_of(steps, steps.max())]
    with Image.open("course.png") as picture:
        pixels = np.array(picture)
    differs = (pixels[22:512:20, 22:1012:20] != expected).any(2)
    assert {(x, y) for y, x in np.argwhere(differs)} == set(path)
    assert (pixels == ORANGE).all(2).sum() > 20 * len(path)


@pytest.mark.parametrize("size", [(20_000, 50), (50, 20_000)])
def test_a_thin_overview_is_a_line_through_the_middle_of_the_path(tmp_path, size):
    maze = generate(*size, 1, winding=True)
    render(maze, tmp_path / "course.png", overview=True)
    cells = np.array(list(solve(maze).cells()))
    with Image.open(tmp_path / "course.png") as picture:
        line = (np.array(picture)[12:-12, 12:-12] == ORANGE).all(2)
    if size[0] < size[1]:
        line, cells = line.T, cells[:, ::-1]
    assert line.shape == (160, 1000)
    assert line[:, 20:-20].any(0).mean() > 0.95 and line.mean() < 0.1
    for middle in range(48, 960, 80):  # of a stretch of 8 pixels, or 160 cells
        rows = cells[abs(cells[:, 0] - 20 * middle) < 80, 1]
        assert abs(np.flatnonzero(line[:, middle]) - (rows.mean() + 0.5) * 160 / 50).min() < 6


@pytest.mark.parametrize("size", [(1, 40_000), (40_000, 1), (40, 2000)])
def test_an_overview_makes_no_call_for_each_cell_of_a_long_path(tmp_path, monkeypatch, size):
    monkeypatch.setattr(jit, "_WORTH_COMPILING", 0)
    maze = generate(*size, 1, join=1, drop=0)
    render(maze, tmp_path / "first.png", overview=True)  # This compiles the loops.
    with cProfile.Profile() as profile:
        render(maze, tmp_path / "course.png", overview=True)
    assert pstats.Stats(profile).total_calls < solve(maze).length / 2


@pytest.mark.parametrize("size", [(70, 40), (3, 2000)])
def test_an_overview_is_the_same_when_its_path_comes_in_parts(tmp_path, monkeypatch, size):
    maze, ends = generate(*size, 1, winding=True), {"start": (2, 30), "finish": (0, 0)}
    render(maze, tmp_path / "whole.png", overview=True, **ends)
    monkeypatch.setattr("eller_host.analysis.solution._CELLS_AT_ONCE", 3)
    render(maze, tmp_path / "parts.png", overview=True, **ends)
    assert (tmp_path / "whole.png").read_bytes() == (tmp_path / "parts.png").read_bytes()
