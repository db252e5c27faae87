"""The games through their buttons, read off the simulator's panel."""

import json
from itertools import pairwise

import numpy as np
import pytest

from rig import oracle
from rig.checks import (
    ARROW_KEYS,
    WAYS,
    assert_level_1_is_won_by_joystick_and_outlasts_the_power,
    solution,
    walk,
)

PLAY = "START = 'play'\n"
STICK = "JOYSTICK = {'up': 2, 'right': 20, 'down': 18, 'left': 16}\n"
MODE, NEXT = 15, 17  # on every Waveshare board
PATH, PLAYER, FINISH = 2, 3, 4


def state(screen):
    return screen.pico.type("info").splitlines()[-1].split(" level ")[-1]


def words(screen):
    screen.pico.run(0.2)
    return screen.words()


def choose(screen, *items):
    """Open the menu, and go to each of these in turn, by what the panel shows."""
    screen.hold([MODE, NEXT])
    for item in items:
        for _ in range(30):
            screen.pico.run(0.1)
            bar = np.flatnonzero(screen.codes()[:-12, 0] == 1)[0]
            if screen.words()[bar // 10] == item:
                break
            screen.hold([MODE])
        else:
            raise AssertionError(f"the menu has no {item}")
        screen.hold([NEXT])


def middle(screen, code):
    ys, xs = np.nonzero(screen.codes() == code)
    return np.array([xs.mean(), ys.mean()])


@pytest.mark.parametrize(("board", "extra"), [("ssd1306-128x64", STICK), ("waveshare-lcd-1.3", "")])
def test_a_level_is_won_by_joystick_and_outlasts_the_power(simulate, board, extra):
    assert_level_1_is_won_by_joystick_and_outlasts_the_power(simulate(board, PLAY + extra))


def test_a_button_that_walks_goes_on_from_the_finish_and_records_outlast_a_change_of_mode(simulate):
    screen, mode = simulate("waveshare-oled-1.3", "START = 'play'"), 15
    for words in ("new seed=1 join=1 drop=1", "up"):  # and past the card
        screen.pico.type(words)
    path = oracle.path(oracle.maze_grid(6, 4, 1, join=256, drop=256), (0, 0), (5, 3))
    for (x, y), (next_x, next_y) in pairwise(path):
        said = screen.pico.type(WAYS[next_x - x, next_y - y])
    assert "finished" in said
    screen.hold([mode])  # This comes too soon to be meant for the card.
    assert "finished" in screen.pico.type("info")
    screen.pico.run(0.5)
    screen.hold([mode])
    assert "level 1 at 0,0" in screen.pico.type("info")

    for words in ("mode descent", "new seed=1 join=1 drop=1", "up", "down"):
        said = screen.pico.type(words)
    depth = int(said.split("depth ")[1])
    screen.pico.type("mode play")
    assert screen.pico.stored("eller_records.json") == {"descent": depth}


def test_the_descent_draws_a_hint(simulate):
    screen = simulate("ssd1306-128x64", "START = 'descent'")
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


def test_four_buttons_steer_in_any_rotation_and_repeat_and_so_do_arrow_keys(simulate):
    screen = simulate("pimoroni-display", "START = 'play'")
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
    screen.pico.set_pin(top_right, False)
    screen.pico.run(0.1)
    screen.hold([bottom_left, top_right], rest=0.06)
    screen.hold([top_right])
    assert place() == "2,0"
    screen.pico.type("pause")
    screen.hold([top_left])  # the mode button, which must not end a game that is under way
    assert place() == "2,0"


@pytest.mark.parametrize(
    ("board", "extra", "legend"),
    [
        ("waveshare-lcd-1.3", "", "stick: walk|B: hint|X: map|Y: new maze|hold A: menu|B: start"),
        ("waveshare-lcd-1.14", "", "stick: walk|B: hint|click: map|hold A: menu|B: start"),
        ("pimoroni-display", "", "B: up|A: right|X: down|Y: left|A+B: menu|B: start"),
        ("waveshare-oled-1.3", "", "KEY1: pick a way|KEY0: run there|hold KEY0: menu|KEY1: start"),
        (
            "sh1106",
            "BUTTONS = {'mode': 2, 'next': 3}",
            "GP3: pick a way|GP2: run there|hold GP2: menu|GP3: start",
        ),
        ("sh1106", "", "arrow keys: walk|arrow: start"),
    ],
)
def test_the_card_names_this_boards_buttons(simulate, board, extra, legend):
    title = ["Level 1", "6x4 seed=1"]
    assert words(simulate(board, PLAY + extra)) == title + legend.split("|")


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_four_buttons_do_what_the_card_says_in_any_rotation(simulate, degrees):
    screen = simulate("pimoroni-display", PLAY)
    screen.turn(degrees)
    pins = {
        label: screen.wiring["BUTTONS"][name] for name, label in screen.wiring["LABELS"].items()
    }
    labels = {use: label for label, _, use in (line.partition(": ") for line in words(screen))}
    screen.hold([pins[labels["start"]]])
    for (x, y), (next_x, next_y) in pairwise(solution(1)):
        screen.hold([pins[labels[WAYS[next_x - x, next_y - y]]]])
    assert words(screen)[0] == "Level 1 done"


def test_a_card_that_is_too_long_for_the_panel_turns_its_pages(simulate):
    screen = simulate("ssd1306-128x32", PLAY + "BUTTONS = {'mode': 2, 'next': 3}")
    pages = [screen.pico.run(3 * bool(page)) or words(screen) for page in range(3)]
    assert pages[0] == pages[2] == ["Level 1", "6x4 seed=1", "GP3: start"]
    assert pages[1] == ["GP3: pick a way", "GP2: run there", "hold GP2: menu", "GP3: start"]


@pytest.mark.parametrize("steps", [1, 40, 80, 120])
def test_an_arrow_at_the_edge_points_to_a_finish_that_is_off_the_screen(simulate, steps):
    screen = simulate("waveshare-lcd-1.44", PLAY)
    x, y = walk(screen, 30, steps)[-1]
    screen.pico.run(0.2)
    arrow, player = middle(screen, FINISH), middle(screen, PLAYER)
    finish = player + 8 * np.array([63 - x, 47 - y])
    seen, wanted = (np.arctan2(*(place - 64)) for place in (arrow, finish))
    assert max(arrow) > 112 and abs(seen - wanted) < 0.2


@pytest.mark.parametrize("level", [4, 60])
def test_pausing_shows_the_players_place_in_the_whole_level(simulate, level):
    screen = simulate("waveshare-lcd-1.3", PLAY)
    path = walk(screen, level, len(solution(level)) // 2)
    before = state(screen)
    screen.hold([screen.wiring["BUTTONS"]["pause"]], rest=0.2)
    assert screen.words() == [f"Level {level}", "B: go on"]
    codes = screen.codes()[18:218]
    ys, xs = np.nonzero(codes == 1)
    corner, size = np.array([xs.min(), ys.min()]), np.array([np.ptp(xs), np.ptp(ys)])
    finish = np.array(solution(level)[-1])
    places = corner + (np.array([*path, finish]) + 0.5) / (finish + 1) * size
    for code, place in ((PLAYER, places[-2]), (FINISH, places[-1])):
        assert np.abs(np.argwhere(codes == code).mean(0)[::-1] - place).max() < 5
    trail = np.argwhere(codes == PATH)[:, ::-1]
    distances = np.abs(trail[:, None] - places[:-1]).max(2)
    assert distances.min(0)[:-6].max() < 2 and distances.min(1).max() < 12
    screen.hold([NEXT])
    assert state(screen) == before


def restart_for_a_wide_stream(screen):
    screen.pico.wired.server.shut_down(restarting=True)
    screen.pico.reset()
    screen.pico.boot()


def sleep_and_lose_power(screen):
    screen.pico.run(0.1)
    screen.pico.skip(61)
    screen.pico.run(0.1)
    assert not screen.picture().any()
    screen.pico.reset()
    screen.pico.boot()


def visit_another_mode(screen):
    choose(screen, "puzzle")
    choose(screen, "play")


def choose_its_level_again(screen):
    screen.pico.type("new")
    choose(screen, "level", "levels 21-30", "level 30")


@pytest.mark.parametrize(
    "interruption",
    [restart_for_a_wide_stream, sleep_and_lose_power, visit_another_mode, choose_its_level_again],
)
def test_a_big_level_is_not_walked_again(simulate, tmp_path, interruption):
    (tmp_path / "eller_records.json").write_text('{"level": 35}')
    screen = simulate("waveshare-lcd-0.96", PLAY + "SLEEP = 1")
    walk(screen, 30, 70)
    assert not (tmp_path / "eller_walk.json").exists()  # Walking writes no flash.
    screen.pico.type("set cell 6")  # which centres the view
    screen.settle()
    before, picture = state(screen), screen.picture()
    interruption(screen)
    assert "70 steps in" in words(screen)
    screen.hold([NEXT], rest=0.2)
    assert state(screen) == before and np.array_equal(screen.picture(), picture)


def test_a_saved_walk_keeps_its_maze_and_time_and_goes_when_the_level_is_won(simulate):
    screen = simulate("waveshare-lcd-0.96", PLAY)
    path = solution(9)
    walk(screen, 9, 25)
    screen.pico.run(10)
    walk(screen, 2)  # Winning a smaller level leaves it.
    screen.pico.type("mode play")
    screen.hold([MODE])  # Its card is no trap for somebody who is going through the modes.
    assert screen.showing()[0] == "descent"
    for line in ("mode play", "up"):
        screen.pico.type(line)
    for (x, y), (next_x, next_y) in pairwise(path[25:]):
        screen.pico.type(WAYS[next_x - x, next_y - y])
    assert words(screen)[:2] == ["Level 9 done", f"{len(path) - 1} steps"]
    assert 10_000 < screen.pico.stored("eller_records.json")["best 9"] < 11_000
    assert "level 10 at 0,0" in screen.pico.type("mode play")

    for line in ("new seed=4000000000 join=1 drop=0.5", "up", *["right"] * 22):
        said = screen.pico.type(line)
    restart_for_a_wide_stream(screen)
    assert "at 22,0" in said and screen.pico.type("up") == said
    choose(screen, "restart")
    assert screen.pico.type("up") == said.replace("22", "0") and PATH not in screen.codes()


def test_a_walk_back_to_the_start_is_taken_up_with_no_trail(simulate):
    screen = simulate("waveshare-lcd-0.96", PLAY)
    for line in ("new seed=1 join=1 drop=0", "up", *["right", "left"] * 10, "mode play", "up"):
        screen.pico.type(line)
    screen.settle()
    assert state(screen) == "1 at 0,0, 20 steps" and PATH not in screen.codes()


@pytest.mark.parametrize(
    "change", [{"x": 22}, {"level": 0}, {"level": 100}, {"join": 257}, {"y": "1"}, {"ms": None}]
)
def test_a_corrupt_walk_is_passed_over(simulate, tmp_path, change):
    screen = simulate("waveshare-lcd-0.96", PLAY)
    walk(screen, 9, 25)
    screen.pico.type("mode scroll")
    saved = screen.pico.stored("eller_walk.json") | change
    saved = {name: value for name, value in saved.items() if value is not None}
    (tmp_path / "eller_walk.json").write_text(json.dumps(saved))
    assert "level 1 at 0,0" in screen.pico.type("mode play")
    assert "eller_walk.json is corrupt" in " ".join(words(screen))


def test_a_cut_walk_has_a_note_and_a_bad_record_costs_no_other(simulate, tmp_path):
    (tmp_path / "eller_walk.json").write_text('{"level": 9, "ran')
    (tmp_path / "eller_records.json").write_text('{"level": 40, "best 4": 0, "best 3": 1200}')
    screen = simulate("waveshare-lcd-1.8", PLAY)
    card = " ".join(words(screen))
    assert "Level 40" in card and "walk.json is corrupt" in card and "bad 'best 4'" in card
    walk(screen, 1)
    records = screen.pico.stored("eller_records.json")
    assert records.pop("best 1") and records == {"level": 40, "best 3": 1200}


def test_a_full_flash_is_named_and_loses_nothing_while_the_power_lasts(simulate, tmp_path):
    for name in ("walk", "records"):
        (tmp_path / f"eller_{name}.json.new").mkdir()  # so that it cannot be written
    screen = simulate("waveshare-lcd-1.8", PLAY)
    walk(screen, 1)
    card = " ".join(words(screen))
    assert "flash full" in card and "best yet" not in card
    assert "level 2 at 0,0" in screen.pico.type("mode play")
    walk(screen, 9, 25)
    screen.pico.type("mode play")
    card = " ".join(words(screen))
    assert "25 steps in" in card and card.count("flash full") == 1


def test_a_short_walk_is_kept_but_ousts_no_longer_one_and_a_restart_is_for_good(simulate):
    screen = simulate("waveshare-lcd-0.96", PLAY)
    x, y = walk(screen, 9, 7)[-1]
    restart_for_a_wide_stream(screen)
    walk(screen, 2, 3)
    choose(screen, "restart")  # of another level
    assert f"level 9 at {x},{y}, 7 steps" in screen.pico.type("mode play")
    screen.pico.type("up")
    screen.pico.run(0.1)
    choose(screen, "restart")
    assert "at 0,0, 0 steps" in screen.pico.type("mode play")


@pytest.mark.parametrize("delay", [0.25, 0.66])
def test_a_held_arrow_key_skips_no_card(simulate, delay):
    screen = simulate("ssd1306-128x64", PLAY)
    (x, y), (finish_x, finish_y) = solution(1)[-2:]
    walk(screen, 1, len(solution(1)) - 2)
    for card in ("Level 1 done", "Level 2"):
        for gap in (delay, *[0.04] * 30, 0.3):  # The terminal repeats it, until it is let go.
            screen.pico.usb.sent += ARROW_KEYS[finish_x - x, finish_y - y]
            screen.pico.run(gap)
        assert screen.words()[0] == card


def test_the_cards_say_that_a_new_maze_does_not_count(simulate):
    screen = simulate("waveshare-lcd-0.96", PLAY)
    screen.pico.type("new seed=1")  # the same maze, but asked for by its seed
    assert "does not count" in words(screen)
    screen.pico.type("up")
    for (x, y), (next_x, next_y) in pairwise(solution(1)):
        screen.pico.type(WAYS[next_x - x, next_y - y])
    assert {"Level 1 done", "does not count"} < set(words(screen))


def test_the_first_screen_leads_to_the_games_and_the_menu_shows_its_page(simulate):
    screen = simulate("waveshare-lcd-0.96")
    assert words(screen) == ["hold A: games"]
    screen.hold([MODE], 0.8)
    assert {"play", "descent"} < set(words(screen))
    first = np.flatnonzero(screen.codes()[:70, -1] == PLAYER)
    screen.pico.usb.sent += ARROW_KEYS[0, -1]  # round to the last item
    assert "play" not in words(screen)
    assert first.min() == 0 and np.flatnonzero(screen.codes()[:70, -1] == PLAYER)[0] > first.max()
    screen.hold([MODE], 0.8)
    assert words(screen) == []


@pytest.mark.parametrize(
    ("reached", "items", "offered"),
    [
        (3, ["level 2"], ["level 3", "level 2", "level 1", "back"]),
        (23, ["levels 11-20", "level 11"], ["levels 21-23", "levels 11-20", "levels 1-10", "back"]),
    ],
)
def test_two_buttons_choose_any_level_that_has_been_reached(
    simulate, tmp_path, reached, items, offered
):
    (tmp_path / "eller_records.json").write_text(json.dumps({"level": reached}))
    screen = simulate("waveshare-oled-1.3")
    choose(screen, "level")
    assert words(screen) == [*offered, "KEY0:v KEY1:ok"]
    screen.hold([MODE, NEXT])
    choose(screen, "level", *items)
    assert words(screen)[0] == items[-1].capitalize()


def test_a_board_with_no_pause_button_has_the_map_and_the_help_in_its_menu(simulate):
    screen = simulate("waveshare-lcd-1.44", PLAY)
    walk(screen, 30, 9)
    choose(screen, "map")
    assert words(screen) == ["Level 30", "KEY1: go on"] and FINISH in screen.codes()
    screen.hold([NEXT])
    choose(screen, "help")
    assert "KEY3: up" in words(screen)


def test_level_99_has_an_ending(simulate, tmp_path):
    (tmp_path / "eller_records.json").write_text('{"level": 99, "best 98": 3720000, "depth": 9}')
    screen = simulate("waveshare-lcd-0.96", PLAY)
    walk(screen, 99)
    assert words(screen)[0] == "Level 99 done"
    screen.pico.run(0.5)
    screen.hold([NEXT], rest=3)
    assert screen.words() == ["The end", "2 of 99 won", "in 1h 2m", "B: go on"]
    assert {PATH, PLAYER, FINISH} < set(screen.codes()[30:60].flat)  # confetti
    screen.hold([NEXT])
    assert state(screen) == "1 at 0,0, 0 steps"
    assert screen.pico.stored("eller_records.json")["level"] == 99


@pytest.mark.parametrize("board", ["ssd1306-128x32", "waveshare-oled-1.3", "waveshare-lcd-0.96"])
@pytest.mark.parametrize("settings", [("rotate 0", "cell 30"), ("rotate 90", "cell 1")])
def test_every_card_and_the_menu_can_be_drawn_on_the_smallest_panels(simulate, board, settings):
    screen = simulate(board, PLAY)
    for setting in settings:
        screen.pico.type(f"set {setting}")
    for level in (1, 40):
        walk(screen, level, 3)
        for line in ("info", "pause", "level 99", "mode descent"):
            assert "error" not in screen.pico.type(line)
            screen.pico.run(0.5)
    game = screen.pico.wired.screen
    game.mode.show_card(["The end", "99 of 99 won", "in 12h 34m"], "ending")
    screen.pico.run(1.5)
    game.open_menu()
    screen.pico.run(0.2)
    assert screen.picture().any() and not screen.pico.usb.received
