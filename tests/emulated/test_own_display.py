"""An owner's own display on the emulated Pico, with other projects' drivers unchanged."""

import json
import re
from types import SimpleNamespace

import numpy as np
import pytest

from eller_host import generate
from eller_host.provision import boardfile
from eller_host.simulator.edges.matrix import Max7219
from rig import oracle
from rig.board import PROMPT
from rig.checks import WAYS, solution
from rig.mazes import ROOT, packed
from rig.panels import leds
from rig.paper import UC8179, Paper
from rig.pico import Pico
from rig.published import plain_driver, published, ssd1306_driver
from rig.screen import Screen
from rig.wires import I2c, Latched, Spi

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("image")]

# The manual's two examples: each is a board file and then its module.
EXAMPLES = (ROOT / "docs/boards.md").read_text("utf-8").partition("## Any display")[2]
BLOCKS = re.findall(r'```\w+\n(?:""".*?""")?(.*?)```', EXAMPLES, re.DOTALL)
OLED, OLED_MODULE, PAPER, PAPER_MODULE = BLOCKS[:4]


def wiring_for(size, bits, extra=""):
    return f"PANEL = 'framebuf'\nDISPLAY = 'mine'\nSIZE = {size}\nBITS = {bits}\n{extra}\n"


def flashed(wiring, module, **files):
    name = boardfile.parse("mine.py", wiring).settings["DISPLAY"]
    return Pico.flashed("pico", wiring, files={f"{name}.py": module.encode()} | files)


def nano_gui(name):
    palette = "drivers/boolpalette.py"
    return {palette: published(f"nano-gui/{palette}"), "driver.py": published(f"nano-gui/{name}")}


