"""The modes, the menu and the settings, on the simulator."""

from itertools import pairwise

import numpy as np
import pytest

from eller_host import generate
from rig import oracle
from rig.checks import assert_matrix_puzzle, assert_puzzle, assert_scrolled_maze
from rig.mazes import packed
from rig.panels import ATTACH, MATRICES


@pytest.mark.parametrize("board", ATTACH)
def test_the_right_pixels_in_all_four_rotations(simulate, board):
    screen = simulate(board, "START = 'puzzle'")
    for degrees in (0, 90, 180, 270):
        screen.turn(degrees)
        assert_puzzle(screen)


@pytest.mark.parametrize(
    "board",
    ["ssd1306-128x32", "waveshare-oled-1.3", "waveshare-lcd-0.96"],
)
def test_the_scrolling_pixels_are_the_maze_of_the_seed(simulate, board):
    screen = simulate(board, "SPEED = 250")
    screen.pico.run(0.5)  # The words of the first screen scroll away.
    for degrees in (0, 90, 180, 270) if "lcd" in board else (0, 180):
        screen.turn(degrees)
        assert_scrolled_maze(screen, max(64, len(screen.codes())) + 9)  # past the end of its memory


def test_buttons_walk_through_the_modes(simulate):
    screen, (a, b, x, y) = simulate("pimoroni-display"), (12, 13, 14, 15)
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

    screen.pico.on_output = lambda: screen.pico.set_pin(
        a, not 3000 < len(screen.pico.usb.received) < 9000
    )
    assert screen.pico.type("maze 20xinf").endswith("stopped\n")


def test_commands_do_what_buttons_do_and_an_oled_traces_a_path_between_faint_walls(simulate):
    screen = simulate("ssd1306-128x32")
    assert screen.pico.type("new seed=1x").startswith("error")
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


def test_with_no_buttons_the_modes_take_turns(simulate):
    screen, seen = simulate("ssd1306-128x32", "DWELL = 1\nSPEED = 2"), []
    while len(seen) < 5:
        mode, *_, step = screen.showing()
        seen += [f"{mode} {step}"] * (seen[-1:] != [f"{mode} {step}"])
        assert screen.pico.seconds < 9
        screen.pico.run(0.5)
    assert seen == ["scroll ", "puzzle plain", "puzzle ends", "puzzle solution", "scroll "]


def test_a_host_takes_over_and_the_mazes_come_back(simulate):
    screen = simulate("sh1106")
    screen.pico.type("mode puzzle")
    screen.redrawn()
    puzzle = screen.codes()
    assert packed(screen.pico.stream(100, 300)) == packed(generate(100, 300, 1))
    screen.pico.run(1.1)
    assert screen.words() == ["streaming", "row 300", "100%"]
    screen.pico.until(lambda: np.array_equal(screen.codes(), puzzle), 3)


def test_the_menu_changes_a_setting_and_sleep_darkens_until_a_press(simulate):
    screen, mode, change = simulate("waveshare-oled-1.3", "START = 'puzzle'\nSLEEP = 1"), 15, 17
    screen.hold([mode], 0.8)
    for _ in range(7):  # back, three modes, rotate, speed, cell, and so to the light
        screen.hold([mode])
    screen.hold([change])
    screen.pico.run(2.1)
    assert screen.pico.stored("eller_settings.json") == {
        "brightness": 75
    }  # with the menu still open
    screen.hold([mode, change])
    assert "brightness 75" in screen.pico.type("set")
    screen.settle()
    assert screen.pico.wired.brightness == pytest.approx(0.75, abs=0.01)

    puzzle = screen.codes()
    screen.pico.skip(61)
    screen.pico.run(0.05)
    assert puzzle.any() and not screen.codes().any()
    screen.hold([mode])
    assert np.array_equal(screen.codes(), puzzle)

    screen.pico.type("new")  # and falling asleep in mid-picture
    screen.pico.skip(61)
    screen.pico.run(0.1)
    assert not screen.codes().any()


def test_an_lcd_dims_and_takes_a_theme(simulate):
    screen = simulate("waveshare-lcd-0.96", "START = 'puzzle'")
    for setting in ("brightness 50", "theme paper"):
        screen.pico.type(f"set {setting}")
    screen.redrawn()
    assert 0.2 < screen.pico.wired.brightness < 0.35
    assert np.unique(screen.picture().reshape(-1, 3), axis=0).tolist() == [
        [32] * 3,
        [248, 244, 232],
    ]


@pytest.mark.parametrize("pin", [15, 17])
def test_a_short_press_of_both_buttons_swallows_no_later_press(simulate, pin):
    screen = simulate("waveshare-oled-1.3")
    for level in (False, True):
        screen.pico.set_pin(15, level)
        screen.pico.set_pin(17, level)
        screen.pico.step(0.0001)  # One turn, as on a board that is slow to open the menu.
    screen.pico.run(0.3)
    menu = screen.picture().copy()
    screen.hold([pin], 0.1, 0.3)
    assert (screen.picture() != menu).any()


@pytest.mark.parametrize("board", MATRICES)
def test_a_matrix_has_the_scroll_and_the_puzzle_and_no_text(simulate, board):
    screen = simulate(board, "BUTTONS = {'mode': 2}")
    for degrees in (0, 90, 180, 270):
        screen.turn(degrees)
        screen.pico.run(1.1)  # at four lines a second
        _, width, _, seed, _ = screen.showing()
        lit, maze = screen.picture().any(2)[:, :-1].tolist(), oracle.maze_grid(width, 99, seed)
        assert any(lit == maze[top:][: len(lit)] for top in (4, 5))
        screen.press(2)
        screen.hold([2], 1.0)  # This opens no menu,
        packed(screen.pico.stream(9, 9))  # and this shows no card.
        assert_matrix_puzzle(screen)
        screen.pico.run(2.1)
        screen.press(2)
    assert "too few pixels" in screen.pico.type("level 1")
    assert "one of scroll, puzzle\n" in screen.pico.type("set start play")


def test_a_matrix_of_one_colour_shows_a_solution_alone(simulate):
    screen = simulate("max7219-32x8", "START = 'puzzle'")
    for command in ("new seed=7", "next", "next"):
        screen.pico.type(command)
    screen.settle()
    path = oracle.path_tiles(oracle.path(oracle.maze_grid(15, 3, 7), (0, 0), (14, 2)))
    assert set(map(tuple, np.argwhere(screen.picture().any(2)))) == {(0, 1), *path, (6, 29)}


@pytest.mark.parametrize("side", [8, 16, 24])
def test_white_leds_start_within_what_usb_gives(simulate, side):
    wiring = (
        f"PANEL = 'ws2812'\nSIZE = ({side}, {side})\nNEOPIXEL = {{'data': 6}}\nZIGZAG = False\n"
    )
    screen = simulate("pico", wiring + "COLORS = {'background': 0xFFFFFF, 'wall': 0xFFFFFF}")
    screen.settle()
    assert 150 < screen.panel.levels.sum() * 20 / 255 <= 320  # 20 mA for each colour


@pytest.mark.parametrize("wrong", ["INVERT = False", "BGR = True", "OFFSET = (50, 40)"])
def test_a_wrong_setting_in_a_board_file_spoils_the_picture(simulate, wrong):
    pictures = []
    for extra in ("", wrong):
        screen = simulate("pimoroni-display", extra)
        screen.pico.type("pattern")
        screen.settle()
        pictures.append(screen.picture())
    assert not np.array_equal(*pictures)
