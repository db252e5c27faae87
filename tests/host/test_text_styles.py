"""Other programs' text, at random sizes: whole, clipped, wrapped, marked and spoiled."""

import random
import re
from contextlib import suppress
from itertools import zip_longest

import numpy as np
import pytest

from eller_host import EllerError, open_maze, solve, to_array, verify
from eller_host.importers.text import grid
from rig import oracle
from rig.drawings import LIGHT, boxed, random_tiles, ruled, solid, spoiled
from rig.styles import STYLES, drawn

each_style = pytest.mark.parametrize("style", STYLES)
SEEDS = range(25)


@pytest.fixture
def read(tmp_path):
    def read(text, nth=None):
        (tmp_path / "maze.txt").write_text(text, "utf-8")
        return open_maze(tmp_path / "maze.txt", nth)

    return read


@each_style
def test_a_style_reads_back(read, style):
    for seed in SEEDS:
        dice, tiles = random.Random(seed), random_tiles(seed)
        if seed % 6 == 3:
            tiles[0][1] = tiles[-1][-2] = 0
        if seed % 3 == 1:
            tiles[0][dice.randrange(1, len(tiles[0]), 2)] = 0
            tiles[-1][dice.randrange(1, len(tiles[0]), 2)] = 0
        if seed % 3 == 2:
            left, right = dice.sample(range(1, len(tiles), 2), 2)
            tiles[left][0] = tiles[right][-1] = 0
        text = drawn(style, tiles, dice)
        with read(f"Here it is:\n{text}That was all.\n") as maze:
            assert to_array(maze).tolist() == tiles, text
            verify(maze)


@each_style
def test_the_lattice_of_the_first_lines_holds_for_the_rest(read, style, monkeypatch):
    monkeypatch.setattr(grid, "AT_ONCE", 50)
    tiles = oracle.maze_grid(9, 30, 1)
    with read(STYLES[style](tiles, 3, 2)) as maze:
        assert to_array(maze).tolist() == tiles


@pytest.mark.slow
@each_style
def test_a_clipped_maze_is_never_called_whole(read, style):
    for seed in SEEDS:
        dice, tiles = random.Random(seed), random_tiles(seed, least=4)
        lines = drawn(style, tiles, dice).splitlines()
        width = dice.randrange(3, max(len(line.rstrip()) for line in lines) - 1)
        text = "".join(line[:width] + "\n" for line in lines)
        with pytest.raises(EllerError), read(text) as maze:
            verify(maze)
            print(text, maze.assumed)

        # One or two gaps in the bottom look just like ways out, and are reported as such.
        text = "\n".join(lines[: dice.randrange(2, len(lines))])
        with suppress(EllerError), read(text) as maze:
            verify(maze)
            assert 1 <= len(maze.imported.gaps) <= 2, text
            assert to_array(maze).tolist() == tiles[: 2 * maze.height + 1]


@pytest.mark.parametrize("style", ["plus", "light", "hashes", "doubled", "dotted underscores"])
def test_wrapped_lines_are_named_as_the_cause(read, style):
    for seed in SEEDS:
        dice, tiles = random.Random(seed), random_tiles(seed, least=8)
        lines = drawn(style, tiles, dice).splitlines()
        width = dice.randrange(8, len(lines[0]))
        text = "".join(l[at : at + width] + "\n" for l in lines for at in range(0, len(l), width))  # noqa: E741
        with pytest.raises(EllerError, match="wrapped"), read(f"eller> maze\n{text}eller> \n"):
            print(text)


@pytest.mark.parametrize(
    "stamp",
    [
        "[2026-01-02 10:00:00.123] ",
        "[2026-01-02 10:00:00] ",
        "10:00:00.123 -> ",
        "10:00:00.123 > ",
        "[10:00:00:123] ",
        "[Fri Jan 02 10:00:00.123 2026] ",
        "Jan  2 10:00:00 ",
        "2026-01-02T10:00:00.123456Z ",
        "2026-01-02 10:00:00,123 INFO ",
        "[   12.345678] ",
        "[1.000123 0.000456] ",
    ],
)
@pytest.mark.parametrize("style", ["plus", "hashes", "underscores"])
def test_time_stamps_are_dropped(read, style, stamp):
    tiles = oracle.maze_grid(6, 4, 2)
    lines = ["ready", *STYLES[style](tiles, 2, 1).splitlines(), "", "done"]
    with read("".join(f"{stamp}{line}\n" for line in lines)) as maze:
        assert to_array(maze).tolist() == tiles


