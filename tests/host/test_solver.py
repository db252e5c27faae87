"""The band solver, on the board's side and the PC's, against a breadth-first search."""

import random
import re
from itertools import pairwise, product

import numpy as np
import pytest

from eller import Maze
from eller import solver as board_solver
from eller.draw.tiles import PATH
from eller_host import EllerError, NotPerfect, generate, render, solve, stream
from eller_host.analysis import banded
from rig import oracle
from rig.mazes import Packed, Watching, packed

CHANCES = (0, 1, 30, 100, 128, 150, 230, 256)


def pack(width, height, passages):
    """Packed rows for these pairs of neighbouring cells."""
    size = (width + 3) // 4
    rows = bytearray(size * height)
    for one, other in passages:
        (x, y), (right, below) = sorted((one, other))
        bit = 8 * size * y + (2 * x + 1 if below > y else 2 * right)
        rows[bit >> 3] |= 1 << (bit & 7)
    return bytes(rows)


def neighbours(width, height, x, y):
    around = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
    return [(i, j) for i, j in around if 0 <= i < width and 0 <= j < height]


def kruskal(width, height, draw):
    region = {cell: {cell} for cell in product(range(width), range(height))}
    walls = [(cell, other) for cell in region for other in neighbours(width, height, *cell)]
    passages = []
    for one, other in draw.sample(walls, len(walls)):
        if region[one] is not region[other]:
            passages.append((one, other))
            joined = region[one] | region[other]
            region.update(dict.fromkeys(joined, joined))
    return Packed(width, pack(width, height, passages))


def depth_first(width, height, draw):
    trail = [(draw.randrange(width), draw.randrange(height))]
    seen, passages = set(trail), []
    while trail:
        if ahead := [cell for cell in neighbours(width, height, *trail[-1]) if cell not in seen]:
            trail.append(draw.choice(ahead))
            seen.add(trail[-1])
            passages.append(trail[-2:])
        else:
            trail.pop()
    return Packed(width, pack(width, height, passages))


def ellers(width, height, draw):
    join, drop = (draw.choice(CHANCES) / 256 for _ in range(2))
    return generate(width, height, draw.getrandbits(32), join, drop, jobs=draw.choice((1, 2)))


def cases(make, monkeypatch, count):
    """Mazes with any band height. The ends are anywhere, equal, or on the edges of bands."""
    draw = random.Random(1)
    for number in range(count):
        width, height = draw.choice((1, 2, 3, 4, 5, 9, 16, 21)), draw.randint(1, 24)
        rows = min(height, draw.choice((1, 1, 2, 3, 5, 24)))
        monkeypatch.setattr(banded, "band_rows", lambda maze, rows=rows: rows)
        monkeypatch.setattr(board_solver, "_band_rows", lambda *_, rows=rows: rows)
        on_edges = [y for y in range(height) if y % rows in (0, rows - 1)]
        start, finish = (
            (draw.randrange(width), draw.choice(on_edges if number % 2 else range(height)))
            for _ in range(2)
        )
        finish = start if number % 9 == 0 else finish
        maze = make(width, height, draw)
        yield maze, start, finish, oracle.path(oracle.grid(width, packed(maze)), start, finish)


@pytest.mark.parametrize("make", [ellers, kruskal, depth_first])
def test_the_pc_finds_the_searchs_path(make, monkeypatch):
    for maze, start, finish, path in cases(make, monkeypatch, 250):
        found = solve(maze, start, finish)
        assert (list(found.cells()), found.length) == (path, len(path))


def test_the_boards_library_gives_each_row_with_the_searchs_path(monkeypatch):
    for source, start, finish, path in cases(ellers, monkeypatch, 250):
        maze, rows, passages, cells = (
            Maze(source.width, source.height, *source.recipe),
            [],
            [],
            set(),
        )
        for row, part in board_solver.solved_rows(maze, start, finish):
            rows.append(bytes(row.bits))
            passages.append(bytes(part.bits))
            cells |= {(x, row.y) for x in range(-1, maze.width + 1) if x in part}
        assert (b"".join(rows), cells) == (packed(source), set(path))
        assert b"".join(passages) == pack(maze.width, maze.height, pairwise(path))


