"""Rules of the released firmware and board files that no recording shows."""

import json
import re
import shutil
from pathlib import Path

import pytest

from eller import Maze
from eller.grid import STEPS
from eller.server.part import DIRECTIONS
from eller_host import EllerError
from eller_host.link.frames import Decoder, encode_request
from eller_host.link.simulated import SimPort
from eller_host.provision import boardfile
from rig import oracle

from .observing import answer
from .screen import SCREEN_BOARD, load_mode, pretend_to_be_a_board

LCD = 'PANEL = "st7789"\nSIZE = (240, 240)\nSPI = {"sck": 2, "mosi": 3, "dc": 6%s}\n'


def test_an_spi_bus_may_not_take_the_uarts_pin_for_its_input():
    uart = 'UART = {"tx": 16, "rx": 17}'
    with pytest.raises(EllerError, match=r"miso.*GP16.*UART"):
        boardfile.parse("mine.py", LCD % "" + uart)
    assert boardfile.parse("mine.py", LCD % ', "miso": 4' + uart).settings["UART"]["tx"] == 16


def test_the_descent_speeds_up(tmp_path):
    with pretend_to_be_a_board(tmp_path) as clock:
        mode = load_mode("descent", SCREEN_BOARD, {"seed": 1})
        frames, reached = mode.draw(), {}
        mode.act("up")  # past the card
        while mode.grid.top < 110:
            mode.y = mode.grid.top + 3  # carried along, so that it is never lost
            clock.now += next(frames)
            reached.setdefault(mode.grid.top, clock.now)
    assert reached[110] - reached[100] < 0.8 * (reached[11] - reached[1])


def test_a_level_with_another_seed_sets_no_record(tmp_path):
    with pretend_to_be_a_board(tmp_path):
        mode = load_mode("play", SCREEN_BOARD, {"seed": 99})
        mode.act("up")  # past the card
        for x, y in list(mode.grid.path((0, 0), (mode.grid.width - 1, mode.grid.bottom - 1)))[1:]:
            mode.act(DIRECTIONS[STEPS.index((x - mode.x, y - mode.y))])
        assert mode.over and not list(tmp_path.iterdir())


def ask(port, request):
    return Decoder().feed(answer(port, encode_request(request)))


def test_the_board_sends_no_more_than_its_window():
    port = SimPort()
    window = int(re.search(rb"window=(\d+)", ask(port, "hello 1")[0].payload)[1])
    ask(port, "open 2 1000 1000 7 150 100 0")
    assert sum(len(frame.payload) for frame in ask(port, f"send 2 0 {window + 999}")) == window


def test_a_checkpoint_that_is_too_long_is_refused_as_such():
    port = SimPort()
    ask(port, "open 2 8 9 7 150 100 4")
    (frame,) = ask(port, "load 2 4 0 AAAA")  # three bytes, for a row of two
    assert (frame.kind, frame.payload) == (ord("E"), b"the checkpoint is too long")


def test_the_first_row_starts_from_no_sets():
    maze, two_cells_joined = Maze(4, 9, 7), b"\x06"
    maze.restore(1, two_cells_joined)
    with pytest.raises(ValueError, match="not a checkpoint"):
        maze.restore(0, two_cells_joined)


def test_a_released_walk_is_taken_up_whole(tmp_path):
    """It follows the solution of level 9 for 25 steps, with a second between two steps."""
    flash = shutil.copytree(Path(__file__).with_name("494dc14") / "flash", tmp_path / "flash")
    walk = json.loads((flash / "eller_walk.json").read_text())
    tiles = oracle.maze_grid(22, 16, 9, join=walk["join"], drop=walk["drop"])
    path = oracle.path(tiles, (0, 0), (21, 15))
    with pretend_to_be_a_board(flash):
        mode = load_mode("play", SCREEN_BOARD)
        assert {"Level 9", "22x16 seed=9", "25 steps in"} < set(mode.title())
        mode.act("up")  # past the card
        assert (mode.x, mode.y) == path[25]
        for x, y in path[26:]:
            mode.act(DIRECTIONS[STEPS.index((x - mode.x, y - mode.y))])
        assert f"{len(path) - 1} steps" in mode.card
    assert json.loads((flash / "eller_records.json").read_text())["best 9"] == walk["ms"] > 23_000
