"""The firmware's drivers against models of the controllers, on the emulated Pico's pins."""

import json
import random

import numpy as np
import pytest

from eller_host import generate
from eller_host.provision import boardfile
from eller_host.simulator.edges import framebuf
from rig.checks import WAYS, assert_matrix_puzzle, assert_puzzle, assert_scrolled_maze, solution
from rig.image import official_image
from rig.mazes import assert_continues, packed
from rig.panels import ATTACH, MATRICES, WAVESHARE, lcd, oled
from rig.pico import Pico
from rig.screen import Screen

pytestmark = pytest.mark.usefixtures("image")


def test_every_display_board_has_a_model():
    boards = boardfile.stock_boards()
    assert {*ATTACH, *MATRICES} == {
        name for name in boards if "PANEL" in boardfile.load(name).settings
    }


@pytest.fixture
def the_picos_letters(monkeypatch):
    """Give the simulator MicroPython's own font, so that cards and menus can be compared too."""
    font = Pico().python("""
        import framebuf
        font = bytearray(8 * 95)
        page = framebuf.FrameBuffer(font, 8 * 95, 8, framebuf.MONO_VLSB)
        page.text("".join(map(chr, range(32, 127))), 0, 0)
        print(bytes(font))
    """)
    pixels = np.unpackbits(np.frombuffer(font, np.uint8)[None], 0, bitorder="little").astype(bool)
    monkeypatch.setattr(
        framebuf, "shape_of", lambda letter: np.hsplit(pixels, 95)[ord(letter) - 32]
    )


def assert_the_same_pictures(real, simulated, steps, lines=None):
    """A step is a line to type, or pins to press. At each None the top `lines` are compared."""
    pictures = set()
    for step in steps:
        if isinstance(step, str):
            assert real.pico.type(step) == simulated.pico.type(step) or "mode" in step
        elif step is not None:
            real.hold(step, 0.1, 0.1)
            simulated.hold(step, 0.1, 0.1)
        else:
            simulated.pico.run(0.3)
            real.degrees = simulated.degrees = simulated.pico.wired.rotation
            picture, end = simulated.picture()[:lines], real.pico.seconds + 3
            brightness = pytest.approx(simulated.pico.wired.brightness, abs=0.01)
            while (real.picture()[:lines] != picture).any() or real.panel.brightness != brightness:
                assert real.pico.seconds < end, f"picture {len(pictures)} differs"
                real.pico.run(0.02)
            pictures.add(simulated.panel.picture().tobytes())
    assert len(pictures) == steps.count(None)


_EVERY_MODE = [
    *("new seed=7", "next", None, "set rotate 180", "set brightness 50", None),
    *("set rotate 270", "set theme paper", None, "set rotate 90", "level 14", None),
    *("up", "down", "right", "hint", None, "pause", None, "up", (), (15, 17), None, (15,), None),
    *("set reset", "mode descent", "new seed=1", None, "pattern", None),
]


@pytest.mark.slow
@pytest.mark.usefixtures("the_picos_letters")
@pytest.mark.parametrize("board", ["waveshare-oled-1.3", "waveshare-lcd-1.3"])
def test_one_pass_through_each_mode_gives_the_simulators_pixels(simulate, board):
    real, simulated = Screen(board, "START = 'puzzle'"), simulate(board, "START = 'puzzle'")
    assert_the_same_pictures(real, simulated, _EVERY_MODE)


