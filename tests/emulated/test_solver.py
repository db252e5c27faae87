"""The band solver on the emulated Pico. `make bench ARGS=solver` prints a far larger maze."""

import re

import pytest

from rig.board import PROMPT
from rig.pico import Pico

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("image")]


def test_a_maze_of_several_bands_is_printed_with_the_pcs_solution(eller):
    pico = Pico.flashed().boot()
    on_the_pc = eller("generate 333x40 --seed 5 --style blocks --solution").out
    assert pico.type("maze 333x40 seed=5 blocks solution").startswith(on_the_pc)


def test_the_tallest_that_is_offered_starts_says_so_and_can_be_stopped():
    pico = Pico.flashed().boot()
    refusal = pico.type("maze 1000x999999 solution")
    height = int(re.fullmatch(r"error: too big to solve: (\d+) such rows fit\n", refusal)[1])
    assert pico.type(f"maze 1000x{height + 1} solution") == refusal
    pico.usb.sent += b"maze 1000x%d solution\r" % height
    assert re.search(rb"solving: \d%\r\n$", pico.expect(b"%\r\n"))
    pico.usb.sent += b"\x1b"
    pico.expect(b"stopped\r\n" + PROMPT, 0.1)
