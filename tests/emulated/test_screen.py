"""The firmware's drivers against models of the controllers, on the emulated Pico's pins."""

import random
from itertools import pairwise

import numpy as np
import pytest

from eller_host import generate
from eller_host.provision import boardfile
from rig import oracle
from rig.mazes import packed
from rig.panels import ATTACH, WAVESHARE, lcd, oled
from rig.pico import Pico
from rig.screen import Screen, each_board

pytestmark = pytest.mark.usefixtures("image")


def test_every_display_board_has_a_model():
    boards = boardfile.stock_boards()
    assert set(ATTACH) == {name for name in boards if "PANEL" in boardfile.load(name).settings}


def assert_scrolled_maze(screen, lines):
    """Some lines on, the pixels are those of the maze of the seed, from where it has got to."""
    before = screen.panel.scrolled
    if screen.degrees % 180 or screen.panel.chip == "SH1107":  # it is repainted
        screen.redrawn_twice()
    else:
        screen.pico.until(lambda: screen.panel.scrolled >= before + lines, 60)
    assert "paused" in screen.pico.type("pause")
    screen.settle()
    _, width, _, seed, _ = screen.showing()
    seen, whole = screen.codes(), screen.enlarge(oracle.maze_grid(width, 200, seed))
    tops = [top for top in range(600) if np.array_equal(seen, whole[top : top + len(seen)])]
    assert tops and tops[0] >= (screen.panel.scrolled - before or 1)
    screen.pico.type("pause")


