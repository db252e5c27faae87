"""Mazes that are given cell by cell: micromouse files, tables and JSON objects."""

import csv
import io
import json
import random
from string import ascii_uppercase

import pytest

from eller_host import EllerError, open_maze, solve, to_array
from eller_host.importers import cells
from rig import oracle
from rig.drawings import random_tiles

SEEDS = range(20)
SIDE_NAMES = [
    "N E S W",
    "north east south west",
    "top right bottom left",
    "hasTopWall hasRightWall hasBottomWall hasLeftWall",
    "wall_up wall_right wall_down wall_left",
]
TILES = oracle.maze_grid(4, 4, 1)


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        (tmp_path / "maze").write_bytes(data.encode() if isinstance(data, str) else data)
        return open_maze(tmp_path / "maze", **options)

    return read


def listed(tiles):
    """Each cell's x and y, and whether it has a wall north, east, south and west."""
    return [
        (x // 2, y // 2, [tiles[y - 1][x], tiles[y][x + 1], tiles[y + 1][x], tiles[y][x - 1]])
        for y in range(1, len(tiles), 2)
        for x in range(1, len(tiles[0]), 2)
    ]


def as_a_mouse_lists(tiles):
    """By columns, from the bottom left."""
    return sorted((x, len(tiles) // 2 - 1 - y, sides) for x, y, sides in listed(tiles))


def num(tiles):
    return "".join("{} {} {} {} {} {}\n".format(x, y, *s) for x, y, s in as_a_mouse_lists(tiles))


def maz(tiles):
    return bytes(n + 2 * e + 4 * s + 8 * w for _, _, (n, e, s, w) in as_a_mouse_lists(tiles))


def records(tiles, dice):
    """The cells in any order, each with its place and its sides as some program names them."""
    names = dice.choice(SIDE_NAMES).split()
    values = dice.choice([(0, 1), (False, True)] + [(1, 0), ("open", "shut")] * (len(names[0]) < 6))
    first, upwards = dice.randint(0, 1), dice.random() < 0.5
    place = dice.choice(
        (
            lambda x, y: {"x": x, "y": y},
            lambda x, y: {"Row": y, "Col": x},
            lambda x, y: {"cell": f"({y}, {x})"},
            lambda x, y: {"position": [x, y]},
        )
    )
    found = [
        place(x + first, len(tiles) - y if upwards else y + first)
        | {name: values[side] for name, side in zip(names, sides, strict=True)}
        for x, y, sides in listed(tiles)
    ]
    return dice.sample(found, len(found))


def table(tiles, dice):
    rows, file = records(tiles, dice), io.StringIO()
    keys = dice.sample(list(rows[0]), len(rows[0]))
    writer = csv.DictWriter(file, keys, delimiter=dice.choice(",;\t"))
    writer.writeheader()
    writer.writerows(rows)
    return dice.choice(("", "My maze\n")) + file.getvalue()


def rows_of_objects(tiles, dice):
    names, width = dice.choice(SIDE_NAMES).split(), len(tiles[0]) // 2
    cell = dice.choice(
        (
            lambda sides: dict(zip(names, sides, strict=True)),
            lambda sides: {"visited": True, "walls": dict(zip(names, sides, strict=True))},
            lambda sides: {"walls": sides},
        )
    )
    found = [cell(list(map(bool, sides))) for _, _, sides in listed(tiles)]
    rows = [found[at : at + width] for at in range(0, len(found), width)]
    return json.dumps(dice.choice((rows, list(zip(*rows, strict=True)))), indent=1)


WRITERS = {
    "num": lambda tiles, dice: num(tiles),
    "table": table,
    "objects": lambda tiles, dice: json.dumps({"cells": records(tiles, dice)}),
    "rows of objects": rows_of_objects,
}


@pytest.mark.parametrize("kind", WRITERS)
def test_a_list_of_walls_reads_back(read, kind):
    for seed in SEEDS:
        dice, tiles = random.Random(seed), random_tiles(seed, 3, 8)
        tiles[0][1] = tiles[-1][-2] = seed % 2
        with read(text := WRITERS[kind](tiles, dice)) as maze:
            assert to_array(maze).tolist() == tiles, text


@pytest.mark.parametrize(("write", "side"), [(num, 5), (num, 16), (maz, 16), (maz, 32)])
def test_a_mouse_runs_from_the_bottom_left_to_the_nearest_centre_cell(read, write, side):
    middle = {(side - 1) // 2, side // 2}
    for seed in range(3):
        tiles = oracle.maze_grid(side, side, seed)
        paths = [oracle.path(tiles, (0, side - 1), (x, y)) for x in middle for y in middle]
        with read(write(tiles)) as maze:
            path = list(solve(maze).cells())
            assert path in paths and len(path) == min(map(len, paths))


def test_one_changed_inner_wall_is_always_refused(read):
    lines = num(TILES).splitlines()
    for at, (x, y, sides) in enumerate(as_a_mouse_lists(TILES)):
        if x:
            changed = "{} {} {} {} {} {}".format(x, y, *sides[:3], 1 - sides[3])
            with pytest.raises(EllerError, match=f"line {at + 1}: .* differ about a wall"):
                read("\n".join([*lines[:at], changed, *lines[at + 1 :]]))


def test_the_walls_of_a_maze_with_no_border_can_be_named(read):
    text = "x,y,N,E,S,W\n0,0,0,0,1,0\n1,0,0,0,0,0\n0,1,1,0,0,0\n1,1,0,0,0,0\n"
    with read(text, walls=1) as maze:
        assert list(solve(maze, start=(0, 0), finish=(0, 1), imperfect=True).cells())[1] == (1, 0)


CELL = {"x": 0, "y": 0, "N": 1, "E": 1, "S": 1, "W": 1}
REFUSED = {
    "its 15 do not fill a rectangle": num(TILES).rsplit("\n", 2)[0],
    "line 17: an earlier cell has the same place": num(TILES) + "0 0 1 1 1 1\n",
    "line 17: it is not a cell's x, y": num(TILES) + "4 0 1 1\n",
    "make no square": maz(oracle.maze_grid(16, 16, 1)) + b"\x0f",
    "line 2: it gives no x and y": "N,E,S,W\n1,0,1,1\n1,1,1,0\n",
    "line 3: it does not give a cell's four sides": "x,y,N,E,S,W\n0,0,1,0,1,1\n1,0,1,1\n",
    "line 2: it does not give a cell's four sides": "x,y,N,E,S\n0,0,1,0,1\n1,0,1,1,1\n",
    "line 2: .* '1', '0' and ''": "x,y,N,E,S,W\n0,0,1,0,1,\n1,0,1,1,1,\n",
    "line 3: .* '1', '0' and '7'": "x,y,N,E,S,W\n0,0,1,0,1,1\n1,0,1,1,7,0\n",
    "cell 2: it does not give a cell's four sides": json.dumps([CELL, {"x": 1, "y": 0}]),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_faulty_list_is_refused_with_its_cause(read, cause):
    with pytest.raises(EllerError, match=cause):
        read(REFUSED[cause])


def test_too_many_cells_are_refused_before_the_rest_is_read(read, monkeypatch):
    monkeypatch.setattr(cells, "MOST_CELLS", 10)
    with pytest.raises(EllerError, match="from 1 to 10 cells"):
        read(num(TILES) + "9 never reached\n")


def test_a_legend_of_directions_does_not_make_a_drawing_a_table(read):
    with read("N E S W\n+--+--+--+\n| S   |E |\n+--+--+--+\n") as maze:
        assert (maze.width, maze.height) == (3, 1)


def test_a_letter_over_each_column_of_tiles_is_no_header_of_sides(read):
    tiles = oracle.maze_grid(12, 3, 1)
    with read(
        "".join(",".join(map(str, row)) + "\n" for row in [ascii_uppercase[:25], *tiles])
    ) as maze:
        assert to_array(maze).tolist() == tiles
