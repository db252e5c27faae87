"""Rows for other programs, on the emulated Pico."""

import re
from pathlib import Path

import pytest

from eller_host import generate, open_maze
from rig import oracle
from rig.board import PROMPT
from rig.mazes import packed
from rig.pico import Pico

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("image")]


def test_digits_from_the_uart_at_power_up_are_the_maze_and_others_get_through(eller):
    pico = Pico.flashed("pico-uart", 'AUTORUN = "maze 16xinf digits"')
    pico.until(lambda: len(pico.uart.received) > 600)
    pico.uart.sent += b"q"
    pico.until(lambda: re.search(rb"seed=\d+\r\n" + PROMPT, pico.uart.received))
    Path("log.txt").write_bytes(pico.uart.received)
    height, seed = map(int, re.search(rb"16x(\d+) seed=(\d+)", pico.uart.received).groups())
    assert f"perfect: 16x{height}" in eller("verify log.txt").out
    with open_maze("log.txt") as logged:
        assert packed(logged) == b"".join(oracle.rows(16, height, seed))

    def at_power_up():
        pico.reset()
        pico.uart.received.clear()
        pico.usb.received.clear()
        pico.until(lambda: len(pico.uart.received) > 100 and pico.connected)

    at_power_up()
    pico.usb.sent += b"info\r"
    pico.expect(b"widest:")
    at_power_up()
    assert packed(pico.stream(30, 9)) == packed(generate(30, 9, 1))
    at_power_up()
    pico.usb.sent += b"\x03"
    pico.expect(b">>> ")


def test_braids_word_seeds_and_the_widest_digits(eller):
    pico = Pico.flashed().boot()
    on_the_pc = eller("generate 45x12 --seed otter --braid 0.6 --style digits").out
    assert pico.type("maze 45x12 seed=Otter braid=0.6 digits").startswith(on_the_pc)
    for words in ("braid=1 digits", "digits"):  # The widest that is offered must start.
        most = int(pico.type(f"maze 999999x9 {words}").split()[-1])
        pico.usb.sent += f"maze {most}x9 {words}\r".encode()
        pico.until(lambda: re.search(rb"[0-9a-f]{999}", pico.usb.received))
        pico.usb.sent += b"\x1b"
        pico.expect(b"stopped\r\n" + PROMPT)
