"""Braids, checked by counting walls in the oracle's grids."""

import random
import signal
import time
from pathlib import Path

import numpy as np
import pytest

from eller import Maze
from eller.grid import Grid
from eller_host import generate, open_maze, resume, save, solve, stream, to_array
from eller_host.link.simulated import SimPort
from rig import oracle
from rig.mazes import packed


def tiles_of(maze):
    return np.array(oracle.grid(maze.width, packed(maze)))


def dead_ends(tiles):
    walls = tiles[:-2:2, 1::2] + tiles[2::2, 1::2] + tiles[1::2, :-2:2] + tiles[1::2, 2::2]
    return int((walls == 3).sum())


def random_recipes(count):
    draw = random.Random(1)
    for _ in range(count):
        size = (draw.choice((1, 2, 3, 4, 5, 8, 13, 30)), draw.choice((1, 2, 3, 4, 9, 25)))
        yield (*size, draw.getrandbits(32), *draw.choices((0, 0.3, 0.6, 1), k=2)), draw


@pytest.mark.parametrize(("share", "winding"), [(0.1, False), (0.5, False), (0.8, True)])
def test_that_share_of_the_dead_ends_goes(share, winding):
    plain, braid = (tiles_of(generate(200, 200, 7, winding=winding, braid=p)) for p in (0, share))
    assert (braid <= plain).all()
    assert abs(1 - dead_ends(braid) / dead_ends(plain) - share) < 0.03


def test_a_whole_braid_has_no_dead_end_keeps_its_border_and_is_the_boards():
    for recipe, _ in random_recipes(150):
        plain, braid = (tiles_of(generate(*recipe, braid=share)) for share in (0, 1))
        assert (braid <= plain).all() and braid[[0, -1]].all() and braid[:, [0, -1]].all()
        assert min(recipe[:2]) == 1 or not dead_ends(braid)
        rows = b"".join(bytes(row.bits) for row in Maze(*recipe, braid=0.6))
        assert rows == packed(generate(*recipe, braid=0.6))
    assert type(Maze(5, 5, braid=0)) is Maze


def test_a_crop_is_that_part_of_the_whole():
    mazes = [(generate(*recipe, braid=0.7), draw) for recipe, draw in random_recipes(100)]
    mazes += [(generate(700, 400, 3, braid=1), random.Random(2))]  # whose crops are windows
    for maze, draw in mazes:
        whole = to_array(maze)
        for _ in range(4):
            x, y = draw.randrange(maze.width), draw.randrange(maze.height)
            part = whole[2 * y : 2 * y + 19, 2 * x : 2 * x + 19]
            assert np.array_equal(to_array(maze, (x, y, 9, 9)), part)


def test_an_endless_braid_is_closed_into_the_braid_of_that_height(tmp_path):
    on_a_board, rows = Maze(9, seed=4, braid=1), []
    for row in on_a_board:
        rows.append(bytes(row.bits))
        if row.y == 5:
            on_a_board.finish()
    assert b"".join(rows) == packed(generate(9, on_a_board.height, *on_a_board.recipe, braid=1))

    endless = generate(4000, None, 4, braid=1)
    endless.finish()
    save(endless, tmp_path / "closed.eller")
    with open_maze(tmp_path / "closed.eller") as stored:
        assert packed(stored) == packed(generate(4000, stored.height, *endless.recipe, braid=1))


def test_its_solution_is_a_shortest_path_wherever_it_comes_from(eller):
    maze = generate(30, 20, 5, braid=0.5)
    length = len(oracle.path(tiles_of(maze).tolist(), (0, 0), (29, 19)))
    assert solve(maze).length == solve(Maze(30, 20, 5, braid=0.5)).length == length
    assert solve(stream(30, 20, 5, braid=0.5, port="sim")).length == length
    assert len(list(Grid(Maze(30, 20, 5, braid=0.5)).path((0, 0), [29, 19]))) == length
    eller("stream 30x20 --seed 5 --braid 0.5 --port sim -o braid.eller")
    assert eller("solve braid.eller").out.endswith(f"length {length}\n")
    assert "a loop closes" in eller("verify braid.eller", 1).err
    assert "from 0 to 1" in eller("generate 5x5 --braid 2", 2).err


