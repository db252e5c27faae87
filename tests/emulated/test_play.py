"""The game and its settings through the real pins, read off the modelled panel."""

import json
from itertools import pairwise

import numpy as np
import pytest

from rig import oracle
from rig.image import further_images
from rig.pico import FILES, stored
from rig.screen import Screen

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("image")]

WAYS = {(0, -1): "up", (1, 0): "right", (0, 1): "down", (-1, 0): "left"}
STICK = "JOYSTICK = {'up': 2, 'right': 20, 'down': 18, 'left': 16}\nSTART = 'play'"


def read_maze(screen):
    """From the pixels alone: its size, then its walls."""
    lit = screen.codes() == 1
    ys, xs = np.nonzero(lit)
    lit = lit[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    pitch = next(n for n in range(4, 99) if lit[::n, ::n].all())  # that of the posts
    screen.cell, (height, width) = pitch - screen.wall, (side // pitch for side in lit.shape)
    walls = (screen.tiles(width, height) == 1).astype(int)
    walls[1::2, 1::2] = 0
    return walls.tolist(), (width - 1, height - 1)


@pytest.mark.parametrize(
    ("board", "extra"),
    [
        ("ssd1306-128x64", STICK),
        ("waveshare-lcd-0.96", "START = 'play'"),
    ],
    ids=["oled", "lcd"],
)
def test_a_level_is_won_by_joystick_and_outlasts_the_power(board, extra):
    screen = Screen(board, extra)
    pins = screen.wiring["JOYSTICK"]
    screen.settle(0.2)
    screen.hold([pins["up"]])  # past the card
    screen.settle(0.2)
    walls, finish = read_maze(screen)
    before = screen.codes()
    screen.hold([pins["up"]])
    screen.hold([pins["left"]])
    assert np.array_equal(screen.codes(), before)

    path = oracle.path(walls, (0, 0), finish)
    for (x, y), (next_x, next_y) in pairwise(path):
        shut = [step for step in WAYS if walls[2 * y + 1 + step[1]][2 * x + 1 + step[0]]]
        for step in shut[:1]:
            screen.hold([pins[WAYS[step]]])
        if (next_x, next_y) == finish:
            assert (screen.codes() != before).sum() > len(path) * screen.cell  # the trail
        sent = screen.panel.bytes
        screen.hold([pins[WAYS[next_x - x, next_y - y]]], rest=0.06)
        assert (next_x, next_y) == finish or 0 < screen.panel.bytes - sent < before.size / 3
    assert f"level 1 finished, {len(path) - 1} steps" in screen.pico.type("info")

    screen.pico.reset()
    screen.pico.run(0.05)
    assert "level 2 at 0,0" in screen.pico.boot().type("info")


def test_a_button_that_walks_goes_on_from_the_finish_and_records_outlast_a_change_of_mode():
    screen, mode = Screen("waveshare-oled-1.3", "START = 'play'"), 15
    for words in ("new seed=1 join=1 drop=1", "up"):  # and past the card
        screen.pico.type(words)
    path = oracle.path(oracle.maze_grid(6, 4, 1, join=256, drop=256), (0, 0), (5, 3))
    for (x, y), (next_x, next_y) in pairwise(path):
        said = screen.pico.type(WAYS[next_x - x, next_y - y])
    assert "finished" in said
    screen.settle(0.1)
    screen.hold([mode])
    assert "level 1 at 0,0" in screen.pico.type("info")

    for words in ("mode descent", "new seed=1 join=1 drop=1", "up", "down"):
        said = screen.pico.type(words)
    depth = int(said.split("depth ")[1])
    screen.pico.type("mode play")
    assert stored(screen.pico.mcu.flash[FILES], "eller_records.json") == {"depth": depth}


@pytest.mark.parametrize(
    "base", [path for path in further_images() if "PICO_W" in path.name], ids=lambda path: path.stem
)
def test_a_pico_w_plays_the_last_level_on_the_largest_panel(base):
    screen = Screen("pimoroni-display-2", "START = 'play'", base=base)
    for words in ("level 98", "up", "level 99", "up"):  # Each `up` dismisses a card.
        said = screen.pico.type(words)
    assert "202x151" in said
    screen.pico.run(0.6)
    screen.settle()
    before = (screen.codes() == 3).sum()
    assert "error" not in screen.pico.type("hint")
    screen.settle()
    assert (screen.codes() == 3).sum() == before + 6 * 9  # six dots of 3x3


def test_the_descent_draws_a_hint():
    screen = Screen("ssd1306-128x64", "START = 'descent'")
    screen.pico.type("new seed=1")
    screen.pico.type("up")  # past the card
    screen.redrawn()
    scrolled = screen.panel.scrolled
    screen.pico.until(lambda: screen.panel.scrolled > scrolled)  # the next line is 0.4 s away
    screen.settle(0.03)
    before, scrolled = screen.codes(), screen.panel.scrolled
    assert "error" not in screen.pico.type("hint")
    screen.settle(0.03)
    changed = screen.codes() != before
    assert screen.panel.scrolled == scrolled and changed.any() and not before[changed].any()


def test_four_buttons_steer_in_any_rotation_and_repeat_and_so_do_arrow_keys():
    screen = Screen("pimoroni-display", "START = 'play'")
    top_left, top_right, bottom_right, bottom_left = 12, 14, 15, 13  # held in landscape
    screen.turn(90)
    screen.pico.type("new seed=1 join=1 drop=0")  # its top row is one corridor

    def place():
        return screen.pico.type("info").split(" at ")[1].split(", ")[0]

    screen.hold([bottom_right])  # past the card
    screen.hold([top_right], 0.6)
    assert place() == "4,0"
    screen.hold([bottom_left])
    screen.hold([top_left])
    assert place() == "3,0"
    screen.pico.usb.sent += b"\x1b[D\x1bOD\x1b[A"
    assert place() == "1,0"

    # Rolling from one button to the next is two moves, and no call for the menu.
    screen.pico.mcu.gpio[top_right].set_input_value(False)
    screen.pico.run(0.1)
    screen.hold([bottom_left, top_right], rest=0.06)
    screen.hold([top_right])
    assert place() == "2,0"
    screen.pico.type("pause")
    screen.hold([top_left])  # the mode button, which must not end a game that is under way
    assert place() == "2,0"


def test_the_menu_changes_a_setting_and_sleep_darkens_until_a_press():
    screen, mode, change = Screen("waveshare-oled-1.3", "START = 'puzzle'\nSLEEP = 1"), 15, 17
    screen.hold([mode], 0.8)
    for _ in range(7):  # back, three modes, rotate, speed, cell, and so to the light
        screen.hold([mode])
    screen.hold([change])
    screen.pico.run(2.1)
    assert stored(screen.pico.mcu.flash[FILES]) == {"brightness": 75}  # with the menu still open
    screen.hold([mode, change])
    assert "brightness 75" in screen.pico.type("set")
    screen.settle()
    assert screen.panel.brightness == pytest.approx(0.75, abs=0.01)

    puzzle = screen.codes()
    screen.pico.mcu.clock.tick(61e9)
    screen.pico.run(0.05)
    assert puzzle.any() and not screen.codes().any()
    screen.hold([mode])
    assert np.array_equal(screen.codes(), puzzle)

    screen.pico.type("new")  # and falling asleep in mid-picture
    screen.pico.mcu.clock.tick(61e9)
    screen.pico.run(0.1)
    assert not screen.codes().any()


def test_an_lcd_dims_and_takes_a_theme():
    screen = Screen("waveshare-lcd-0.96", "START = 'puzzle'")
    for setting in ("brightness 50", "theme paper"):
        screen.pico.type(f"set {setting}")
    screen.redrawn()
    assert 0.2 < screen.panel.brightness < 0.35
    assert np.unique(screen.picture().reshape(-1, 3), axis=0).tolist() == [
        [32] * 3,
        [248, 244, 232],
    ]


def test_a_power_cut_at_any_step_of_saving_leaves_the_old_settings_or_the_new():
    pico = Screen("ssd1306-128x32", "START = 'puzzle'").pico
    pico.type("set speed 5")
    pico.usb.sent += b"set cell 4\r"
    states = {bytes(pico.mcu.flash[FILES])}
    while b"offset" not in pico.usb.received:
        pico.step(0.00005)
        states.add(bytes(pico.mcu.flash[FILES]))
    outcomes = {json.dumps(stored(state), sort_keys=True) for state in states}
    assert len(states) > 3 and outcomes == {'{"speed": 5}', '{"cell": 4, "speed": 5}'}
