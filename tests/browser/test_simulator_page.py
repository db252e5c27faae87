"""The simulator's page, from a wheel that is installed outside the checkout."""

import io
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, closing

import numpy as np
import pytest
from PIL import Image

from browser.driver import DESKTOP, FIREFOX, PHONE
from browser.simulator import SimulatorTab
from rig import oracle
from rig.checks import WAYS
from rig.letters import read_words
from rig.mazes import ROOT
from rig.printer import tiles_on

pytestmark = pytest.mark.slow

PAPER = [248, 244, 232]  # that theme's background
PLAYER = [48, 224, 96]
LEVEL_1 = oracle.maze_grid(6, 4, 1, join=174, drop=122)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Return the arguments for a process that has only the wheel's eller."""
    folder, python = tmp_path_factory.mktemp("wheel"), [sys.executable, "-m"]
    subprocess.run(
        [*python, "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    install = ["pip", "install", "--no-deps", "--no-index", "--no-compile", "--target", "site"]
    subprocess.run([*python, *install, *folder.glob("*.whl")], cwd=folder, check=True)
    launch = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder / "site")}}
    program = "import eller, eller_host; print(eller.__file__, eller_host.__file__)"
    assert (
        subprocess.check_output([sys.executable, "-c", program], **launch).count(bytes(folder)) == 2
    )
    return launch


@pytest.fixture
def start(browser, installed):
    with ExitStack() as tabs:
        yield lambda board, screen=DESKTOP: tabs.enter_context(
            closing(SimulatorTab(browser, board, screen, **installed))
        )