def test_the_terminal_draws_the_pcs_braid_and_says_that_it_cannot_solve_it(eller):
    port = SimPort()
    port.write(b"maze 30x9 seed=5 braid=0.5\rmaze 9x9 braid=1 solution\r")
    said = b"".join(iter(lambda: port.read(1 << 20), b"")).decode().replace("\r", "")
    assert eller("generate 30x9 --seed 5 --braid 0.5").out + "maze 30x9 seed=5 braid=0.500" in said
    assert "error: the board cannot solve a braid" in said


@pytest.mark.parametrize("size", [(400, 200), (16400, 70), (3, 2), (1, 1)])
def test_a_file_that_is_cut_anywhere_is_resumed_or_closed(tmp_path, size):
    path, maze = tmp_path / "braid.eller", generate(*size, 5, braid=0.5)
    save(maze, path)
    whole = path.read_bytes()
    with open_maze(path) as stored:
        assert packed(stored) == packed(maze) and str(stored) == str(maze)
    ends_of_rows = [stored.layout.size(y) for y in (1, 2, 3, 63, 64, 65, 66, 80, 81, 82, 83, 199)]
    for cut in {36, len(whole) // 2 + 18, *(end for end in ends_of_rows if end < len(whole))}:
        path.write_bytes(whole[:cut])
        resume(path)
        assert path.read_bytes() == whole
        path.write_bytes(whole[:cut])
        height = resume(path, finish=True).height
        with open_maze(path) as closed:
            assert packed(closed) == packed(generate(size[0], height, *maze.recipe, braid=0.5))


def test_a_file_that_was_stopped_just_before_a_checkpoint_is_resumed(tmp_path):
    save(generate(1000, 200, 7, braid=0.5), path := tmp_path / "braid.eller")
    whole = path.read_bytes()
    with open_maze(path) as stored:
        layout = stored.layout
    for y in range(layout.group_rows - 3, layout.group_rows):
        block, rows = divmod(y, layout.block_rows)
        start = layout.size(y - rows)
        path.write_bytes(
            whole[:start] + layout.seal(block, whole[start:][: rows * layout.row_bytes])
        )
        resume(path)
        assert path.read_bytes() == whole


def test_damage_is_repaired_from_a_board(eller):
    eller("generate 400x200 --seed 5 --braid 0.5 -o braid.eller")
    whole = Path("braid.eller").read_bytes()
    Path("braid.eller").write_bytes(whole[:15000] + bytes(9) + whole[15009:])
    assert "seed 5, braid 0.500, complete" in eller("resume braid.eller --port sim --repair").err
    assert Path("braid.eller").read_bytes() == whole


@pytest.mark.parametrize(("output", "how"), [("b.png", signal.SIGINT), ("b.eller", signal.SIGKILL)])
def test_an_interrupted_stream_keeps_its_rows(eller, output, how):
    rows = Path("b.png.eller" if output == "b.png" else output)
    running = eller.start(f"stream 100x1000000 --seed 1 --braid .3 --port sim -o {output}")
    while not (rows.exists() and rows.stat().st_size > 5000):
        assert running.poll() is None
        time.sleep(0.02)
    running.send_signal(how)
    assert (b"eller resume" in running.communicate()[1]) == (how == signal.SIGINT)
    assert list(Path().iterdir()) == [rows]
    eller(f"resume {rows} --finish")
    with open_maze(rows) as maze:
        assert packed(maze) == packed(generate(100, maze.height, *maze.recipe, braid=0.3))
        assert maze.height > 150