@pytest.mark.parametrize("between", ["", "\n", "another:\n"])
@pytest.mark.parametrize("style", ["plus", "light", "hashes", "underscores", "doubled"])
def test_each_of_several_mazes_can_be_picked(read, style, between):
    mazes = [oracle.maze_grid(width, 4, seed) for seed, width in enumerate((5, 5, 3, 8))]
    log = between.join(STYLES[style](tiles, 2, 1) for tiles in mazes)
    with pytest.raises(EllerError, match=r"holds 4 mazes: 1 at line 1 .* Pick one with `nth=N`"):
        read(log)
    for nth, tiles in enumerate(mazes, 1):
        with read(log, nth) as maze:
            assert to_array(maze).tolist() == tiles


def marked(tiles, marks):
    lines = [list(line) for line in ruled(tiles, width=3).splitlines()]
    for (x, y), mark in marks.items():
        lines[2 * y + 1][4 * x + 1 : 4 * x + 4] = mark.center(3)
    return "".join("".join(line) + "\n" for line in lines)


TILES = oracle.maze_grid(7, 5, 3)


@pytest.mark.parametrize("pair", ["SE", "SF", "SG", "AB", "se", "sg", "ab", "sE"])
def test_a_pair_of_letters_gives_the_ends(read, pair):
    with read(marked(TILES, {(5, 3): pair[0], (1, 1): pair[1], (2, 2): "?"})) as maze:
        assert list(solve(maze).cells()) == oracle.path(TILES, (5, 3), (1, 1))
        assert maze.assumed.endswith("floor: '?'")


@pytest.mark.parametrize("pair", ["@$", "XX", "12", "**", "☺★", "Sx", "xE"])
def test_any_two_lone_marks_are_the_ends(read, pair):
    with read(marked(TILES, {(1, 1): pair[0], (5, 3): pair[1]})) as maze:
        assert list(solve(maze).cells()) == oracle.path(TILES, (1, 1), (5, 3))


def test_distances_in_base_36_are_not_ends(read):
    cells = [(x, y) for y in range(5) for x in range(7)]
    with read(
        marked(TILES, dict(zip(cells, "0123456789abcdefghijklmnopqrstuvwxy", strict=True)))
    ) as maze:
        assert solve(maze).finish == (6, 4) and "not understood" in maze.assumed


def test_one_mark_and_one_gap_are_the_ends(read):
    tiles = [list(line) for line in TILES]
    tiles[3][-1] = 0
    with read(marked(tiles, {(2, 2): "S"})) as maze:
        assert list(solve(maze).cells()) == oracle.path(TILES, (2, 2), (6, 1))
    with read(marked(tiles, {(2, 2): "G"})) as maze:
        assert list(solve(maze).cells()) == oracle.path(TILES, (6, 1), (2, 2))


def test_any_lone_mark_and_one_gap_are_the_ends(read):
    tiles = [list(line) for line in TILES]
    tiles[3][0] = 0
    with read(marked(tiles, {(2, 2): "@"})) as maze:
        assert list(solve(maze).cells()) == oracle.path(TILES, (2, 2), (0, 1))


def test_pac_man_goes_to_the_nearest_food(read):
    with read("%%%%%%%%\n%.   P %\n%%%%%% %\n%G   . %\n%%%%%%%%\n") as maze:
        assert (solve(maze).start, solve(maze).finish) == ((5, 1), (1, 1))


@pytest.mark.parametrize("door", ["- -", "-*-", "-S-"])
def test_a_door_may_be_narrower_than_its_cell(read, door):
    text = ruled(TILES, width=3).replace("+   ", "+- -").replace("---", door, 1)
    with read(text) as maze:
        assert to_array(maze).tolist()[1:] == TILES[1:] and list(maze.imported.gaps) == [(1, 0)]


