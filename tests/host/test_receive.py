"""The client to copy, and the record run, against the simulated board."""

import re
import runpy
import subprocess
import sys
import threading
from itertools import islice
from types import SimpleNamespace

import pytest
import serial
from hypothesis import given
from hypothesis import strategies as st

from eller_host import generate
from eller_host.link import simulated
from rig.mazes import ROOT, WINDING_SIZES, packed

SCRIPT = ROOT / "host_tools/examples/receive.py"
receive = SimpleNamespace(**runpy.run_path(SCRIPT))


@pytest.fixture
def small_board(monkeypatch):
    """Its widest rows are 4,200 columns whole, and 8,400 in slices."""
    monkeypatch.setattr(simulated, "MEMORY", 2100)


@pytest.fixture
def url(small_board):
    board = simulated.TcpSim(0)
    threading.Thread(target=board.serve_forever, daemon=True).start()
    return board.url


def test_rows_come_whole_in_slices_and_endlessly(url):
    with serial.serial_for_url(url, timeout=10) as port:
        endless = b"".join(islice(receive.rows(port, 50, None, 7), 1500))
        assert endless == b"".join(generate(50, None, 7).bands(0, 1500))
        for size in ((1, 1), (333, 70), (8400, 12)):  # These follow the rest of the endless one.
            assert b"".join(receive.rows(port, *size, 7)) == packed(generate(*size, 7))


@given(st.sampled_from(WINDING_SIZES) | st.tuples(st.integers(1, 9999), st.integers(1, 10**9)))
def test_its_defaults_are_ellers(size):
    assert receive.thresholds(*size) == generate(*size, 1).recipe.numbers()[1:]


def test_the_script_prints_digits_or_one_line_about_a_fault(url, eller):
    def run(*words):
        line = [sys.executable, "-I", SCRIPT, *map(str, words)]
        return subprocess.run(line, capture_output=True, text=True, timeout=60)

    assert run(url, 12, 5, 7).stdout == eller("generate 12x5 --seed 7 --style digits").out
    assert re.fullmatch("the board refuses: too wide.* 8400\n", run(url, 8401, 5, 7).stderr)
    assert run().stderr.startswith("usage:")


def test_max_is_the_boards_widest_and_a_file_gets_a_summary(small_board, eller):
    said = eller("stream maxx3 --seed 1 --port sim -o m.eller").err.splitlines()
    assert said[0] == "m.eller: 8400x3, seed 1"
    assert re.fullmatch(r"The simulated board sent 25,200 cells in .* s: .* a second\.", said[1])
    assert "2,100 bytes" in said[2] and "perfect" in said[3]
    assert "use `eller stream`" in eller("generate maxx3", 2).err
    assert eller("stream 9x3 --seed 1 --port sim").err == ""


def test_a_maze_that_was_received_only_in_part_is_not_called_perfect(eller):
    said = eller("stream 9x30 --seed 1 --crop 0,0,5x5 --port sim -o m.txt").err
    assert "sent" in said and "perfect" not in said
