"""Text mazes among arrows, labels, numbers, prompts and stray lines: read right, or refused."""

from contextlib import suppress

import numpy as np
import pytest

from eller_host import EllerError, open_maze, to_array
from eller_host.errors import Unclear
from rig import oracle
from rig.styles import STYLES
from rig.texts import cluttered

SEEDS = range(40)


def read(path, copies):
    """Return the tiles of each maze, as a user would pick them from the list in the refusal."""
    try:
        with open_maze(path) as maze:
            return [to_array(maze).tolist()]
    except EllerError as error:
        assert error.status == 2
        if f"holds {copies} mazes" not in str(error):
            return []
    found = []
    for nth in range(1, copies + 1):
        with suppress(Unclear), open_maze(path, nth) as maze:
            found.append(to_array(maze).tolist())
    return found


@pytest.mark.parametrize("style", STYLES)
def test_a_cluttered_maze_is_read_right_or_refused(tmp_path, style):
    path, whole = tmp_path / "maze.txt", 0
    for seed in SEEDS:
        tiles, text, copies = cluttered(style, seed)
        path.write_text(text, "utf-8")
        found = read(path, copies)
        assert all(maze == tiles for maze in found), text
        whole += len(found) == copies
    # Lines of 0 and 1 are a table, which may have a title and notes, but no labels.
    assert whole >= (0.3 if style == "digits" else 0.7) * len(SEEDS)


@pytest.fixture
def tiles_of(tmp_path):
    def tiles_of(lines, nth=None):
        (tmp_path / "maze.txt").write_text("\n".join(lines), "utf-8")
        with open_maze(tmp_path / "maze.txt", nth) as maze:
            return to_array(maze).tolist()

    return tiles_of


def opened(*gaps):
    """Return the tiles of a maze of 7 by 5 cells, without the walls at each line and column."""
    tiles = np.array(oracle.maze_grid(7, 5, 3))
    for gap in gaps:
        tiles[gap] = 0
    return tiles.tolist()


def lines_of(style, tiles, width=3, height=1):
    return STYLES[style](tiles, width, height).splitlines()


def test_a_blank_row_among_underscores_is_not_lost(tiles_of):
    lines = lines_of("underscores", opened())
    lines[3] = ""
    with pytest.raises(Unclear, match=r"line 4: .* a row with no walls"):
        tiles_of(lines)


def test_a_label_does_not_widen_a_maze_that_has_no_corners(tiles_of):
    lines = lines_of("no posts", opened((1, 0)))
    with pytest.raises(Unclear, match=r"line 2: .* does not line up"):
        tiles_of(("in" if y == 1 else "  ") + line for y, line in enumerate(lines))


def test_compact_box_drawing_does_not_end_at_a_line_of_talk(tiles_of):
    lines = ["┌───┬───┐", "│   ╵   │", "╵   ╶───┤", "some talk", "╶───────┘ exit"]
    with pytest.raises(Unclear, match=r"line 5: .* its bottom seems to be line 3"):
        tiles_of(lines)


def test_a_top_border_is_noticed_beyond_a_tall_row_with_no_walls(tiles_of):
    lines = ["═══════", "S", "S", "S", "║  ╔══╗", *["║  ║  ║"] * 3, "╚══╩══╝"]
    with pytest.raises(Unclear, match=r"line 1: .* its top seems to be line 5"):
        tiles_of(lines)


def test_a_lone_wall_above_a_tile_map_is_not_lost(tiles_of):
    with pytest.raises(Unclear, match=r"line 1: .* its top seems to be line 2"):
        tiles_of(["   #", "#  #", "## #", "#  #", "####"])


@pytest.mark.parametrize("indent", [0, 4])
@pytest.mark.parametrize("notes", [["a | b"], ["**********", "# -*- coding: utf-8 -*-"]])
def test_a_note_with_a_stroke_in_it_is_not_another_row(tiles_of, indent, notes):
    lines = [" " * indent + line for line in lines_of("plus", opened())]
    assert tiles_of(lines + notes) == opened()


def test_a_word_may_stand_in_a_gap_where_letters_are_walls(tiles_of):
    lines = lines_of("basic", opened((9, 0)))
    lines[9] = "in" + lines[9][2:]
    assert tiles_of(lines) == opened((9, 0))


def test_a_row_of_dashes_is_not_part_of_a_maze_of_underscores(tiles_of):
    lines = lines_of("spaced underscores", opened((0, 1)), width=1)
    assert tiles_of(["-" * 15, "-" * 15, *lines]) == opened((0, 1))


