"""An owner's own display, e-paper, and rows for other programs, on the emulated Pico."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from eller_host import generate, open_maze
from rig import oracle
from rig.board import PROMPT
from rig.mazes import ROOT, packed
from rig.pico import Pico
from rig.published import ssd1306_driver
from rig.screen import Screen
from rig.wires import I2c

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("image")]

# The manual's two examples: each is a board file and then its module.
EXAMPLES = (ROOT / "docs/boards.md").read_text("utf-8").partition("## Any display")[2]
BLOCKS = re.findall(r'```\w+\n(?:""".*?""")?(.*?)```', EXAMPLES, re.DOTALL)
OLED, OLED_MODULE, PAPER, PAPER_MODULE = BLOCKS[:4]

# Like Waveshare's driver, but it says what is done to it, and when.
PAPER_DRIVER = b"""
import framebuf, time, binascii
class EPD_2in9(framebuf.FrameBuffer):
    def __init__(self):
        self.buffer = bytearray(128 * 296 // 8)
        super().__init__(self.buffer, 128, 296, framebuf.MONO_HLSB)
    def init(self):
        print("<init>")
    def display(self, image):
        print("<refresh", time.ticks_ms(), binascii.hexlify(image).decode() + ">")
    def sleep(self):
        print("<sleep>")
"""


class WholeFrames:
    """An SSD1306 to which a driver sends all 1,024 bytes each time."""

    plugged, bytes = True, 0

    def __init__(self, pico):
        self.received = bytearray()
        self.data, self.command = self.received.extend, lambda byte: None
        I2c().connect(pico, self)

    def lit(self):
        pages = np.frombuffer(self.received[-1024:], np.uint8).reshape(8, 128)
        return np.unpackbits(pages, axis=0, bitorder="little")


def test_a_published_driver_shows_the_same_pixels_as_our_own():
    ours = Screen("ssd1306-128x64", "START = 'puzzle'\n")
    files = {"my_oled.py": OLED_MODULE.encode(), "ssd1306.py": ssd1306_driver()}
    pico = Pico.flashed("pico", OLED + "START = 'puzzle'\n", files=files)
    theirs = WholeFrames(pico)
    pico.boot()
    for lines in (["new seed=3"], ["next", "next"], ["level 2", "up", "down", "right"]):
        for line in lines:
            assert "framebuf 128x64 ok" in pico.type(line)
            ours.pico.type(line)
            ours.settle()
        ours.settle()
        lit = ours.picture()[:, :, 0] > 0
        pico.until(
            lambda lit=lit: not len(theirs.received) % 1024 and (theirs.lit() == lit).all(), 5
        )
    for mode in ("scroll", "descent"):
        shown = len(theirs.received)
        assert mode in pico.type(f"mode {mode}")
        pico.until(lambda shown=shown: len(theirs.received) >= shown + 1024, 2)

    theirs.plugged = False
    pico.type("mode scroll")
    pico.until(lambda: "has failed: OSError" in pico.type("info"), 9)
    theirs.plugged = True
    pico.until(lambda: "128x64 ok" in pico.type("info"), 9)


@pytest.mark.parametrize(
    ("files", "fault"),
    [({}, "no module named 'my_oled'"), ({"my_oled.py": b"def build():\n 1/0"}, "ZeroDivision")],
)
def test_a_missing_or_failing_driver_is_reported_and_serial_goes_on(files, fault):
    pico = Pico.flashed("pico", OLED, files=files).boot()
    pico.run(0.05)
    pico.usb.received.clear()
    assert fault in pico.type("info")
    assert packed(pico.stream(30, 9)) == packed(generate(30, 9, 1))


def refresh(pico, seconds=20):
    """When it came, and the black pixels. The panel must be woken before and put to sleep after."""
    said = pico.expect(b"<sleep>\r\n", seconds).decode()
    assert re.findall(r"<(\w+)", said) == ["init", "refresh", "sleep"]
    milliseconds, image = re.search(r"<refresh (\d+) (\w+)>", said).groups()
    black = 1 - np.unpackbits(np.frombuffer(bytes.fromhex(image), np.uint8)).reshape(296, 128)
    return int(milliseconds) / 1000, black


def test_e_paper_is_refreshed_once_for_each_picture_and_never_too_soon():
    files = {"my_paper.py": PAPER_MODULE.encode(), "epaper.py": PAPER_DRIVER}
    wiring = PAPER.replace("SLOW = 180", "SLOW = 20").replace("DWELL = 3600", "DWELL = 60")
    pico = Pico.flashed("pico", wiring, files=files)
    pico.expect(b"type help")
    pico.usb.received.clear()
    first, puzzle = refresh(pico)
    width, height, seed = map(int, re.search(r"(\d+)x(\d+) seed=(\d+)", pico.type("info")).groups())
    _, join, drop = generate(width, height).recipe.numbers()
    walls = np.array(oracle.maze_grid(width, height, seed, join=join, drop=drop))
    top, left = np.argwhere(puzzle)[0]
    assert (puzzle[top + 9 :: 9, left + 4 :: 9][: height - 1, :width] == walls[2:-1:2, 1::2]).all()

    for level in (False, True, False, True):  # The second press comes before anything is shown.
        pico.set_pin(15, level)
        pico.run(0.08)
    assert "solution, to be shown in" in pico.type("info")
    pico.run(3)
    pico.skip(14)
    second, solved = refresh(pico)
    assert second - first >= 20 and (solved != puzzle).any()

    pico.skip(58)
    third, _ = refresh(pico)
    assert third - second >= 60 and f"seed={seed} " not in pico.type("info")
    pico.usb.sent += b"\x03"
    pico.expect(b">>> ")
    pico.usb.sent += b"\x04"
    pico.expect(PROMPT)
    assert re.search(r"to be shown in (19|20|21) s", pico.type("info"))


def test_a_program_with_its_own_loop_gets_the_right_colours_at_any_depth():
    seen = Pico.flashed().python("""
        import framebuf
        from eller.display import show_mazes
        class Display(framebuf.FrameBuffer):
            shown = 0
            def show(self):
                self.shown += 1
        seen = []
        for bits, kind in ((4, framebuf.GS4_HMSB), (8, framebuf.GS8), (16, framebuf.RGB565)):
            display = Display(bytearray(41 * 40 * 2), 41, 40, kind)
            colours = {"background": 0x0000FF, "wall": 0xFF0000}
            screen = show_mazes(display, (41, 40), bits, START="puzzle", COLORS=colours)
            while not display.shown:
                screen.tick()
            seen.append(sorted({display.pixel(x, y) for x in range(41) for y in range(40)}))
        print(seen)
    """)
    assert seen == [[0, 15], [0x03, 0xE0], [0x00F8, 0x1F00]]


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


def test_braids_word_seeds_and_the_example_receiver(eller):
    pico = Pico.flashed().boot()
    on_the_pc = eller("generate 45x12 --seed otter --braid 0.6 --style digits").out
    assert pico.type("maze 45x12 seed=Otter braid=0.6 digits").startswith(on_the_pc)
    for words in ("braid=1 digits", "digits"):  # The widest that is offered must start.
        most = int(pico.type(f"maze 999999x9 {words}").split()[-1])
        pico.usb.sent += f"maze {most}x9 {words}\r".encode()
        pico.until(lambda: re.search(rb"[0-9a-f]{999}", pico.usb.received))
        pico.usb.sent += b"\x1b"
        pico.expect(b"stopped\r\n" + PROMPT)
    with pico.serving() as url:
        line = [sys.executable, ROOT / "host_tools/examples/receive.py", url, "333", "70", "7"]
        rows = subprocess.check_output(line, text=True, timeout=120)
    assert bytes.fromhex(rows) == packed(generate(333, 70, 7))
