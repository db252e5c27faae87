"""What is not certain is asked about, and the options in the question settle it."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from eller_host import EllerError, open_maze, solve, to_array
from eller_host.viewer.shown import own_features
from rig import oracle, samples, texts
from rig.drawings import pixels, ruled, solid
from rig.styles import STYLES

TILES = oracle.maze_grid(7, 5, 3)


def table(rows, separator=" "):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def marked(*marks):
    lines = [list(line) for line in solid(TILES).splitlines()]
    for x, y, mark in marks:
        lines[y][x] = mark
    return table(lines, "")


def in_digits(*marks):
    return marked(*marks).replace("#", "1").replace(" ", "0")


def cells(**flags):
    def cell(x, y):
        sides = [TILES[y - 1][x], TILES[y][x + 1], TILES[y + 1][x], TILES[y][x - 1]]
        return {"walls": sides, **{flag: (x // 2, y // 2) == at for flag, at in flags.items()}}

    return json.dumps([[cell(x, y) for x in range(1, 15, 2)] for y in range(1, 11, 2)])


def test_random_texts_are_read_right_or_asked_about(tmp_path):
    """The benchmark does the same with thousands."""
    found = [samples.outcome(texts.text(seed), tmp_path / "maze") for seed in range(400)]
    assert samples.MISREAD not in found and found.count(samples.READ) > 0.8 * len(found)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"maze": TILES, "start": [3, 1], "end": [13, 9]}),
        json.dumps({"maze": TILES, "start": [1, 3], "end": [9, 13]}),
        json.dumps({"goal": [6, 4], "level": {"grid": TILES}, "startPos": [1, 0]}),
        json.dumps({"maze": TILES, "entry": {"row": 0, "col": 1}, "exit": {"row": 4, "col": 6}}),
        cells(isStart=(1, 0), isEnd=(6, 4)),
        "11 15 2 4 10 14\n" + table(TILES),
        table(TILES) + "3 1\n13 9\n",
        ruled(TILES) + "From (1, 0)\nstart: 1,0\ngoal: 6,4\n",
        marked((3, 1, "*"), (13, 9, "*")),
        in_digits((3, 1, "S"), (13, 9, "E")),
        in_digits((3, 0, "A"), (13, 10, "B")),
        "11\n" + in_digits((3, 1, "2"), (13, 9, "3")),
        "9\n" + table(in_digits((3, 1, "2"), (13, 9, "3")).splitlines()),
        "Entrance: row 0, col 1\nExit: row 4, col 6\n" + table(TILES),
        table(in_digits((3, 1, "A"), (13, 9, "B")).splitlines(), ","),
        table(marked((3, 1, "S"), (13, 9, "E")).replace(" ", ".").splitlines(), "   "),
        marked((3, 1, "@"), (13, 9, "$"), (5, 5, "v"), (7, 5, "v")),
    ],
)
def test_ends_with_one_meaning_are_used(eller, text):
    Path("maze").write_text(text)
    assert eller("solve maze").out.startswith("start 1,0, finish 6,4")


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"maze": TILES, "start": [1, 3], "end": [9, 7]}),
        json.dumps({"maze": TILES, "start": [1, 3]}),
        json.dumps({"maze": TILES, "start_x": 1, "start_y": 1, "end_x": 3, "end_y": 5}),
        json.dumps({"maze": TILES, "player": {"x": 1, "y": 3}, "treasure": [5, 1]}),
        "15 11\n1 3\n9 7\n" + table(TILES),
        "15 11\n3 3\n" + table(TILES),
        json.dumps({"maze": TILES, "sx": 3, "sy": 1, "ex": 13, "ey": 9}),
        table(TILES) + "sx, sy = 3, 1\nex, ey = 13, 9\n",
        "11\n15\n1\n3\n9\n13\n" + marked(),
        marked((13, 9, "S")),
        "From (3,1) to (13,9)\n" + marked(),
        "inicio: 3,1\nfin: 13,9\n" + marked(),
        "Start: top right\nEnd: bottom left\n" + table(TILES),
        ruled(TILES) + "(0,0) -> (99,4)\n",
        marked((3, 3, "@")),
        marked((3, 3, "@"), (5, 5, "$"), (9, 1, "?")),
        marked((3, 3, "@"), (5, 5, "$"), (1, 0, " "), (13, 10, " ")),
    ],
)
def test_ends_with_several_meanings_are_asked_for_only_when_they_are_needed(eller, text):
    Path("maze").write_text(text)
    for command in ("verify", "info", "render"):
        assert "its ends are unclear" in eller(f"{command} maze").err
    eller("render maze --solution", 2)
    options = eller("solve maze", 2).err.split(", add ")[1]
    start, finish = options.split()[1::2]
    assert start != finish
    assert eller(f"solve maze {options}").out.startswith(f"start {start}, finish {finish}")


def test_converting_says_that_it_drops_the_ends(eller):
    Path("plain").write_text(marked())
    Path("marked").write_text(marked((3, 3, "S"), (5, 5, "E")))
    assert "keeps no ends" not in eller("render plain -o plain.eller").err
    assert "keeps no ends" in eller("render marked -o marked.eller").err


@pytest.mark.parametrize(
    ("text", "walls"),
    [
        ("0,0,0,1,0\n1,1,0,1,0\n0,0,0,0,0\n", "1"),
        (table(np.pad(TILES, 1)), "1"),
        (table(np.pad(np.eye(3, dtype=int), 1)), "1"),
        (table(np.pad([[0, 0, 1, 0, 0], [3, 0, 1, 0, 4], [0, 0, 1, 0, 0]], 1)), "1"),
        ("#####\n\n#####\n", "#"),
        ("00100\n0S100\n001E0\n00000\n", "1"),
        (table(["..#..", ".S#..", "..#E.", "....."], ","), "#"),
        ("S001\n0010\n0001\nE000\n", "1"),
    ],
)
def test_the_walls_are_asked_for_if_no_border_shows_them(eller, text, walls):
    Path("maze").write_text(text)
    assert shlex.split(eller("info maze", 2).err.split(", add ")[1]) == ["--walls", walls]
    with open_maze("maze", walls=walls) as maze:
        assert to_array(maze).sum() == text.count(walls)


@pytest.mark.parametrize(
    ("rows", "separator"),
    [
        (["# ## ", "S #  ", "#    ", "#  # ", "  #F "], ""),
        (["     #    ", "  S  # #  ", "       #E "], ""),
        (["S##.", "a.#.", "A...", "b.#E"], ","),
        (["##23S3", "11#21#", "3##312", "E2312#"], ","),
    ],
)
def test_a_map_with_no_border_keeps_its_outer_columns(tmp_path, rows, separator):
    (tmp_path / "maze").write_text(table(rows, separator))
    with open_maze(tmp_path / "maze", walls="#") as maze:
        assert to_array(maze).tolist() == [[int(tile == "#") for tile in row] for row in rows]


def test_inner_walls_that_are_unlike_the_border_are_not_taken_for_floor(eller):
    tiles = np.pad(np.array(TILES)[1:-1, 1:-1], 1, constant_values=4)
    tiles[-2, -1] = 3
    for text in (table(tiles), table(np.array([*" X E#"])[tiles], "")):
        Path("maze").write_text(text)
        assert "its inner walls are unclear" in eller("solve maze", 2).err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table(TILES) + "\n" + table(TILES), "line 13: another maze seems to begin"),
        ("2***@8*\n****@3*\n@@@@@@@\n**@*6**\n**@**5*\n@@@@@@@\n", "looks like part of the maze"),
    ],
)
def test_rows_beyond_a_line_of_walls_are_neither_joined_nor_dropped(eller, text, cause):
    Path("maze").write_text(text)
    assert cause in eller("info maze", 2).err


def test_an_empty_room_is_no_corridor_with_wide_cells(eller):
    Path("maze").write_text("#######\n#S    #\n#     #\n#    E#\n#######\n")
    assert "length 7 tiles" in eller("solve maze --imperfect").out


def test_distances_in_a_table_are_not_taken_for_letters_or_hashes(eller):
    tiles = np.array(oracle.maze_grid(9, 8, 1))
    tiles[1::2, 1::2] = np.arange(20, 92).reshape(8, 9)  # which has the codes of "#", "E" and "S"
    Path("maze").write_text(table(tiles, ","))
    assert "1 for walls; 9x8 cells; its ends are unclear" in eller("verify maze").err


def test_a_top_border_is_no_underline_if_the_next_line_has_many_gaps(eller):
    Path("maze").write_text("#######\n#S# #E#\n#   # #\n### # #\n#     #\n#######\n")
    assert "length 11 tiles" in eller("solve maze --imperfect").out


def test_the_viewer_suggests_the_likeliest_ends(tmp_path):
    (tmp_path / "maze").write_text(marked((3, 3, "S")))
    with open_maze(tmp_path / "maze") as maze:
        assert own_features(maze)["suggested"]["start"] == (1, 1)


def test_an_array_in_memory_has_1_for_walls_if_it_has_no_border():
    assert solve(np.array([[0, 0, 0], [1, 1, 0], [0, 0, 0]])).length == 5


@pytest.mark.parametrize(
    "rows",
    [[[6, 12, 10], [3, 2, 3], [5, 13, 9]], [[n, n + 1, 1] for n in range(3, 12)]],
    ids=["other bits for the sides", "a list of edges"],
)
def test_another_layout_is_not_taken_for_a_tile_map(eller, rows):
    Path("maze").write_text(table(rows, ","))
    assert "no lists of edges" in eller("solve maze", 2).err


@pytest.mark.parametrize("trim", [str.rstrip, str], ids=["trimmed", "with its spaces"])
@pytest.mark.parametrize("style", ["plus", "light", "micromouse", "hashes"])
def test_a_wholly_open_row_is_read(tmp_path, style, trim):
    for row in (1, 5, 9):
        tiles = np.array(TILES)
        tiles[row] = 0
        lines = STYLES[style](tiles.tolist(), 3, 1).splitlines()
        (tmp_path / "maze").write_text("\n".join(map(trim, lines)), "utf-8")
        with open_maze(tmp_path / "maze") as maze:
            assert np.array_equal(to_array(maze), tiles)


@pytest.mark.parametrize("text", ["# #\n" * 4, "####\n    \n####\n", "####\n####\n    \n####\n"])
def test_a_straight_corridor(eller, text):
    Path("maze").write_text(text)
    assert "length 4 tiles" in eller("solve maze").out


def test_a_lossy_picture_with_loops_is_read_once_its_size_is_confirmed(eller):
    tiles = np.array(TILES)
    tiles[3, 2:-1] = 0
    Image.fromarray(~np.pad(pixels(tiles, 3, 14), 6)).convert("L").save("maze.jpg")
    assert eller("verify maze.jpg", 2).err.endswith("If that is right, add --size 7x5\n")
    with open_maze("maze.jpg", size=(7, 5)) as maze:
        assert np.array_equal(to_array(maze), tiles)
    Path("maze.txt").write_text(marked())
    assert "leave --size 7x5 out" in eller("verify maze.txt --size 7x5", 2).err


def test_hex_mazes_with_only_a_blank_line_between_them_are_two(eller):
    digits = eller("generate 5x4 --seed 1 --style digits").out
    Path("maze").write_text(f"{digits}\n{digits}")
    assert "holds 2 mazes" in eller("verify maze", 2).err


def test_json_of_countless_lists_is_refused_before_it_is_parsed(tmp_path):
    (tmp_path / "maze").write_text("[" + "[]," * 2_000_000 + "not JSON")
    with pytest.raises(EllerError, match="too large for JSON"):
        open_maze(tmp_path / "maze")
