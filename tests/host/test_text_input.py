import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eller_host import EllerError, generate, open_maze, render, save, solve, verify
from eller_host.link.simulated import SimPort
from host.judging import assert_perfect
from rig import oracle
from rig.mazes import packed

TILES = oracle.maze_grid(7, 5, 3)
ROWS = b"".join(oracle.rows(7, 5, 3))


def ruled(post="+", width=2):
    def letters(tile, y, x):
        if x % 2:
            return " -"[tile] * width
        return " |"[tile] if y % 2 else post

    lines = ("".join(letters(t, y, x) for x, t in enumerate(line)) for y, line in enumerate(TILES))
    return "\n".join(lines) + "\n"


def blocks(*changes):
    lines = [[" #"[tile] for tile in line] for line in TILES]
    for y, x, letter in changes:
        lines[y][x] = letter
    return "".join("".join(line).rstrip() + "\n" for line in lines)


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "maze.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        return open_maze(tmp_path / "maze.txt")

    return read


@pytest.mark.parametrize("style", ["lines", "blocks", "box"])
@pytest.mark.parametrize(
    "marks", [{}, {"ends": True}, {"solution": True}, {"farthest": True, "solution": True}]
)
@pytest.mark.parametrize("size", [(1, 1), (1, 4), (4, 1), (2, 2), (12, 9)])
def test_our_own_text_reads_back(tmp_path, style, marks, size):
    maze = generate(*size, 5)
    render(maze, tmp_path / "maze.txt", style=style, **marks)
    with open_maze(tmp_path / "maze.txt") as text:
        assert packed(text) == packed(maze)
        assert solve(text) == solve(maze, farthest="farthest" in marks)


FORMS = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\r\r\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \t\n"),
    "no last newline": str.rstrip,
    "indented": lambda text: textwrap.indent(text, "    "),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16, little, bare": lambda text: text.encode("utf-16-le"),
    "utf-16, big, marked": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "utf-16, big, bare": lambda text: text.encode("utf-16-be"),
    "colours": lambda text: "\x1b[32m" + text.replace("\n", "\x1b[0m\n"),
    "a rule below": lambda text: text + "...\n-----------\n",
    "a banner": lambda text: "#########\n# hello #\n#########\n" + text,
    "an echoed ctrl-c": lambda text: text.replace("\n", "\n^C", 1),
    "chatter": lambda text: f"# my maze\n```\n{text}```\nuser@pc:~# \n".encode() + b"\xff\xe1",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "text", [blocks(), ruled(), ruled("o", 3), ruled("+", 1), ruled("+", 6)], ids=len
)
def test_other_peoples_text(read, form, text):
    with read(FORMS[form](text)) as maze:
        assert packed(maze) == ROWS


def test_a_terminal_log_converts(read, tmp_path):
    port = SimPort()
    port.write(b"help\rinfo\rmaze 7x5 seed=3 solution\rinfo\r")
    with read(b"".join(iter(lambda: port.read(9999), b""))) as maze:
        save(maze, tmp_path / "maze.eller")
    with open_maze(tmp_path / "maze.eller") as stored:
        verify(stored)
        assert (packed(stored), stored.recipe) == (ROWS, None)


@pytest.mark.parametrize(
    ("changes", "ends"),
    [
        ([(3, 0, " "), (7, 14, " ")], ((0, 1), (6, 3))),
        ([(10, 5, "S"), (1, 14, "E")], ((2, 4), (6, 0))),
        ([(5, 5, "S"), (1, 9, "E"), (0, 1, " ")], ((2, 2), (4, 0))),
    ],
)
def test_marks_and_gaps_are_the_mazes_own_ends(read, changes, ends):
    with read(blocks(*changes)) as maze:
        assert packed(maze) == ROWS
        assert list(solve(maze).cells()) == oracle.path(TILES, *ends)


def test_a_corridor_to_a_side_exit_may_be_trimmed_to_one_wall(read):
    with read("#####\n    #\n# ###\n#\n#####\n") as maze:
        assert list(solve(maze).cells()) == [(0, 0), (0, 1), (1, 1)]


@pytest.mark.parametrize(
    ("change", "said"),
    [((3, 3, "#"), "a tile map"), ((2, 2, " "), "a tile map"), ((3, 3, "?"), "floor: '?'")],
)
def test_an_unusual_tile_is_not_passed_over(read, change, said):
    with read(blocks(change)) as maze:
        assert said in maze.assumed


@pytest.mark.parametrize(
    ("text", "length"),
    [("S..#...\n.#.#.#.\n.#...#E\n", 13), ("###B#\n##  #\n   ##\nA####\n", 7)],
)
def test_a_tile_map_needs_no_border(read, text, length):
    with read(text) as maze:
        assert solve(maze).length == length


def lines(text, *parts):
    return "".join("".join(text.splitlines(True)[part]) for part in parts)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("hello\nworld\n", "line 1: no maze"),
        ("+--+--+\n\n+  +--+\n|     |\n+--+--+\n", "line 1: .*part of the maze"),
        (blocks((1, 1, "S"), (3, 3, "S"), (5, 5, "E")), "too many ends"),
        (lines(blocks(), slice(8)), "no bottom"),
        (lines(ruled(), slice(7)), "bottom border has"),
        (lines(ruled(), slice(1, None)), "line 1: .*its top seems to be line 2"),
        (ruled().replace("+--", "+- ", 1), "line 1: .*partly"),
        (ruled().replace("|\n", "|  |\n", 1), "line 2: .*line up"),
        (ruled() + ruled(), "2 mazes: .* 2 at line 12"),
        (blocks() + "again\n" + blocks(), "2 mazes: .* 2 at line 13"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(read, text, message):
    with pytest.raises(EllerError, match=message), read(text) as maze:
        solve(maze)


@given(
    st.sampled_from([blocks(), ruled()]),
    st.integers(0, 260),
    st.integers(0, 30),
    st.text("#+-| SEo\n\0é─│┌", max_size=9),
)
def test_no_text_crashes_the_reader(read, text, at, cut, junk):
    with suppress(EllerError), read(text[:at] + junk + text[at + cut :]) as maze:
        verify(maze)
        assert_perfect(maze)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("├──┬──┐\n│  │  │\n│  ╵  │\n│     │\n└─────┘\n", "line 1: .*top missing"),
        ("type octile\nheight 2\nwidth 3\nmap\n...\n..\n", "line 6: .*not 3 tiles wide"),
    ],
)
def test_a_maze_that_has_lost_a_part_is_refused_at_that_line(read, text, cause):
    with pytest.raises(EllerError, match=cause):
        verify(read(text))


@pytest.mark.parametrize("size", ["height 11\nwidth 15", "width 15\nheight 11"])
def test_a_map_may_give_either_side_first(read, size):
    tiles = "".join("".join(".@"[tile] for tile in line) + "\n" for line in TILES)
    with read(f"type octile\n{size}\nmap\n{tiles}") as maze:
        assert packed(maze) == ROWS
