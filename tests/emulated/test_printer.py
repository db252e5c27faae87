"""Receipts from the emulated Pico, on a modelled printer, decoded by emupos."""

import pytest

from eller_host import generate
from rig import oracle
from rig.board import PROMPT
from rig.mazes import packed
from rig.pico import Pico
from rig.printer import ThermalPrinter, assert_is_the_maze, decode, finished

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("image")]


def test_a_paper_out_in_mid_maze_loses_nothing_and_serial_stays_alive():
    pico = Pico.flashed("pico-printer")
    printer = ThermalPrinter(pico, 9600)
    printer.paper_lines = 22
    assert "width must be" in pico.boot().type("print 128x2")
    assert "printing" in pico.type("print 24x3 seed=7")
    pico.until(lambda: not printer.paper_lines)
    pico.run(1)
    assert "out of paper" in pico.type("info") and "being printed" in pico.type("print 5x5")
    assert packed(pico.stream(30, 9)) == packed(generate(30, 9, 1))
    printer.paper_lines = 999
    assert_is_the_maze(finished(pico, printer), 24, 3, 7)
    assert printer.heat == (11, 120, 40)

    printer.paper_lines = 0
    pico.run(1)
    pico.type("print 5x5")
    pico.run(0.2)
    assert ["given up" in pico.type("print stop") for _ in range(2)] == [False, True]


@pytest.mark.parametrize("closed_by", ["key", "button"])
def test_a_slow_printers_busy_pin_is_obeyed_until_the_maze_is_closed(closed_by):
    wiring = "PRINTER = {'tx': 4, 'busy': 6, 'baud': 115200, 'button': 15}"
    pico = Pico.flashed("pico", wiring)
    printer = ThermalPrinter(pico, 115200, busy_pin=6, line_seconds=0.04)
    pico.boot().type("print 90xinf seed=3")
    pico.until(lambda: len(printer.printed) > 500)
    pico.usb.sent += b"\x02"  # as a program does before it greets
    assert "90xinf" in pico.type("Info")
    if closed_by == "key":
        pico.usb.sent += b"q"
    else:
        pico.mcu.gpio[15].set_input_value(False)
    data = finished(pico, printer)
    height = int(pico.type("info").split("90x")[1].split()[0])
    assert printer.fullest > 200 and printer.heat is None and pico.mcu.gpio[6].pullup_enabled
    assert_is_the_maze(data, 90, height, 3, **oracle.winding(90))  # as for an endless maze


def test_a_print_is_given_up_only_when_held_up_and_the_next_one_is_whole():
    pico = Pico.flashed("pico", "PRINTER = {'tx': 4, 'busy': 6, 'baud': 115200}")
    printer = ThermalPrinter(pico, 115200, busy_pin=6)
    pico.boot().type("print 90x9 seed=3")
    pico.until(lambda: len(printer.printed) > 500)
    assert not any("given up" in pico.type("print stop") for _ in range(3))

    printer.paper_lines = 0
    pico.run(2.5)
    assert "the busy pin, GP6, stays high" in pico.type("info")
    assert "given up" in pico.type("print stop")
    printer.paper_lines = 999
    pico.type("print 40x2 seed=3")
    data = finished(pico, printer)
    second = data.rindex(b"\x1b@")
    assert second > 0 and "40x2 seed=3" in decode(data)[1]
    assert (second - 2) % (8 + 4 * 48) == 0  # whole rasters after the first reset
    assert_is_the_maze(data[second:], 40, 2, 3)


@pytest.mark.parametrize("busy_pin", [None, 6])
def test_tall_bands_never_overrun_the_printer_and_survive_ctrl_c(busy_pin):
    wiring = {"tx": 4, "baud": 115200, "band": 16} | ({"busy": busy_pin} if busy_pin else {})
    pico = Pico.flashed("pico", f"PRINTER = {wiring}")
    printer = ThermalPrinter(pico, 115200, busy_pin)
    pico.boot().type("print 90x9 seed=3")
    pico.until(lambda: len(printer.printed) > 100)
    pico.usb.sent += b"\x03"
    pico.expect(b">>> ")
    pico.usb.sent += b"\x04"
    pico.expect(PROMPT)
    pico.type("print 90x5 seed=3")
    data = finished(pico, printer)
    assert data[2:10] == b"\x1dv0\x00\x30\x00\x10\x00"  # 48 bytes a line, and 16 lines
    assert_is_the_maze(data[data.rindex(b"\x1b@") :], 90, 5, 3, band_lines=16)
