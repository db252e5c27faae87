"""Rows of tiles in JSON, and the choice of the value that is a wall."""

import io
import json
import random

import numpy as np
import pytest

from eller_host import EllerError, open_maze, to_array
from eller_host.importers import jsonfile, sheet
from rig import oracle
from rig.drawings import random_tiles, ruled, solid

SEEDS = range(12)
TILES = oracle.maze_grid(7, 5, 3)


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        (tmp_path / "maze").write_bytes(data.encode() if isinstance(data, str) else data)
        return open_maze(tmp_path / "maze", **options)

    return read


def spelled(tiles, floor, wall):
    return [[wall if tile else floor for tile in line] for line in tiles]


def scattered(dice):
    """A tile map with no border, in which nothing shows which value is the walls'."""
    tiles = [[int(dice.random() < 0.4) for _ in range(6)] for _ in range(5)]
    tiles[0][:3], tiles[2] = (0, 1, 0), [0] * 6
    return tiles


ROWS = {
    "numbers": lambda tiles: tiles,
    "zero for walls": lambda tiles: spelled(tiles, 1, 0),
    "booleans": lambda tiles: spelled(tiles, False, True),
    "characters": lambda tiles: spelled(tiles, " ", "#"),
    "quoted digits": lambda tiles: spelled(tiles, "0", "1"),
    "strings": lambda tiles: solid(tiles).splitlines(),
    "strings of blocks": lambda tiles: solid(tiles, "██", "  ").splitlines(),
    "ruled strings": lambda tiles: ruled(tiles).splitlines(),
}


@pytest.mark.parametrize("form", ROWS)
def test_rows_read_back_wherever_they_are(read, form):
    for seed in SEEDS:
        dice, tiles = random.Random(seed), random_tiles(seed, 2, 8)
        rows, others = ROWS[form](tiles), {"name": "a maze", "path": [[1, 1], [1, 2], [1, 3]]}
        document = dice.choice((rows, {"maze": rows}, [{**others, "level": {"data": rows}}]))
        text = json.dumps(document, indent=dice.choice((None, 2)), ensure_ascii=seed % 2)
        with read(text.encode(dice.choice(("utf-8", "utf-8-sig", "utf-16")))) as maze:
            assert to_array(maze).tolist() == tiles, text


def saved(rows):
    np.save(file := io.BytesIO(), np.array(rows))
    return file.getvalue()


def joined(separator):
    return lambda rows: "".join(separator.join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("write", "floor", "wall"),
    [
        (json.dumps, 1, 0),
        (json.dumps, 0, 9),
        (json.dumps, 0, -1),
        (json.dumps, "path", "rock"),
        (json.dumps, "#", "o"),
        (str, "o", "X"),
        (lambda rows: str(["".join(row) for row in rows]), ".", "#"),
        (saved, 1, 0),
        (joined(","), 1, 0),
        (joined(";"), "o", "X"),
        (joined(""), ".", "T"),
    ],
)
def test_the_value_of_the_walls_can_be_named(read, write, floor, wall):
    for seed in SEEDS:
        tiles = scattered(random.Random(seed))
        with read(write(spelled(tiles, floor, wall)), walls=wall) as maze:
            assert to_array(maze).tolist() == tiles


@pytest.mark.parametrize("data", [json.dumps(TILES), saved(TILES), solid(TILES)])
@pytest.mark.parametrize("walls", ["7", "X"])
def test_walls_that_are_not_there_are_refused(read, data, walls):
    with pytest.raises(EllerError, match=f"'{walls}'"):
        read(data, walls=walls)


def test_a_title_is_not_taken_for_a_row_of_tiles(read):
    with pytest.raises(EllerError, match="line 1: it is not a row of tiles"):
        read("My map\nXXXXX\nXS EX\nXXXXX\n", walls="X")


def test_walls_are_refused_for_a_format_that_has_no_choice(eller):
    eller("generate 4x4 -o maze.eller")
    assert "leave --walls 1 out" in eller("verify maze.eller --walls 1", 2).err


def test_each_of_several_mazes_can_be_picked(read):
    mazes = {"easy": oracle.maze_grid(2, 2, 1), "hard": TILES}
    with pytest.raises(EllerError, match="holds 2 mazes, under 'easy', 'hard'"):
        read(json.dumps(mazes))
    with read(json.dumps(mazes), nth=2) as maze:
        assert to_array(maze).tolist() == TILES
    with pytest.raises(EllerError, match="no maze number 3: it holds 2"):
        read(json.dumps(mazes), nth=3)


def test_a_usual_key_is_preferred_to_any_other(read):
    with read(json.dumps({"visited": spelled(TILES, 0, 0), "grid": TILES})) as maze:
        assert to_array(maze).tolist() == TILES


def nested(levels):
    return '{"a":' * levels + json.dumps(TILES) + "}" * levels


REFUSED = {
    "nested too deeply": "[" * 100_000 + "]" * 100_000,
    "no maze in its top 10 levels": nested(11),
    "too many digits": f"[[{'1' * 9999}]]",
    "line 1: the JSON is cut short": json.dumps(TILES).rsplit("], ", 2)[0] + "],",
    "line 3: it is not valid JSON": '{\n"maze":\nnone}',
    "row 2: it has 2 values": "[[1, 1, 1], [1, 0], [1, 1, 1]]",
    "row 2: 0.5 is not": "[[1, 1, 1], [1, 0.5, 1], [1, 1, 1]]",
    "row 2: .0. is not": "[[1, 1, 1], [1, [0], 1], [1, 1, 1]]",
    "has a character that cannot": json.dumps(["#\ud800#", "# #", "###"]),
    "none is clearly the walls'": "[[9, 5, 3], [10, 11, 10], [12, 4, 7]]",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_faulty_json_is_refused_with_its_cause(read, cause):
    with pytest.raises(EllerError, match=cause):
        read(REFUSED[cause])


def test_a_maze_may_be_ten_levels_down(read):
    with read(nested(10)) as maze:
        assert to_array(maze).tolist() == TILES


def test_too_much_json_is_refused_before_it_is_parsed(read, monkeypatch):
    monkeypatch.setattr(jsonfile, "MOST_BYTES", 100)
    with pytest.raises(EllerError, match=r"too large for JSON: .* 100 bytes"):
        read(json.dumps(TILES) + "not JSON")


def test_too_large_a_table_is_refused_before_the_rest_is_read(read, monkeypatch):
    monkeypatch.setattr(sheet, "MOST_TILES", 100)
    with pytest.raises(EllerError, match="too large: 15 by 7 tiles or more"):
        read(joined(",")([*TILES, [1, 0]]))


@pytest.mark.parametrize(
    "rows",
    [[" #  # ", "  ##  ", "     #"], ["    #", "     ", "#   #"], ["#.#.#", ".....", "#...#"]],
)
def test_blank_columns_in_strings_with_no_border_are_floor(read, rows):
    with read(json.dumps(rows)) as maze:
        assert to_array(maze).tolist() == [[int(tile == "#") for tile in row] for row in rows]
