"""The firmware as it is copied by hand: source, and a board file that nobody has checked."""

from itertools import pairwise

import pytest

from eller.grid import STEPS
from eller.server.part import DIRECTIONS
from eller_host import generate, solve
from eller_host.link import selftest
from eller_host.provision import boardfile
from rig.board import PROMPT, source_files
from rig.image import further_images
from rig.mazes import packed
from rig.pico import Pico
from rig.screen import Screen

pytestmark = pytest.mark.usefixtures("image")

OFFICIAL = [path for path in further_images() if "PICO-" in path.name]
OLED = boardfile.load("ssd1306-128x64").text


@pytest.mark.slow
@pytest.mark.parametrize("base", OFFICIAL or [None], ids=lambda path: path and path.stem)
def test_source_with_no_board_file_streams_the_pinned_mazes_and_its_widest(base):
    pico = Pico.flashed(base=base, files=source_files() | {"eller_board.py": None}).boot()
    link = pico.connection()
    kernel = next(result for result in selftest.examine(link) if result.name == "kernel")
    assert kernel.verdict == "ok" and "panel: none" in pico.type("info")
    typed, facts = pico.widest_typed(), link.greet()
    link.request("slide", 5, facts["slide"], 2, 1, 150, 100, 0, 4096)
    assert link.reply(5).position == int(facts["slide"]) // 4 > 150_000
    pico.usb.sent += f"maze {typed}x2\r".encode()
    pico.expect(b"+--+--+", 12)


@pytest.mark.slow
def test_source_plays_on_the_largest_panel():
    screen = Screen("pimoroni-display-2", "START = 'play'", files=source_files())
    screen.pico.type("up")  # past the card
    screen.redrawn()
    assert {1, 3, 4} < set(screen.codes().flat)  # walls, the player and the finish
    for (x, y), (next_x, next_y) in pairwise(solve(generate(6, 4, 1)).cells()):
        said = screen.pico.type(DIRECTIONS[STEPS.index((next_x - x, next_y - y))])
    assert "level 1 finished" in said


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        (OLED + "SPEEED = 3", "eller_board.py: there is no setting SPEEED, only PANEL, "),
        pytest.param("\nPANEL = 'ssd1306", "py, line 2: invalid syntax", marks=pytest.mark.slow),
        pytest.param("PANEL = ssd1306", "py, line 1: name 'ssd1306' isn't", marks=pytest.mark.slow),
        pytest.param(OLED.replace("5}", "7}"), "two different buses", marks=pytest.mark.slow),
        pytest.param(OLED + "ROTATE = 45", "ROTATE must be one of 0, 90", marks=pytest.mark.slow),
        pytest.param("UART = 5\nCORES = 1", "UART must be a dict", marks=pytest.mark.slow),
    ],
    ids=["name", "syntax", "quotes", "pins", "value", "uart"],
)
def test_a_mistake_in_the_board_file_is_one_line_and_serial_works(text, mistake):
    pico = Pico.flashed(files={"eller_board.py": text.encode()})
    pico.expect(b"error: eller_board.py")
    assert pico.expect(PROMPT).count(b"\n") == 1
    assert mistake in pico.type("info").splitlines()[-1]
    assert packed(pico.stream(9, 9)) == packed(generate(9, 9, 1))


@pytest.mark.slow
def test_a_screen_that_does_not_fit_leaves_serial_working():
    pico = Pico.flashed("pimoroni-display-2", files={"boot.py": b"mine = bytearray(140_000)"})
    pico.expect(b"error: eller_board.py: memory allocation failed")
    assert packed(pico.stream(9, 9)) == packed(generate(9, 9, 1))


@pytest.mark.slow
def test_a_mistaken_clock_is_not_set_and_the_uart_still_works():
    text = b"CLOCK = 400_000_000\nUART = {'tx': 0, 'rx': 1}"
    pico = Pico.flashed(files={"eller_board.py": text})
    pico.until(lambda: b"CLOCK must be a whole number from" in pico.uart.received)
    assert packed(pico.stream(9, 9, line=pico.uart)) == packed(generate(9, 9, 1))
    assert pico.python("import machine; print(machine.freq())") == 125_000_000