@pytest.mark.slow
@pytest.mark.usefixtures("the_picos_letters")
def test_so_do_a_saved_walk_the_ending_and_the_list_of_levels(simulate, tmp_path):
    (x, y), finish = solution(99)[-2:]
    recipe = generate(202, 151, 99).recipe.numbers()
    walk = dict(zip(("seed", "join", "drop"), recipe, strict=True), level=99, ranked=1, winding=1)
    files = {
        "eller_walk.json": json.dumps(
            walk | {"x": x, "y": y, "steps": 900, "ms": 7_200_000}
        ).encode(),
        "eller_records.json": b'{"level": 99}',
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    board = "waveshare-lcd-0.96", "START = 'play'"
    screens = Screen(*board, files=files), simulate(*board)
    assert_the_same_pictures(*screens, [None, "up", None, WAYS[finish[0] - x, finish[1] - y], None])
    assert_the_same_pictures(*screens, ["up", None], lines=24)  # Below that is confetti.
    down, choose = (15,), (17,)
    menu = ["mode puzzle", "new seed=1", None, (15, 17), None, *[down] * 4, choose, None]
    assert_the_same_pictures(*screens, [*menu, down, choose, None, down, choose, None])
    assert "level 89 " in screens[0].pico.type("info")


@pytest.mark.slow
def test_the_descent_scrolls_until_a_player_who_stands_still_has_lost():
    screen = Screen("ssd1306-128x32", "START = 'descent'")
    screen.pico.type("up")  # past the card
    screen.pico.run(5.2)  # The player is in the third row, and each row takes 2.4 seconds.
    assert " over" not in screen.pico.type("info") and 11 < screen.panel.scrolled < 15
    screen.pico.run(2.4)
    assert " over" in screen.pico.type("info")


@pytest.mark.slow
@pytest.mark.parametrize("board", ["ssd1306-128x32", "waveshare-lcd-0.96"])
def test_a_panel_scrolls_past_the_end_of_its_memory(board):
    screen = Screen(board, "SPEED = 250")
    screen.turn(180)
    assert_scrolled_maze(screen, max(64, len(screen.codes())) + 9)


_PINS = 'SPI = {"sck": 10, "mosi": 11, "cs": 9, "dc": 8, "reset": 12, "backlight": 13}\n'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("panel", "size", "extra", "attach"),
    [
        ("ssd1306", (128, 64), "", oled("SSD1306", (128, 64), WAVESHARE)),
        ("ssd1309", (128, 64), "", oled("SSD1309", (128, 64), WAVESHARE)),
        ("sh1107", (128, 128), "", oled("SH1107", (128, 128), WAVESHARE)),
        ("st7789", (240, 280), "", lcd("ST7789", (0, 20, 240, 280), black=True)),
        ("ST7789", (170, 320), "INVERT = False", lcd("ST7789", (35, 0, 170, 320))),
    ],
)
def test_panels_that_no_board_file_names(panel, size, extra, attach):
    wiring = f"PANEL = {panel!r}\nSIZE = {size}\nSTART = 'puzzle'\n{_PINS}{extra}"
    screen = Screen("pico", wiring, attach=attach)
    screen.pico.type("new")
    assert_puzzle(screen)


@pytest.mark.slow
@pytest.mark.parametrize("board", MATRICES)
def test_an_led_matrix_shows_the_puzzle(board):
    base = official_image()
    if "ws2812" in board and b"neopixel" not in base.read_bytes():
        pytest.skip("this image of MicroPython has no neopixel module")
    screen = Screen(board, "START = 'puzzle'", base=base)
    screen.settle(0.15)
    assert_matrix_puzzle(screen)


@pytest.mark.slow
def test_the_test_card_leads_to_the_settings_of_an_odd_module():
    odd = lcd("ST7735", (2, 3, 128, 128), black=True)
    screen = Screen("waveshare-lcd-1.44", attach=odd)

    def faults():
        screen.pico.type("pattern")
        screen.redrawn()
        seen = screen.picture().astype(int)
        border = np.vstack([seen[0], seen[-1], seen[:, 0], seen[:, -1]])
        red, _, blue = seen[16, 100]
        return [seen[100, 60].any(), len(np.unique(border, axis=0)) > 1, red < blue]

    assert faults()[:2] == [True, True]
    screen.pico.type("set invert on")
    assert faults() == [False, True, True]
    for setting in ("bgr off", "offset 2,3"):
        screen.pico.type(f"set {setting}")
    assert faults() == [False, False, False]


