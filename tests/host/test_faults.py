"""The real client against the real server, over a link that misbehaves."""

import random
import sys
import time

import pytest

from eller.core.recipe import DROP, JOIN
from eller.server.streamer import Streamer
from eller_host import EllerError, Reporter, generate, open_maze, resume, save
from eller_host.link import connection
from eller_host.link import streamed as client
from rig.lossy import RING, LossyBoard, WindowsPort
from rig.mazes import Watching, file_bytes, packed


@pytest.fixture(autouse=True)
def repeatable(monkeypatch):
    draw = random.Random(0)
    for module in (client, connection):
        monkeypatch.setattr(module, "new_tag", lambda: draw.getrandbits(32))
    monkeypatch.setattr(time, "sleep", lambda _: None)


def streamed(board, width, height, seed=1, timeout=6000):
    link = connection.Connection(board, timeout)
    return client.Streamed(link, width, height, seed, None, None)


@pytest.mark.parametrize(
    "batch", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))]
)
def test_every_disturbed_stream_gives_the_undisturbed_file(batch, tmp_path):
    faults, repairs = set(), 0
    for seed in range(100 * batch, 100 * batch + 100):
        width = (1, 5, 40, 333, 2500, 9000)[seed % 6]
        height = 2 + 12_000 // (width + 8)
        board = LossyBoard(seed, rate=0)
        maze = streamed(board, width, height, seed)
        maze._connection.greet()  # a first contact that fails is an error, not a repair
        board._rate = (0.03, 0.1, 0.2)[seed % 5 % 3]
        save(maze, tmp_path / "maze.eller", force=True)
        assert (tmp_path / "maze.eller").read_bytes() == file_bytes(tmp_path, width, height, seed)
        faults |= board.faults
        repairs += maze.repairs
    assert len(faults) == 14 and repairs > 100


@pytest.mark.parametrize(("join", "drop"), [(JOIN, DROP), (1, 0), (0.6, 0.4), (0.95, 0.02)])
def test_so_does_every_disturbed_stream_of_tiny_slices(join, drop, tmp_path):
    repairs = 0
    for seed in range(25):
        width, columns = [(5, 4), (41, 8), (333, 40), (900, 128), (2500, 4096)][seed % 5]
        recipe = (width, 2 + 2000 // (width + 40), seed, join, drop)
        board = LossyBoard(seed, rate=0)
        maze = client.Streamed(connection.Connection(board, 6000), *recipe)
        maze.slice_columns = columns
        maze._connection.greet()
        board._rate = (0.03, 0.1)[seed % 2]
        save(maze, tmp_path / "maze.eller", force=True)
        assert (tmp_path / "maze.eller").read_bytes() == file_bytes(tmp_path, *recipe)
        repairs += maze.repairs
    assert repairs > 15


def test_on_windows_no_more_is_asked_for_than_the_driver_holds(monkeypatch):
    port = WindowsPort()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        maze = streamed(lambda: port, 2000, 300)
    assert packed(maze) == packed(generate(2000, 300, 1)) and port.dropped == maze.repairs == 0


def test_elsewhere_the_window_shrinks_until_nothing_is_dropped():
    port = WindowsPort()
    maze = streamed(lambda: port, 2000, 600)
    rows = b"".join(maze.bands(0, 300))
    dropped = port.dropped
    assert rows + b"".join(maze.bands(300)) == packed(generate(2000, 600, 1))
    assert port.dropped == dropped > 0


def test_firmware_that_cannot_slide_is_not_asked_to(monkeypatch):
    greeting = Streamer._greeting
    monkeypatch.setattr(Streamer, "_greeting", lambda *a: greeting(*a).partition(" slide")[0])
    assert packed(streamed(LossyBoard(1, rate=0), 9000, 2)) == packed(generate(9000, 2, 1))
    with pytest.raises(EllerError, match="widest that fits is 400000"):
        packed(streamed(LossyBoard(1, rate=0), 400_001, 2))


def test_a_deaf_board_is_never_sent_more_than_its_ring_holds():
    board = LossyBoard(1, rate=0)
    maze, start = streamed(board, 9000, 9, timeout=3000), generate(9000, 9, 1).cursor()
    start.read(1)
    cursor = maze.cursor(1, start.checkpoint())
    write, stalls = board.write, []

    def go_deaf_after_a_load(data):
        write(data)
        if data.startswith(b"$load") and not stalls:
            stalls.append(data)
            board._stalled = 40_000

    board.write = go_deaf_after_a_load
    assert cursor.read(1) == start.read(1)
    assert 300 < board.fullest_ring <= RING and maze.repairs == 1


def test_a_clean_link_needs_no_repair_even_if_the_host_stalls(monkeypatch):
    clock = iter(range(0, 10**9, 60))
    monkeypatch.setattr(time, "monotonic", lambda: next(clock))
    maze = streamed(LossyBoard(1, rate=0), 50, 200, timeout=5)
    assert packed(maze) == packed(generate(50, 200, 1)) and maze.repairs == 0


def test_giving_up_keeps_the_rows(tmp_path):
    board, path = LossyBoard(1, rate=0), tmp_path / "maze.eller"
    maze, cells = streamed(board, 50, 900, timeout=3), []

    def die_half_way(done):
        cells.append(done)
        board.dead = done > 50 * 400

    with pytest.raises(EllerError, match="gave up after 3 seconds"):
        save(maze, path, reporter=Watching(die_half_way))
    with open_maze(path) as kept:
        assert kept.cells == cells[-1] > 50 * 400 and maze.repairs == 0
    resume(path, lambda width, height, *_: streamed(LossyBoard(2, rate=0), width, height))
    assert path.read_bytes() == file_bytes(tmp_path, 50, 900, 1)


def test_a_port_that_opens_but_stays_broken_is_reported_once():
    board, notes, reporter = LossyBoard(1, rate=0), [], Reporter()
    reporter.note = notes.append
    link = connection.Connection(lambda: board, timeout=5, reporter=reporter)
    link.greet()
    board.dead = True
    with pytest.raises(EllerError, match="gave up"):
        link.greet()
    assert notes == ["the port has gone: waiting for it to come back"]


def test_an_endless_stream_closes_even_with_its_board_gone():
    board = LossyBoard(1, rate=0)
    maze = streamed(board, 50, None)
    cursor = maze.cursor()
    rows = cursor.read(7)
    board.dead = True
    maze.finish()
    assert rows + cursor.read(9) == packed(generate(50, 8, *maze.recipe))


def test_a_board_at_its_repl_is_woken_and_one_without_firmware_is_named():
    board = LossyBoard(1, rate=0)
    board.at_repl = True
    assert packed(streamed(board, 5, 5)) == packed(generate(5, 5, 1))
    with pytest.raises(EllerError, match="not running eller: run `eller install`"):
        packed(streamed(LossyBoard(1, rate=0, has_firmware=False), 5, 5))