@pytest.mark.parametrize(
    ("style", "between"), [("no posts", ["", "-----", ""]), ("compact", [""])], ids=["rule", "gap"]
)
def test_mazes_that_are_open_at_their_corners_are_told_apart(tiles_of, style, between):
    tiles = opened((0, 1), (-1, -2))
    lines = lines_of(style, tiles)
    log = lines + between + lines
    assert tiles_of(log, 1) == tiles_of(log, 2) == tiles
    with pytest.raises(EllerError, match="holds 2 mazes"):
        tiles_of(log)


def test_walls_above_a_line_with_no_posts_show_that_it_is_not_the_top(tiles_of):
    lines = ["|   |   |", "     ---", "|   |   |", " ---", "|       |", " --- ---"]
    with pytest.raises(Unclear, match=r"line 1: .* its top seems to be line 2"):
        tiles_of(lines)


def test_a_tile_map_may_end_with_a_lone_wall(tiles_of):
    lines = ["#####  #", "#    # #", "##  #  #", "#  #    ", "       #"]
    assert tiles_of(lines) == [[int(tile == "#") for tile in line] for line in lines]
    # Under what could be the bottom border, it might also be a stray character.
    with pytest.raises(Unclear, match=r"line 5: .* its bottom seems to be line 4"):
        tiles_of([*lines[:3], "### ###", "   #"])


def test_dots_for_posts_show_the_cells_of_one_corridor(tiles_of):
    assert tiles_of([".-----.", "|     |", ".-----."]) == oracle.maze_grid(1, 1, 1)


def test_a_lone_upright_on_the_right_border_is_a_row_of_underscores(tiles_of):
    assert tiles_of([" _", "| |", "  |"]) == [[1, 1, 1], [1, 0, 1], [1, 0, 1], [0, 0, 1], [1, 0, 1]]


def test_a_prompt_on_the_left_of_an_indented_maze_is_not_a_wall(tiles_of):
    tiles = opened((0, 1), (-1, -2))
    assert tiles_of([*("    " + line for line in lines_of("hashes", tiles)), "#"]) == tiles


@pytest.mark.parametrize("style", ["no posts", "round", "plus"])
def test_a_trail_of_plus_signs_through_a_door_does_not_halve_the_cells(tiles_of, style):
    lines = lines_of(style, opened())
    lines[2] = lines[2].replace("   ", " + ", 1)
    assert tiles_of(lines) == opened()


@pytest.mark.parametrize("style", ["no posts", "round"])
def test_a_top_of_narrow_cells_may_begin_with_an_upright(tiles_of, style):
    tiles = [[1, 0, 1, 1, 1, 1, 1], *[[1, 0, 1, 0, 1, 0, 1]] * 2, [1, 0, 0, 0, 0, 0, 1], [1] * 7]
    assert tiles_of(lines_of(style, tiles, width=1)) == tiles


@pytest.mark.parametrize(
    ("style", "gaps", "line", "column", "start"),
    [("underscores", [(5, 0), (-1, 1)], 3, 0, (0, 2)), ("blank posts", [(0, -2)], 2, 26, (6, 1))],
)
def test_a_mark_is_found_beyond_the_ends_of_a_top_with_no_corners(
    tmp_path, style, gaps, line, column, start
):
    lines = lines_of(style, opened((2, -2), *gaps))
    lines[line] = lines[line][:column] + "S" + lines[line][column + 1 :]
    (tmp_path / "maze.txt").write_text("\n".join(lines))
    with open_maze(tmp_path / "maze.txt") as maze:
        assert "'S' at {},{}".format(*start) in maze.assumed


def test_a_letter_alone_on_a_line_of_a_drawing_is_no_hex_digit(tiles_of):
    lines = [".--.--.", "E", ".--.  .", "|     |", ".--.--."]
    assert tiles_of(lines) == [[1] * 5, [0] * 5, [1, 1, 1, 0, 1], [1, 0, 0, 0, 1], [1] * 5]


@pytest.mark.parametrize(
    ("above", "below"),
    [(["Maze", "#" * 15], []), (["Maze", "#" * 15, ""], []), ([], ["#" * 11]), ([], ["#" * 24])],
)
def test_a_rule_of_hashes_next_to_a_maze_is_not_a_row_of_it(tiles_of, above, below):
    assert tiles_of([*above, *lines_of("hashes", opened()), *below]) == opened()