def puzzle_of(pico, shape, cell, wall):
    """The pixels of the walls of the puzzle that `info` names, from the oracle."""
    found = re.search(r"puzzle (\d+)x(\d+) seed=(\d+)", pico.type("info"))
    width, height, seed = map(int, found.groups())
    pixels = np.array(oracle.maze_grid(width, height, seed))
    for axis in (0, 1):
        pixels = np.repeat(pixels, np.resize([wall, cell], pixels.shape[axis]), axis)
    spare = np.subtract(shape, pixels.shape)
    assert spare.max() < cell + wall
    return np.pad(pixels, [(side // 2, side - side // 2) for side in spare])


def assert_on_paper(pico, paper, cell=3, wall=1):
    """Its last picture is the puzzle, but for the two gates and their marks."""
    black = paper.refreshes[-1][1]
    pico.usb.received.clear()
    wrong = black != puzzle_of(pico, black.shape, cell, wall)
    assert wrong.sum() == 2 * cell * (cell + wall) and not paper.powered


def refreshed(pico, paper, count):
    """Wait until the panel has had so many refreshes, and the board answers again."""
    pico.until(lambda: len(paper.refreshes) >= count or (paper.busy and pico.skip(0.1)), 60)
    pico.usb.sent += b"$\r"
    pico.until(lambda: b"damaged request" in pico.usb.received or pico.skip(0.1))
    pico.expect(b"damaged request\r\n" + PROMPT)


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
    pico = flashed(OLED + "START = 'puzzle'\n", OLED_MODULE, **{"ssd1306.py": ssd1306_driver()})
    theirs = WholeFrames(pico)
    pico.boot()
    for lines in (
        ["set cell 13", "new seed=3", "next", "next"],
        ["set reset", "set rotate 90", "level 2", "up", "down", "right"],
        ["set rotate 180", "pause"],
        ["set rotate 270", "pattern"],
    ):
        for line in lines:
            assert "error" not in pico.type(line) + ours.pico.type(line)
        ours.settle(0.15)
        lit = ours.panel.picture()[:, :, 0] > 0
        pico.until(
            lambda lit=lit: not len(theirs.received) % 1024 and (theirs.lit() == lit).all(), 9
        )

    theirs.plugged = False
    pico.type("mode scroll")
    pico.until(lambda: "has failed: OSError" in pico.type("info"), 9)
    theirs.plugged = True
    pico.until(lambda: "128x64 ok" in pico.type("info"), 9)


def test_a_program_with_its_own_loop_gets_the_right_colours_and_scrolls_every_way():
    colours, pictures = Pico.flashed().python("""
        import framebuf
        from eller.display import show_mazes
        class Display(framebuf.FrameBuffer):
            shown = 0
            def show(self):
                self.shown += 1
        def picture(bits, kind, frames, **settings):
            display = Display(bytearray(41 * 37 * 2), 41, 37, kind)
            screen = show_mazes(display, (41, 37), bits, SPEED=250, CELL=3, WALL=1, **settings)
            screen.new({"seed": 5})
            while display.shown < frames:
                screen.tick()
            return [[display.pixel(x, y) for x in range(41)] for y in range(37)]
        colours, own = [], {"background": 0x0000FF, "wall": 0xFF0000}
        for bits, kind in ((4, framebuf.GS4_HMSB), (8, framebuf.GS8), (16, framebuf.RGB565)):
            colours.append(sorted(set(picture(bits, kind, 2, COLORS=own)[1])))
        turned = [picture(1, framebuf.MONO_VLSB, 9, ROTATE=90 * n) for n in range(4)]
        print([colours, turned])
    """)
    assert colours == [[0, 15], [0x03, 0xE0], [0x00F8, 0x1F00]]
    for quarters, picture in enumerate(pictures):
        seen = np.rot90(picture, quarters)
        maze = np.array(oracle.maze_grid(seen.shape[1] // 4, 99, 5))
        for axis in (0, 1):
            maze = np.repeat(maze, np.resize([1, 3], maze.shape[axis]), axis)
        assert any(np.array_equal(seen, maze[top:][: len(seen)]) for top in range(5, 20))


def test_a_palette_driver_gets_its_colours():
    module = """
from machine import Pin, SPI
from driver import ILI9341
def build():
    pins = [Pin(number, Pin.OUT, value=1) for number in (17, 20, 21)]
    return ILI9341(SPI(0, sck=Pin(18), mosi=Pin(19)), *pins, height=320, width=240, usd=True)
"""
    pico = flashed(wiring_for((240, 320), 4, "START = 'puzzle'"), module, **nano_gui("ili9341.py"))
    sent = bytearray()
    panel = SimpleNamespace(plugged=True, bytes=0, data=sent.extend, answer=int)
    panel.command = lambda byte: sent.clear()
    Spi(18, 19, 17, 20, 21).connect(pico, panel)
    pico.boot().until(lambda: len(sent) == 2 * 240 * 320 and any(sent))
    seen = np.frombuffer(bytes(sent), ">u2").reshape(320, 240)
    night = np.array([0x0884, 0x665E])  # 0x081020 and 0x60C8F0, in RGB565
    assert np.array_equal(seen, night[puzzle_of(pico, seen.shape, 9, 2)])


def test_a_driver_that_only_passes_the_drawing_on_runs_a_strip_of_leds():
    module = """
from machine import Pin, SPI
from max7219 import Matrix8x8
def build():
    return Matrix8x8(SPI(0, sck=Pin(18), mosi=Pin(19)), Pin(17), 4)
"""
    files = {"max7219.py": published("max7219/max7219.py")}
    pico = flashed(wiring_for((32, 8), 1, "START = 'puzzle'"), module, **files)
    panel = leds(lambda: Max7219((32, 8)), lambda: Latched(18, 19, 17, None))(pico)
    pico.boot().until(lambda: panel.picture().any(), 1)
    pico.run(0.05)
    assert np.array_equal(panel.picture()[:, :, 0] > 0, puzzle_of(pico, (8, 32), 1, 1))


def test_the_last_level_is_played_beside_a_picture_of_115_200_bytes():
    path = solution(99)
    recipe = dict(
        zip(("seed", "join", "drop"), generate(202, 151, 99).recipe.numbers(), strict=True)
    )
    (x, y), finish = path[-2:]
    walk = recipe | {"level": 99, "ranked": 1, "x": x, "y": y, "steps": 900, "ms": 1}
    module = plain_driver(240, 240) + "code = [bytearray(480) for _ in range(7)]"  # as Waveshare's
    pico = flashed(
        wiring_for((240, 240), 16), module, **{"eller_walk.json": json.dumps(walk).encode()}
    )
    assert packed(pico.boot().stream(300, 9)) == packed(generate(300, 9, 1))
    pico.skip(2)
    last_step = WAYS[finish[0] - x, finish[1] - y]
    for line in ("mode puzzle", "mode play", "up", "hint", "pause", "up", last_step):
        said = pico.type(line)
        pico.run(0.7)
        assert "error" not in said + pico.usb.received.decode()
    assert "level 99 finished" in said


def test_what_does_not_fit_in_memory_is_said_on_the_display():
    shown = Pico.flashed().python("""
        import framebuf
        from eller.display import show_mazes
        class Display(framebuf.FrameBuffer):
            def show(self):
                pictures.append(bytes(pixels))
        pictures, pixels = [], bytearray(1024)
        screen = show_mazes(Display(pixels, 128, 64, framebuf.MONO_VLSB), (128, 64), 1)
        screen.enter("play", {"level": 99})
        hoard = []
        try:
            while True:
                hoard.append(bytearray(7000))
        except MemoryError:
            pass
        try:
            screen.arrow(0)
        except MemoryError:
            expected = framebuf.FrameBuffer(pixels, 128, 64, framebuf.MONO_VLSB)
            expected.fill(0)
            expected.text("That does not", 12, 24)
            expected.text("fit in memory", 12, 32)
            print(pictures[-1] == pixels)
    """)
    assert shown


@pytest.mark.parametrize(
    ("size", "module", "fault"),
    [
        ((64, 64), "import sys\nsys.exit()", "DISPLAY mine has failed: SystemExit"),
        ((64, 64), plain_driver(64, 64, "sys.exit()"), "64x64 has failed: SystemExit"),
        ((64, 65), plain_driver(64, 64), r"lower than SIZE = \(64, 65\)"),
        ((64, 64), "class build:\n    def show(self): pass", "no blit.*holds 0 FrameBuffers"),
        ((320, 240), plain_driver(320, 240), r"at least 15\d{4} bytes, and there are 1[2-4]\d{4}"),
    ],
    ids=["exits", "exits later", "wrong size", "no buffer", "too large"],
)
def test_a_faulty_display_is_named_and_serial_goes_on(size, module, fault):
    pico = flashed(wiring_for(size, 16), module).boot()
    pico.run(0.05)
    pico.usb.received.clear()
    assert re.search(fault, pico.type("info"))
    assert packed(pico.stream(30, 9)) == packed(generate(30, 9, 1))


def test_what_a_display_prints_is_no_part_of_an_answer():
    pico = flashed(wiring_for((64, 64), 16, "SPEED = 250"), plain_driver(64, 64, "print('shown')"))
    connection, lines = pico.boot().connection(), []
    connection.greet()
    pico.run(0.1)
    connection.type("mode scroll", lines.append)
    assert [line.split()[0] for line in lines] == [b"panel:", b"screen:"]


def small_paper(wiring=PAPER, **options):
    pico = flashed(wiring, PAPER_MODULE, **{"epaper.py": published("waveshare/Pico_ePaper-2.9.py")})
    return pico, Paper(pico, (128, 296), **options)


def test_e_paper_is_refreshed_once_for_each_picture_and_never_too_soon():
    pico, paper = small_paper(PAPER.replace("SLOW = 180", "SLOW = 20\nDWELL = 60"))
    refreshed(pico, paper, 1)
    assert_on_paper(pico, paper, 7, 2)
    for level in (False, True, False, True):  # The second press comes before anything is shown.
        pico.set_pin(15, level)
        pico.run(0.08)
    assert "solution, to be shown in" in pico.type("info")
    pico.run(0.7)
    assert len(paper.refreshes) == 1
    pico.skip(19)
    refreshed(pico, paper, 2)
    pico.skip(60)
    refreshed(pico, paper, 3)
    (first, puzzle), (second, solved), (third, _) = paper.refreshes
    assert second - first >= 20 and third - second >= 60 and solved.sum() != puzzle.sum()
    assert_on_paper(pico, paper, 7, 2)
    pico.usb.sent += b"\x03"
    pico.expect(b">>> ")
    pico.usb.sent += b"\x04"
    pico.expect(PROMPT)
    assert re.search(r"to be shown in (19|20|21) s", pico.type("info")) and not paper.powered


def test_ctrl_c_waits_until_e_paper_sleeps():
    pico, paper = small_paper()
    pico.until(lambda: paper.busy)
    pico.usb.sent += b"\x03"
    pico.until(lambda: b">>> " in pico.usb.received or pico.skip(0.05))
    assert not paper.powered


def test_the_pc_waits_for_a_long_refresh_and_restarts_nothing():
    pico, paper = small_paper(seconds=13)
    pico.until(lambda: paper.busy)
    pico.usb.received.clear()
    step = pico.step
    pico.step = lambda seconds=0: pico.skip(0.02) or step()
    pico.connection().greet()
    pico.step = step
    refreshed(pico, paper, 1)
    assert_on_paper(pico, paper, 7, 2)


def test_e_paper_that_is_not_there_is_given_up():
    pico, paper = small_paper(seconds=999)
    pico.until(lambda: paper.busy)
    paper.busy = False  # The pin stays high, but nothing is there to be disturbed.
    for _ in range(60):
        pico.skip(1)
        pico.run(0.004)
    pico.until(lambda: not paper.powered)
    refreshed(pico, paper, 1)
    assert re.search("has failed: .*is it plugged in", pico.type("info"))


def test_a_panel_that_its_driver_clears_gets_its_maze_at_once():
    module = """
from epaper import EPD_4in2 as build
wake, sleep = build.EPD_4IN2_V2_Init, build.Sleep
def show(paper):
    paper.EPD_4IN2_V2_Display(paper.buffer_1Gray)
"""
    files = {"epaper.py": published("waveshare/Pico-ePaper-4.2_V2.py")}
    pico = flashed(wiring_for((400, 300), 1, "SLOW = 180\nINVERT = True"), module, **files)
    paper = Paper(pico, (400, 300))
    pico.skip(60)  # as after a soft reset
    refreshed(pico, paper, 2)
    assert_on_paper(pico, paper)


def test_a_refresh_that_outlasts_show_is_waited_for():
    wiring = wiring_for((400, 300), 1, "SLOW = 180")
    pico = flashed(wiring, "from driver import EPD as build", **nano_gui("pico_epaper_42_v2.py"))
    paper = Paper(pico, (400, 300), seconds=1.6)
    refreshed(pico, paper, 3)  # Its init() makes a refresh of its own.
    assert_on_paper(pico, paper)


def test_e_paper_that_leaves_too_little_memory_is_refused_and_asleep():
    module = "from epaper import EPD_7in5 as build\nshow = print"
    files = {"epaper.py": published("waveshare/Pico-ePaper-7.5.py")}
    pico = flashed(wiring_for((800, 480), 1, "SLOW = 180"), module, **files)
    paper = Paper(pico, (800, 480), UC8179)
    pico.boot().run(0.05)
    pico.usb.received.clear()
    assert re.search(r"does not fit in memory: it needs at least 1[45]\d{4}", pico.type("info"))
    assert not paper.powered
