import random

import pytest

from eller import Maze
from eller.grid import STEPS, Grid, Window
from rig import oracle


@pytest.mark.parametrize("size", [(1, 1), (1, 7), (8, 1), (13, 9)])
def test_a_grid_is_the_oracles_maze(size):
    grid, tiles = Grid(Maze(*size, 7)), oracle.maze_grid(*size, 7)
    assert [list(line) for line in grid.tiles()] == tiles
    cells = [(x, y) for x in range(size[0]) for y in range(size[1])]
    for x, y in cells:
        ways = [not tiles[2 * y + 1 + dy][2 * x + 1 + dx] for dx, dy in STEPS]
        assert [grid.can_move(x, y, *step) for step in STEPS] == ways
        assert list(grid.path((x, y), cells[-1])) == oracle.path(tiles, (x, y), cells[-1])
        back = oracle.path(tiles, cells[-1], (x, y))
        assert list(grid.path(cells[-1], (x, y), most_steps=2))[:3] == back[:3]


def test_a_grid_refuses_what_it_does_not_hold():
    grid = Grid(Maze(5, 5, 1))
    assert not any(
        grid.can_move(x, y, *step) for x, y in ((-1, 0), (5, 2), (0, 9)) for step in STEPS
    )
    for misuse in (
        lambda: grid.path((0, 0), (5, 0)),
        lambda: grid.can_move(0, 0, 1, 1),
        lambda: Grid(Maze(5)),
        lambda: Window(Maze(5, 5), 3),
    ):
        with pytest.raises(ValueError):
            misuse()


def test_a_copied_row_stays():
    kept = [row.copy() for row in Maze(9, 4, 1)]
    assert [(row.y, row.last, bytes(row.bits)) for row in kept] == [
        (y, y == 3, bits) for y, bits in enumerate(oracle.rows(9, 4, 1))
    ]


@pytest.mark.parametrize(("rows", "climb"), [(3, 0), (6, 1), (9, 2)])
def test_every_cell_of_a_window_has_a_way_down_within_it(rows, climb):
    draw = random.Random(rows)
    for seed in range(6):
        window = Window(Maze(11, None, seed, draw.random(), draw.random()), rows, climb)
        perfect = oracle.maze_grid(
            11,
            60,
            seed,
            **dict(zip(("join", "drop"), window.maze.recipe.numbers()[1:], strict=True)),
        )
        for top in range(30):
            tiles = [list(line) for line in window.tiles()]
            for mine, theirs in zip(tiles, perfect[2 * top :], strict=False):
                assert all(a <= b for a, b in zip(mine, theirs, strict=True))  # no wall is added
            exits = {(x, rows - 1) for x in range(11) if not tiles[-1][2 * x + 1]}
            tiles[0] = tiles[-1] = [1] * 23
            reached = set().union(*(oracle.search(tiles, cell) for cell in exits))
            assert len(reached) == 11 * rows
            x, y = draw.randrange(11), top + draw.randrange(rows - 1)
            way = window.way_down(x, y)
            assert way[0] == (x, y) and way[-1][1] == y + 1 and min(y for _, y in way) >= y - climb
            assert len(list(window.path(way[0], way[-1]))) <= len(way)
            far = window.way_to_row(x, y, window.bottom - 1)
            nearest = next(
                cell for cell in oracle.search(tiles, (x, y - top)) if cell[1] == rows - 1
            )
            assert far[0] == (x, y) and far[-1][1] == window.bottom - 1
            assert len(far) == len(oracle.path(tiles, (x, y - top), nearest))
            window.slide()
