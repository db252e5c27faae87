"""The games' rules and the settings under CPython, with a canvas that draws nothing."""

import time
import weakref
from importlib import import_module
from unittest import mock

import pytest

from eller.grid import STEPS
from eller.screen.panels import Panel
from eller.screen.settings import Settings
from eller.screen.store import Store
from eller.server.part import DIRECTIONS
from eller_host.provision import boardfile
from rig import oracle


class Blind:
    def __init__(self, width, height):
        self.width, self.height, self.top = width, height, 0
        self.frame, self.panel = self, Panel()

    def lines_per_step(self, speed):
        return 1

    def __getattr__(self, name):
        return lambda *_: None


class Game:
    """A mode, run by a clock of its own."""

    now = 0

    def __init__(self, name, board="ssd1306-128x64", size=None):
        wiring = boardfile.load(board).settings
        module = import_module(f"eller.screen.modes.{name}")
        self.mode = module.Mode(Blind(*size or wiring["SIZE"]), Settings(wiring))

    def start(self, **options):
        self.mode.new(options or None)
        self._steps = self.mode.draw()
        self.mode.act("up")  # past the card
        return self.mode

    def wait(self, ms):
        end = Game.now + ms
        while Game.now < end:
            Game.now += min(next(self._steps), end - Game.now)

    def walk(self, cell):
        self.mode.act(DIRECTIONS[STEPS.index((cell[0] - self.mode.x, cell[1] - self.mode.y))])


@pytest.fixture(autouse=True)
def as_on_a_board(tmp_path, monkeypatch):
    monkeypatch.setattr(Store, "FOLDER", f"{tmp_path}/")
    monkeypatch.setattr(time, "ticks_ms", lambda: Game.now, raising=False)
    monkeypatch.setattr(time, "ticks_add", lambda a, b: a + b, raising=False)
    monkeypatch.setattr(time, "ticks_diff", lambda a, b: a - b, raising=False)
    monkeypatch.setattr("eller.screen.view.View.paint", lambda *_: None)


@pytest.mark.parametrize(
    ("board", "seeds"),
    [
        ("ssd1306-128x32", 1),
        ("ssd1306-128x64", 1),
        *(
            pytest.param(board, 12, marks=pytest.mark.slow)
            for board in ("ssd1306-128x32", "ssd1306-128x64", "waveshare-lcd-1.3")
        ),
    ],
)
def test_a_bot_survives_1000_rows_of_the_descent(board, seeds):
    for seed in range(seeds):
        game = Game("descent", board)
        mode = game.start(seed=seed)
        while mode.y < 1000:
            for cell in mode.hint_path()[1:2]:  # it takes the first step of a new hint each time
                game.walk(cell)
            game.wait(120)  # as a held button repeats
            assert not mode.over, f"seed {seed}: {mode}"


def test_the_descent_speeds_up():
    game, times = Game("descent"), {}
    mode = game.start(seed=1)
    while mode.grid.top < 120:
        for cell in mode.hint_path()[1:2]:
            game.walk(cell)
        game.wait(120)
        times.setdefault(mode.grid.top, Game.now)
    assert times[120] - times[100] < 0.8 * (times[21] - times[1])


def test_a_level_is_freed_before_the_next_is_built():
    mode = Game("play").start(level=5)
    level = weakref.ref(mode.grid)
    mode.new({"level": 6})
    assert level() is None and "Level 6" in mode.card


def test_a_hint_in_the_descent_passes_by_a_dead_end():
    mode = Game("descent", "waveshare-lcd-1.14").start(seed=1)
    x, y = mode.x, mode.y
    assert mode.grid.can_move(x, y, 0, 1) and not mode.grid.can_move(x, y + 2, 0, 1)  # a pocket
    assert mode.hint_path()[1] != (x, y + 1)


def test_standing_still_loses_and_the_depth_is_kept():
    game = Game("descent")
    mode = game.start(seed=1)
    assert mode.y == 5
    while mode.y < 8:
        game.walk(mode.hint_path()[1])
    mode.save_records()  # as after half a minute with no press
    game.wait(30_000)
    assert mode.over and mode.card == ("Too slow", "depth 3", "best yet!")
    assert "best 3" in Game("descent").start().title()


def test_a_step_sideways_is_no_descent(tmp_path):
    mode = Game("descent").start(seed=1, join=1, drop=0.5)
    mode.act("left" if mode.can_go(3) else "right")
    mode.save_records()
    assert mode.steps == 1 and "depth 0" in str(mode) and not list(tmp_path.iterdir())


@pytest.mark.parametrize(("row", "verdict", "best"), [(8, "best 3", 3), (9, "best yet!", 4)])
def test_a_released_depth_is_beaten_by_the_same_row_as_before(tmp_path, row, verdict, best):
    (tmp_path / "eller_records.json").write_text('{"depth": 8}')
    game = Game("descent")
    mode = game.start(seed=1)
    while mode.y < row:
        game.walk(mode.hint_path()[1])
    game.wait(30_000)
    assert verdict in mode.card
    assert f"best {best}" in Game("descent", "waveshare-lcd-1.3").start().title()