def test_keys_win_a_level_on_an_lcd_open_the_menu_and_change_the_theme(start):
    tab = start("waveshare-lcd-1.3")
    keyboard = tab.page.keyboard
    tab.type("mode puzzle")
    keyboard.press("a")
    tab.shows("B: start")
    picture, key = tab.picture(), "b"
    for _ in range(30):  # Each step is chosen afresh, as a key may repeat on a busy PC.
        keyboard.press(key)
        tab.until(lambda before=picture: not np.array_equal(tab.picture(), before))
        if (picture := tab.at_rest())[:, :, 0].max() < 240:  # The red finish has gone.
            break
        y, x = ((np.argwhere((picture == PLAYER).all(2)).mean(0) - (41, 2)) // 39).astype(int)
        next_x, next_y = oracle.path(LEVEL_1, (x, y), (5, 3))[1]
        key = "Arrow" + WAYS[next_x - x, next_y - y].capitalize()
    tab.shows("Level 1 done")

    tab.page.wait_for_timeout(600)
    keyboard.down("a")
    tab.shows("back")
    keyboard.up("a")
    tab.page.get_by_label("Command").press("ArrowUp")  # round to the last item
    keyboard.press("Escape")
    tab.shows("theme night")
    keyboard.press("b")
    tab.until(lambda: tab.picture()[60, 0].tolist() == PAPER)
    assert "theme      paper" in tab.type("set")

    # It is enlarged with no blur, and the board turns with its picture.
    assert tab.middle("up")[1] < tab.middle("A")[1] == tab.middle("Y")[1]
    tab.type("set rotate 90")
    tab.until(lambda: tab.middle("right")[0] < tab.middle("A")[0] == tab.middle("Y")[0])
    tab.shows("Level 1 done")
    shot = np.array(Image.open(io.BytesIO(tab.page.locator("#panel").screenshot())).convert("RGB"))
    assert min(shot.shape[:2]) >= 480
    colours = [
        set(map(tuple, pixels.reshape(-1, 3))) for pixels in (shot[2:-2, 2:-2], tab.picture())
    ]
    assert colours[0] == colours[1]


def player_and_pointer(picture):
    """In level 1 on the OLED, where cells are 15 pixels apart. The trail is not solid."""
    lit = picture[1:, 18:, 0] > 0

    def is_solid(x, y):
        return lit[y - 1 : y + 2, x - 1 : x + 2].all()

    x, y = next((x, y) for x, y in np.ndindex(6, 4) if is_solid(15 * x + 7, 15 * y + 7))
    way = next(way for way in WAYS if is_solid(15 * x + 7 + 6 * way[0], 15 * y + 7 + 6 * way[1]))
    return (x, y), way


def test_two_buttons_win_a_level_on_an_oled_by_mouse(start):
    tab = start("waveshare-oled-1.3")
    tab.type("mode play")
    tab.shows("KEY0: run there")
    picture, name = tab.picture(), "KEY1"
    for _ in range(20):
        tab.page.mouse.click(*tab.middle(name))
        tab.until(lambda before=picture: not np.array_equal(tab.picture(), before))
        if read_words(picture := tab.at_rest()):
            break
        (x, y), (dx, dy) = player_and_pointer(picture)
        name = "KEY0" if oracle.path(LEVEL_1, (x, y), (5, 3))[1] == (x + dx, y + dy) else "KEY1"
    tab.shows("Level 1 done")

    tab.page.wait_for_timeout(600)
    tab.page.keyboard.down("Shift")
    for name in ("KEY0", "KEY1"):
        tab.button(name).click()
    tab.shows("back")
    tab.page.keyboard.up("Shift")
    assert tab.page.get_by_role("button", pressed=True).count() == 0


@pytest.mark.skipif(bool(FIREFOX), reason="only Chromium can be given fingers")
def test_fingers_hold_a_button_and_press_two_on_a_phone(start):
    tab = start("pimoroni-display-2", PHONE)
    session = tab.page.context.new_cdp_session(tab.page)

    def touch(*names):
        points = [dict(zip("xy", tab.middle(name), strict=True), id=ord(name)) for name in names]
        kind = "touchStart" if names else "touchEnd"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for line in ("level 9", "new seed=1 join=1 drop=0", "up"):  # its top row is one corridor
        tab.type(line)
    tab.page.evaluate("scrollTo(0, 0)")
    touch("A")
    tab.page.wait_for_timeout(700)
    touch()
    assert int(tab.type("info").split(" at ")[-1].split(",")[0]) > 1
    tab.type("mode puzzle")
    tab.page.evaluate("scrollTo(0, 0)")
    touch("A", "Y")
    tab.shows("back")


def test_shift_click_opens_the_menu_where_every_button_walks(start):
    tab = start("pimoroni-display")
    for line in ("level 9", "new seed=1 join=1 drop=0", "up"):  # its top row is one corridor
        tab.type(line)
    tab.page.keyboard.down("Shift")
    for name in ("A", "Y"):
        tab.button(name).click()
        tab.page.wait_for_timeout(200)
    tab.page.keyboard.up("Shift")
    tab.shows("back")
    assert "0 steps" in tab.type("info")


def test_a_receipt_grows_typed_text_stays_text_and_the_page_says_when_it_has_stopped(start):
    tab = start("pico-printer")
    assert "'<img/src=x>&amp;'" in tab.type("<img/src=x>&amp;")
    assert tab.page.locator("img").count() == 0

    def paper():
        return tab.page.locator("#receipt div").first.bounding_box()["height"]

    tab.type("print 40x3 seed=7")
    assert paper() < 200
    tab.until(lambda: paper() > 200)
    expected = oracle.maze_grid(40, 3, 7)
    expected[0][1] = expected[-1][-2] = 0
    assert tiles_on(tab.pixels("#receipt canvas")[:, :, 3] // 255, 40, 3) == expected
    tab.until(lambda: "done" in tab.type("info"))
    tab.page.keyboard.press("1")
    tab.until(lambda: "24x32" in tab.type("info"))

    assert tab.page.get_by_role("alert").is_hidden()
    tab.process.send_signal(signal.SIGINT)
    assert tab.process.wait() == 0
    tab.page.get_by_text("The simulator has stopped").wait_for()
    assert tab.page.get_by_label("Command").is_disabled()