@pytest.mark.slow
def test_a_missing_panel_is_reported_and_never_stops_serial():
    screen = Screen("ssd1306-128x64", "SPEED = 100", plugged=False)
    for _ in range(2):
        assert "ssd1306 128x64 missing" in screen.pico.type("info")
        assert packed(screen.pico.stream(9, 9)) == packed(generate(9, 9, 1))
        screen.panel.plug()
        screen.pico.until(lambda: screen.panel.scrolled)
        assert_scrolled_maze(screen, 3)
        assert "128x64 ok" in screen.pico.type("info")
        screen.panel.plugged = False
        screen.pico.run(0.1)


@pytest.mark.slow
def test_a_missing_ili9341_is_reported():
    screen = Screen("ili9341")
    assert "240x320 ok" in screen.pico.type("info")
    screen.panel.plugged = False
    assert "240x320 missing" in screen.pico.type("info")


@pytest.mark.parametrize("board", ["sh1106", "waveshare-lcd-1.14"])
@pytest.mark.slow
def test_scrolling_allocates_nothing(board):
    pico = Pico.flashed(board, "SPEED = 50")
    panel = ATTACH[board](pico)
    pico.python("""
        import eller_board, micropython, sys, time
        from eller.server.link import Link
        from eller.server.heap import Heap
        from eller.wiring.parts import open_screen
        from eller.server.loop import Server
        show = open_screen(eller_board.__dict__)
        server = Server([Link(sys.stdin.buffer, sys.stdout.buffer, 0)], Heap())
        def run(ms):
            began = time.ticks_ms()
            while time.ticks_diff(time.ticks_ms(), began) < ms:
                server.serve()
                time.sleep_ms(show.tick())
        while not show.tick():  # the first picture
            pass
        run(100)
    """)
    before = panel.scrolled
    pico.python("micropython.heap_lock(); run(1100); micropython.heap_unlock()")
    assert before > 0 and panel.scrolled - before > 45


@pytest.mark.slow
def test_the_largest_levels_and_streams_take_turns_on_the_largest_panel():
    pico = Screen("pimoroni-display-2", "START = 'play'").pico
    for words in ("level 99", "up", "hint", "maze 500x300 solution\r\x1b", "new", "up", "hint"):
        assert "error" not in pico.type(words)
        pico.run(0.01)
        pico.usb.received.clear()
    assert packed(pico.stream(120_000, 1)) == packed(generate(120_000, 1, 1))
    for words in ("level 99", "up", "hint", "mode descent", "up", "hint", "mode puzzle"):
        assert "error" not in pico.type(words)


@pytest.mark.slow
def test_a_long_mixed_session_never_runs_out_of_heap():
    screen, draw = Screen("ssd1306-128x32", "BUTTONS = {'mode': 12}"), random.Random(1)
    lines = [
        "help",
        "info",
        "mode",
        "level 12",
        "right",
        "hint",
        "set rotate 90",
        "set cell 7",
        "set reset",
        "pattern",
        "next",
        "new",
        "maze 30x3 solution",
        "maze 3x3 seed=" + "9" * 40,
    ]
    for _ in range(50):
        if draw.random() < 0.3:
            maze, start = screen.pico.stream(1500, 2), generate(1500, 2, 1)
            assert_continues(maze, start, 1)
            assert maze.repairs == 0
        assert "memory" not in screen.pico.type(draw.choice(lines))
        screen.hold([12], draw.choice([0.03] * 9 + [0.8]), 0.03)
    widest = int(screen.pico.connection().greet()["slide"])
    assert widest >= 700_000
    maze = screen.pico.stream(widest, 2)
    assert maze.cursor().read(1) == generate(widest, 2, 1).cursor().read(1) and maze.repairs == 0