def test_a_refusal_gives_the_very_height_that_fits():
    for row_bytes, room in ((1, 3000), (20, 150_000), (250, 180_000), (9000, 180_000)):
        with pytest.raises(ValueError, match="too big to solve") as refusal:
            board_solver.memory_needed(row_bytes, 2**40, room)
        rows = int(re.search(r"\d+", str(refusal.value))[0])
        needs = [board_solver.memory_needed(row_bytes, height) for height in (rows, rows + 1)]
        assert needs[0] <= room < needs[1]


def test_nothing_unchecked_reaches_the_walk():
    for arguments in [((5, 0),), (None, (0, -1)), ((0.5, 0),), (None, None, bytearray(9))]:
        with pytest.raises(ValueError, match=r"must be a whole number|too big"):
            board_solver.solved_rows(Maze(5, 5), *arguments)
    with pytest.raises(TypeError):
        board_solver.solved_rows(Maze(5, 5), memory=memoryview(bytes(999)))
    rows = board_solver.solved_rows(maze := Maze(5, 5))
    maze.finish()
    with pytest.raises(ValueError, match="height has changed"):
        next(rows)


def test_a_crop_is_that_part_of_the_whole_solution(monkeypatch, tmp_path):
    draw = random.Random(2)
    for maze, start, finish, path in cases(depth_first, monkeypatch, 60):
        x, y = draw.randrange(maze.width), draw.randrange(maze.height)
        crop = (x, y, draw.randint(1, maze.width - x), draw.randint(1, maze.height - y))
        ends = {"start": start, "finish": finish}
        render(maze, tmp_path / "crop.csv", force=True, solution=True, crop=crop, **ends)
        marked = np.argwhere(np.loadtxt(tmp_path / "crop.csv", delimiter=",") >= PATH)
        assert {(line + 2 * y, column + 2 * x) for line, column in marked} == {
            (line, column)
            for line, column in oracle.path_tiles(path)
            if 0 <= line - 2 * y <= 2 * crop[3] and 0 <= column - 2 * x <= 2 * crop[2]
        }


def test_a_crop_keeps_only_its_own_part():
    maze = generate(40, 300, 1)
    whole, part = solve(maze), solve(maze, keep=(0, 100, 40, 5))
    assert part.length == whole.length and 0 < len(part.marks) <= 6 * maze.row_bytes
    with pytest.raises(EllerError, match="only a part"):
        next(part.cells())


def test_a_board_is_asked_only_once(monkeypatch):
    monkeypatch.setattr(banded, "band_rows", lambda maze: 7)
    done = []
    with stream(30, 40, 5, port="sim") as maze:
        passes, new_pass = [], maze.cursor
        maze.cursor = lambda *place: passes.append(place) or new_pass(*place)
        assert solve(maze, reporter=Watching(done.append)) == solve(generate(30, 40, 5))
    assert len(passes) == 1 and done[-1] == 30 * 40


def test_a_maze_that_changes_or_has_a_late_fault_never_gives_a_path(monkeypatch):
    monkeypatch.setattr(banded, "band_rows", lambda maze: 4)
    maze = Packed(9, packed(generate(9, 12, 1)))
    maze.rows_again = lambda span, state: packed(generate(9, 12, 2))[: 4 * maze.row_bytes]
    with pytest.raises(EllerError, match="not the same when it was read again"):
        solve(maze)
    with pytest.raises(NotPerfect, match="cut off"):  # far below both ends
        solve(Packed(9, maze.rows + bytes(3)), (0, 0), (1, 0))


@pytest.mark.parametrize(
    "words",
    [
        "4000000x1000000000000 --solution --crop 0,0,9x9",
        "100000x100000000 --farthest --crop 0,0,9x9",
        "100000x100000000 --distances",
        "8x1000000000000 --overview",
    ],
)
def test_what_cannot_fit_is_refused_before_it_starts(eller, words):
    assert "GB of memory" in eller(f"generate {words} -o maze.png", 2).err
