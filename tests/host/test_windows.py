"""Windows made from a box and from outlines, against the same part of the whole maze."""

import random

import numpy as np
import pytest

from eller_host import EllerError, generate, jit, to_array
from eller_host.progress import Meter
from eller_host.sources import generated, windows
from eller_host.sources.outlines import Outlines
from rig import oracle
from rig.mazes import Packed, Watching, packed

USUAL, CRITICAL = [(150, 100), (200, 200), (30, 30)], [(154, 102), (128, 128), (250, 6), (6, 250)]
EXTREME = [(0, 0), (0, 256), (256, 0), (256, 256), (1, 0), (0, 255)]


def whole(maze):
    return Packed(maze.width, packed(maze))


@pytest.mark.parametrize(("join", "drop"), USUAL + CRITICAL + EXTREME)
def test_a_settled_window_is_that_part_of_the_whole(join, drop, monkeypatch):
    monkeypatch.setattr(jit, "_WORTH_COMPILING", 0)
    monkeypatch.setattr(windows, "_MARGIN", 1)  # so that many walls are left to the outlines
    draw = random.Random(join + drop)
    maze = generate(301, 260, draw.getrandbits(32), join / 256, drop / 256)
    truth = whole(maze)
    for _ in range(150):
        width, height = draw.randint(1, 30), draw.randint(1, 30)
        x = draw.choice(
            [0, 301 - width, draw.randint(0, 301 - width), draw.randint(0, 301 - width)]
        )
        y = draw.choice([0, 260 - height, draw.randint(0, 260 - height)])
        box = windows.Box(x, y, width, height)
        assert windows.settle(maze, box, 10**7, Meter("", None)) == truth.window(*box), box


@pytest.mark.parametrize(("join", "drop"), USUAL + CRITICAL + EXTREME)
def test_outlines_alone_give_the_oracles_walls(join, drop):
    width, height, seed = 21, 12, join + drop
    maze = generate(width, height, seed, join / 256, drop / 256)
    outlines, asked = Outlines(maze, 10**6, -(10**6), Meter("", None)), 0  # as plain Python
    for y, row in enumerate(oracle.rows(width, height, seed, join, drop)):
        joins, drops = oracle.dice(seed, y, width)
        last, bits = y == height - 1, int.from_bytes(row, "little")
        west = [2 * x for x in range(1, width) if last or joins[x] < join]
        south = [2 * x + 1 for x in range(width) if not last and drops[x] >= drop]
        for bit in west + south:
            assert outlines.is_open(y, bit) == bits >> bit & 1, (y, bit)
            asked += 1
    assert asked >= width - 1


def test_the_plain_loops_give_the_oracles_window():
    maze, box = generate(90, 80, 7), windows.Box(41, 70, 7, 10)
    truth = Packed(90, b"".join(oracle.rows(90, 80, 7)))
    assert windows.settle(maze, box, 10**4, Meter("", None)) == truth.window(*box)


@pytest.mark.parametrize("place", [(62312, 882116706519), (723848, 104371968290)])
def test_a_winding_window_beside_vast_sets_is_made(monkeypatch, place):
    """A box of 300 million cells leaves these in doubt."""
    monkeypatch.setattr(windows, "MOST_WORK", 70_000_000)
    assert len(generate(4_000_000, 10**12, 7, winding=True).window(*place, 256, 256)) == 256 * 64


@pytest.mark.parametrize(("join", "drop"), [(150, 100), (154, 102), *EXTREME])
def test_a_crop_is_right_whichever_way_it_is_made(join, drop, monkeypatch):
    monkeypatch.setattr(jit, "_WORTH_COMPILING", 0)
    monkeypatch.setattr(generated, "_TILE", 32)
    maze, draw = generate(1503, 1400, 5, join / 256, drop / 256), random.Random(1)
    grid = to_array(maze)
    corners = [(0, 0), (1450, 0), (0, 1330), (1450, 1330), (777, 777)]
    for x, y in [*corners, *((draw.randrange(1450), draw.randrange(1330)) for _ in range(3))]:
        part = grid[2 * y : 2 * (y + 70) + 1, 2 * x : 2 * (x + 53) + 1]
        assert np.array_equal(to_array(maze, (x, y, 53, 70)), part)


def test_a_far_window_is_what_the_kernel_makes_after_a_run_up():
    y, maze = 2**39 + 12345, generate(2000, 2**40, 9)
    cursor = maze.cursor(y - 1000, bytes(500))
    rows = b""
    while cursor.y < y + 20:
        rows += cursor.read(y + 20 - cursor.y)
    assert maze.window(901, y, 50, 20) == Packed(2000, rows).window(901, 1000, 50, 20)


def test_the_far_corner_of_the_largest_maze_is_drawn_with_its_gate(eller):
    text = eller(f"generate 4000000x{2**40} --seed 1 --ends --crop 3999995,{2**40 - 3},9x9").out
    assert text.endswith("E |\n+--+--+--+--+  +\n") and text.count("\n") == 7


def test_what_cannot_be_settled_is_made_with_progress_or_refused(monkeypatch):
    monkeypatch.setattr(windows, "MOST_WORK", 10_000)
    done = []
    rows = generate(900, 9000, 1, 0, 1).window(400, 8999, 4, 1, reporter=Watching(done.append))
    assert rows == b"\x55" and len(set(done)) > 9 and done[-1] == 900 * 9000
    with pytest.raises(EllerError, match="more than 10,000 steps"):
        generate(900, 10**12, 1, 0, 1).window(400, 10**12 - 1, 4, 1)


@pytest.mark.parametrize("box", [(-1, 0, 2, 2), (8, 0, 2, 2), (0, 8, 2, 2), (0, 0, 0, 1)])
def test_a_window_must_be_inside(box):
    with pytest.raises(EllerError, match="not all inside"):
        generate(9, 9, 1).window(*box)


def test_a_maze_is_closed_below_the_windows_that_were_read():
    maze = generate(200, None, 1)
    rows = maze.window(0, 90_000, 20, 5)
    maze.finish()
    assert maze.require_whole() == 90_006 and maze.window(0, 90_000, 20, 5) == rows
