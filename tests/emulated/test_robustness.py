"""Nothing that comes over a link may end the server or hold up its loop."""

import random

import pytest

from eller_host import generate
from eller_host.link.frames import encode_request
from eller_host.provision import boardfile
from rig.board import PROMPT
from rig.checks import assert_puzzle
from rig.chips import on_rp2350js
from rig.mazes import packed
from rig.panels import ATTACH, MATRICES
from rig.pico import Pico
from rig.printer import ThermalPrinter
from rig.screen import Screen

pytestmark = pytest.mark.usefixtures("image")

VERBS = [
    "maze",
    "maze 3x2",
    "new",
    "mode",
    "next",
    "pause",
    "set",
    "set cell",
    "level",
    "print",
    "info",
    "help",
    "$open 1",
    "$load 1",
]
WORDS = ["a", "seed=1", "seed=", "join=1e999", "drop=nan", "9" * 90, "=", "x", "-1", "\xff", "{}"]


def nasty_line(draw):
    kind = draw.randrange(4)
    if kind == 0:  # Ctrl-C is left out: it is meant to reach the REPL
        return draw.randbytes(draw.randint(1, 300)).replace(b"\3", b"")
    words = [draw.choice(VERBS), *draw.choices(WORDS, k=draw.choice([0, 1, 3, 15, 16]))]
    if kind == 1:
        words[1:] = draw.choice("a1=") * draw.choice([100, 120, 140, 160, 195])
    line = " ".join(words)
    return encode_request(line[1:]) if line[0] == "$" else line.encode("latin-1")


@pytest.mark.parametrize(
    "board",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (name != "ssd1306-128x32"))
        for name in boardfile.stock_boards()
        if name not in MATRICES
    ],
)
def test_each_board_drives_its_pins_and_no_input_ends_its_server(board):
    if board == "pico-fast":  # rp2040py has one core
        pico = on_rp2350js(board)
    elif board in ATTACH:  # Starting takes most of the time, so one start serves both purposes.
        screen = Screen(board, "START = 'puzzle'")
        pico = screen.pico
        assert_puzzle(screen)
        for pin in screen.wiring.get("LED", {}).values():
            assert pico.mcu.gpio[pin].value.name == "HIGH"  # which is off
    else:
        pico = Pico.flashed(board)
        if board == "pico-printer":
            ThermalPrinter(pico, 9600)
        pico.boot()
    draw = random.Random(board)
    counts = (100, 120, 140, 160) if board == "ssd1306-128x64" else (160,)
    lines = [b"new" + b" a" * count for count in counts]
    for line in lines + [nasty_line(draw) for _ in range(1 + len(counts))]:
        pico.usb.sent += line + b"\r" + encode_request("hello 7")
        heard = pico.expect(b"widest=")
        assert b"Traceback" not in heard and b"memory alloc" not in heard, line
    assert packed(pico.stream(30, 9)) == packed(generate(30, 9, 1))


@pytest.fixture
def screen():
    """With a display and both links."""
    screen = Screen("ssd1306-128x32", "UART = {'tx': 0, 'rx': 1}\nSPEED = 20")
    screen.pico.until(lambda: screen.panel.scrolled)
    return screen


def assert_the_screen_and_the_uart_go_on(screen, seconds):
    pico, scrolled = screen.pico, screen.panel.scrolled
    pico.until(lambda: screen.panel.scrolled > scrolled + 2, seconds)
    pico.uart.sent += b"info\r"
    pico.until(lambda: b"widest" in pico.uart.received, 0.3)


def test_half_a_request_freezes_nothing(screen):
    screen.pico.usb.sent += b"$send 12 0"
    screen.pico.run(0.05)
    assert_the_screen_and_the_uart_go_on(screen, 0.3)
    screen.pico.usb.sent += b"\r"
    screen.pico.expect(b"damaged request", 0.1)


@pytest.mark.slow
def test_nor_does_a_terminal_that_has_stopped_reading(screen):
    screen.pico.usb.reading = False
    screen.pico.usb.sent += b"maze 40xinf\r"
    screen.pico.run(0.2)
    assert_the_screen_and_the_uart_go_on(screen, 4)


def test_a_terminal_that_echoes_gets_one_maze_and_then_silence():
    pico, said = Pico.flashed().boot(), bytearray()
    pico.usb.sent += b"maze 4x2 seed=1\r"
    for _ in range(150):
        pico.run(0.01)
        said += pico.usb.received
        pico.usb.sent += pico.usb.received.replace(b"\r", b"\n")
        pico.usb.received.clear()
    assert said.count(b"+--+--+--+--+") == 2 and said.count(PROMPT) < 4
    assert "widest" in pico.type("info")