def test_a_depth_is_saved_at_the_second_try_if_ctrl_c_breaks_off_the_first():
    game = Game("descent")
    mode = game.start(seed=1)
    while mode.y < 8:
        game.walk(mode.hint_path()[1])
    with mock.patch("os.rename", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        mode.save_records()
    mode.save_records()
    assert "best 3" in Game("descent").start().title()


def solution(mode):
    _, join, drop = mode.grid.maze.recipe.numbers()
    width, height, seed = mode.grid.width, mode.grid.bottom, mode.grid.maze.seed
    tiles = oracle.maze_grid(width, height, seed, join=join, drop=drop)
    return oracle.path(tiles, (0, 0), (width - 1, height - 1))


def test_levels_grow_and_only_better_times_are_kept():
    for pace, best in ((200, 200), (300, 200), (100, 100)):
        game = Game("play")
        mode = game.start(level=2)
        path = solution(mode)
        for cell in path[1:]:
            game.wait(pace)
            game.walk(cell)
        assert mode.over and f"{len(path) - 1} steps" in mode.card
        assert mode.records.values["best 2"] == pytest.approx(best * (len(path) - 2), abs=pace)
    for cell in solution(game.start(level=1))[1:]:
        game.walk(cell)
    later = Game("play").start()
    assert later.title()[:2] == ["Level 3", "10x7 seed=3"]


def test_the_view_follows_through_a_level_that_outgrows_the_screen():
    game = Game("play", "ssd1306-128x32")
    mode = game.start(level=12)
    for cell in solution(mode)[1:-1]:
        game.walk(cell)
        game.wait(20)
        assert mode.view.shows(*cell)
    assert mode.view.x > 0 < mode.view.y


def test_two_buttons_are_enough_to_win():
    game = Game("play")
    mode = game.start(level=5)
    path, presses = solution(mode), 0
    while not mode.over:
        ahead = path[path.index((mode.x, mode.y)) + 1]
        wanted = STEPS.index((ahead[0] - mode.x, ahead[1] - mode.y))
        mode.act("run" if mode._facing == wanted else "pick")
        game.wait(2000)
        presses += 1
        assert presses < 99
    assert mode.steps == len(path) - 1


@pytest.fixture
def settings():
    return lambda: Settings(boardfile.load("waveshare-lcd-1.8").settings)


def test_settings_last_until_they_are_reset(settings, tmp_path):
    for words in ("rotate 180", "offset 0, 0", "bgr=on", "mode play", "theme paper"):
        settings().command(words.split())
    kept = [settings()[name] for name in ("rotate", "offset", "bgr", "start", "theme")]
    assert kept == [180, [0, 0], True, "play", "paper"]
    written = (tmp_path / "eller_settings.json").stat().st_ino
    settings().command(["rotate", "180"])
    assert (tmp_path / "eller_settings.json").stat().st_ino == written
    settings().command(["reset"])
    assert (settings()["rotate"], settings()["offset"]) == (90, (2, 1))


@pytest.mark.parametrize(
    "words", ["rotate 45", "cell 127", "offset 5,0", "offset 1", "invert 2", "colour red", "speed"]
)
def test_a_bad_setting_is_refused(settings, words, tmp_path):
    with pytest.raises(ValueError, match=rf"{words.split()[0]}|a name and a value"):
        settings().command(words.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("text", ["", '{"rotate": 18', "[1]", "\xff"])
def test_a_corrupt_file_gives_the_defaults_and_a_note(settings, tmp_path, text):
    (tmp_path / "eller_settings.json").write_text(text, "latin-1")
    assert settings()["rotate"] == 90 and "corrupt" in str(settings())
    settings().command(["reset"])
    assert "corrupt" not in str(settings())


def test_a_bad_setting_in_the_file_costs_no_other(settings, tmp_path):
    (tmp_path / "eller_settings.json").write_text('{"cell": 0, "rotate": 180}')
    assert (settings()["rotate"], settings()["cell"]) == (180, 7)
    assert "bad 'cell'" in str(settings())


def test_the_descent_goes_on_when_the_cells_shrink_in_mid_row():
    game = Game("descent", "waveshare-lcd-1.44")
    game.mode.settings.change("cell", 20)
    mode = game.start(seed=1)
    while mode._lines < 19:
        game.wait(10)
    mode.settings.change("cell", 18)
    mode.redraw()
    game.wait(30_000)
    assert mode.over


def test_a_depth_is_kept_when_a_new_size_ends_the_descent():
    game = Game("descent")
    mode = game.start(seed=1)
    while mode.y < 8:
        game.walk(mode.hint_path()[1])
    mode.settings.change("cell", 9)
    game.wait(100)
    assert mode.card == ("Size changed", "depth 3", "best yet!")
    assert mode.steps == 0 and "best 3" in Game("descent").start().title()


def test_games_outlast_a_wrap_of_the_ticks():
    week = 7 * 24 * 3600 * 1000 - 2**30  # as ticks_diff sees it
    game = Game("descent")
    mode = game.start(seed=1)
    Game.now += week
    game.wait(30_000)
    assert mode.over

    game = Game("play")
    mode = game.start(level=1)
    for cell in solution(mode)[1:]:
        game.wait(200)
        if mode.steps == 1:
            Game.now += week
        game.walk(cell)
    assert mode.records.values["best 1"] > 1000