def assert_puzzle(screen):
    screen.redrawn()
    _, width, height, seed, _ = screen.showing()
    rows, columns = screen.picture().shape[:2]
    pitch = screen.cell + screen.wall
    assert (width, height) == ((columns - screen.wall) // pitch, (rows - screen.wall) // pitch)
    expected = screen.enlarge(oracle.maze_grid(width, height, seed))
    spare = rows - len(expected)
    assert np.array_equal(
        screen.codes(), np.pad(expected, ((spare // 2, spare - spare // 2), (0, 0)))
    )


@pytest.mark.parametrize("board", each_board(ATTACH, quick="ssd1306-128x32"))
def test_the_right_pixels_in_all_four_rotations(board):
    screen = Screen(board, "START = 'puzzle'")
    for degrees in (0, 90, 180, 270):
        screen.turn(degrees)
        assert_puzzle(screen)


@pytest.mark.slow
@pytest.mark.parametrize(
    "board",
    ["ssd1306-128x32", "waveshare-oled-1.3", "waveshare-lcd-0.96"],
)
def test_the_scrolling_pixels_are_the_maze_of_the_seed(board):
    screen = Screen(board, "SPEED = 250")
    for degrees in (0, 90, 180, 270) if "lcd" in board else (0, 180):
        screen.turn(degrees)
        assert_scrolled_maze(screen, max(64, len(screen.codes())) + 9)  # past the end of its memory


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
def test_buttons_walk_through_the_modes():
    screen, (a, b, x, y) = Screen("pimoroni-display"), (12, 13, 14, 15)
    screen.pico.until(lambda: screen.panel.scrolled)
    screen.press(x)
    scrolled = screen.panel.scrolled
    screen.pico.run(0.2)
    assert (screen.panel.scrolled, screen.showing()[4]) == (scrolled, "paused")
    screen.press(x)
    screen.pico.until(lambda: screen.panel.scrolled > scrolled, 0.2)

    screen.press(a)
    mode, width, height, seed, _ = screen.showing()
    plain = np.array(oracle.maze_grid(width, height, seed))
    ends, solved = plain.copy(), plain.copy()
    path = oracle.path(plain.tolist(), (0, 0), (width - 1, height - 1))
    solved[tuple(zip(*oracle.path_tiles(path), strict=True))] = 2
    for tiles, way in ((ends, 0), (solved, 2)):
        tiles[0, 1], tiles[1, 1], tiles[-2, -2], tiles[-1, -2] = way, 3, 4, way
    for expected in (plain, ends, solved):
        screen.settle(0.2)
        assert np.array_equal(screen.tiles(width, height), expected)
        screen.press(b)

    seeds = [seed, screen.showing()[3]]
    screen.press(y)
    assert mode == screen.showing()[0] == "puzzle" and len({*seeds, screen.showing()[3]}) == 3
    for mode in ("play", "descent", "scroll"):
        screen.press(a)
        assert screen.showing()[0] == mode

    screen.pico.usb.sent += b"maze 20xinf\r"
    screen.pico.until(lambda: len(screen.pico.usb.received) > 3000)
    screen.press(a)
    screen.pico.expect(b"stopped", 0.1)


@pytest.mark.slow
def test_commands_do_what_buttons_do_and_an_oled_traces_a_path_between_faint_walls():
    screen = Screen("ssd1306-128x32")
    assert screen.pico.type("new seed=x").startswith("error")
    for command in ("mode puzzle", "new seed=7", "next", "next"):
        answer = screen.pico.type(command)
    assert "puzzle 31x7 seed=7 solution" in answer
    walls = np.array(oracle.maze_grid(31, 7, 7))
    path = oracle.path(walls.tolist(), (0, 0), (30, 6))
    screen.pico.run(0.3)
    lit = [screen.tiles(31, 7)[2 * y + 1, 2 * x + 1] for x, y in path[:-1]]
    assert lit == sorted(lit, reverse=True) and 2 < sum(lit) < len(lit) - 2

    screen.settle()
    on_path = np.zeros_like(walls)
    on_path[tuple(zip(*oracle.path_tiles(path), strict=True))] = 1
    assert np.array_equal(screen.tiles(31, 7)[1:-1] & ~walls[1:-1], on_path[1:-1])
    seen = screen.codes()[1:30]
    for (x, y), (other_x, other_y) in pairwise(path):  # solid from one middle to the next
        rows, columns = sorted((4 * y + 2, 4 * other_y + 2)), sorted((4 * x + 3, 4 * other_x + 3))
        assert seen[rows[0] : rows[1] + 1, columns[0] : columns[1] + 1].all()
    walls[0, 1] = walls[-1, -2] = 0
    dots = seen & screen.enlarge(walls)
    assert dots.sum() > 300
    assert not (dots[1:] & dots[:-1]).any() and not (dots[:, 1:] & dots[:, :-1]).any()


@pytest.mark.slow
def test_with_no_buttons_the_modes_take_turns():
    screen, seen = Screen("ssd1306-128x32", "DWELL = 1\nSPEED = 2"), []
    while len(seen) < 5:
        mode, *_, step = screen.showing()
        seen += [f"{mode} {step}"] * (seen[-1:] != [f"{mode} {step}"])
        assert screen.pico.seconds < 9
        screen.pico.run(0.5)
    assert seen == ["scroll ", "puzzle plain", "puzzle ends", "puzzle solution", "scroll "]


@pytest.mark.slow
def test_a_host_takes_over_and_the_mazes_come_back():
    screen = Screen("sh1106")
    screen.pico.type("mode puzzle")
    screen.redrawn()
    puzzle = screen.codes()
    assert packed(screen.pico.stream(100, 300)) == packed(generate(100, 300, 1))
    screen.pico.run(1.1)
    notice = screen.codes()
    screen.pico.until(lambda: np.array_equal(screen.codes(), puzzle), 3)
    written = screen.pico.python("""
        import framebuf
        page = framebuf.FrameBuffer(bytearray(1024), 128, 64, framebuf.MONO_HLSB)
        for y, text in ((16, "streaming"), (24, "row 300"), (32, "100%")):
            page.text(text, 64 - 4 * len(text), y)
        print([[page.pixel(x, y) for x in range(128)] for y in range(64)])
    """)
    assert notice.tolist() == written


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
        from eller.link import Link
        from eller.heap import Heap
        from eller.screen.screen import Screen
        from eller.server import Server
        show = Screen(eller_board.__dict__)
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
            start.read(1)
            maze.restore(1, start.checkpoint())
            assert maze.read(1) == start.read(1) and maze.repairs == 0
        assert "memory" not in screen.pico.type(draw.choice(lines))
        screen.hold([12], draw.choice([0.03] * 9 + [0.8]), 0.03)
    widest = int(screen.pico.connection().greet()["slide"])
    assert widest >= 700_000
    maze = screen.pico.stream(widest, 2)
    assert maze.read(1) == generate(widest, 2, 1).read(1) and maze.repairs == 0


@pytest.mark.slow
def test_the_pimoroni_led_is_held_off():
    gpio = Pico.flashed("pimoroni-display").boot().mcu.gpio
    assert [gpio[pin].value.name for pin in (6, 7, 8)] == ["HIGH"] * 3