@pytest.mark.parametrize("stroke", "╵│╷")
def test_a_stroke_in_a_door_does_not_halve_the_cells(read, stroke):
    with read(boxed(TILES, LIGHT, 3).replace("┌───", f"┌ {stroke} ", 1)) as maze:
        assert to_array(maze).tolist()[1:] == TILES[1:] and list(maze.imported.gaps) == [(1, 0)]


def test_a_stroke_in_a_cell_is_refused_where_it_is(read):
    with pytest.raises(EllerError, match=r"line 4: .* out of line at column 11"):
        read(marked(TILES, {(2, 1): "|"}))


@pytest.mark.parametrize(("post", "trail"), [(LIGHT, "━┓ "), (LIGHT, "┄╮ "), ("+" * 16, " - ")])
def test_a_trail_of_strokes_is_not_walls(read, post, trail):
    lines = (boxed(TILES, post, 3) if post == LIGHT else ruled(TILES, post, 3)).splitlines()
    lines[1] = "".join(wall + trail for wall in lines[1][:-1:4]) + lines[1][-1]
    with read("\n".join(lines)) as maze:
        assert to_array(maze).tolist() == TILES


def test_rows_may_be_numbered_on_the_left(read):
    lines = enumerate(ruled(TILES).splitlines())
    with read("".join(f"{y // 2 if y % 2 else '':>2} {line}\n" for y, line in lines)) as maze:
        assert to_array(maze).tolist() == TILES


def test_squeezed_spaces_are_named_as_the_cause(read):
    with pytest.raises(EllerError, match="lost its runs of spaces"):
        read(re.sub(" +", " ", ruled(oracle.maze_grid(12, 8, 1), width=3)))


@pytest.mark.parametrize("form", ['  "{}",', "'{}', # a row", '"{}\\n" +', 'puts("{}");'])
@pytest.mark.parametrize("draw", [solid, ruled])
def test_a_maze_may_be_strings_in_a_program(read, draw, form):
    lines = "\n".join(map(form.format, draw(TILES).splitlines()))
    with read(f"maze = [{lines}\n]\n") as maze:
        assert to_array(maze).tolist() == TILES


@pytest.mark.parametrize(
    "text",
    [
        solid(TILES, "#,", ".,"),
        solid(TILES, "#\t", ".\t"),
        repr(np.array(TILES, np.int8)),
        "".join(f'"row {y}",{str(line)[1:-1]}\n' for y, line in enumerate(TILES)),
    ],
    ids=["commas", "tabs", "repr", "quoted row names"],
)
def test_tables_as_programs_print_them(read, text):
    with read(text) as maze:
        assert to_array(maze).tolist() == TILES


def test_short_lines_under_a_long_border_are_not_filled_out_without_end(read):
    with pytest.raises(EllerError, match="far too short"):
        read("#" * 400_001 + "\n" + "#\n" * 100_000)


@pytest.mark.slow
@each_style
def test_spoiled_text_is_refused_or_judged_truly(read, style):
    for seed in SEEDS:
        dice = random.Random(seed)
        text = drawn(style, spoiled(random_tiles(seed, 1, 6), dice, seed % 3), dice)
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(text))
            junk = "".join(dice.choices(text + "#+-|_SE01,\t\n\0é", k=dice.randint(0, 4)))
            text = text[:at] + junk + text[at + dice.choice((0, 1, len(junk), 30)) :] + "\n"
        with suppress(EllerError), read(text) as maze:
            solve(maze, imperfect=True)
            verify(maze)
            assert re.search(r"\d+x\d+", maze.assumed)
            assert maze.imported.tile_map or oracle.is_perfect(
                oracle.grid(maze.width, b"".join(maze.bands()))
            )


@each_style
def test_mazes_side_by_side_are_refused_or_named(read, style):
    for seed in SEEDS:
        left, right = (
            drawn(style, random_tiles(n, 3, 9), random.Random(seed)).splitlines()
            for n in (seed, seed + 99 * (seed % 2))
        )
        width = max(map(len, left)) + 1 + seed % 8
        text = "".join(f"{a:{width}}{b}\n" for a, b in zip_longest(left, right, fillvalue=""))
        with suppress(EllerError), read(text) as maze:
            assert "side by side" in maze.assumed, seed
