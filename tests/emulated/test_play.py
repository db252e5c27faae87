"""The game and its settings through the real pins, read off the modelled panel."""

import json

import numpy as np
import pytest

from rig.checks import assert_level_1_is_won_by_joystick_and_outlasts_the_power, walk
from rig.image import further_images
from rig.pico import FILES, stored
from rig.screen import Screen

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("image")]


def test_a_level_is_won_by_joystick_and_outlasts_the_power():
    screen = Screen("waveshare-lcd-0.96", "START = 'play'")
    assert_level_1_is_won_by_joystick_and_outlasts_the_power(screen)


def test_a_walk_outlasts_a_wide_stream_and_the_next_one_writes_no_flash():
    screen = Screen("ssd1306-128x32", "START = 'play'")
    pico = screen.pico
    walk(screen, 9, 25)
    place = pico.type("info").splitlines()[-1]
    pico.type("set cell 6")  # which centres the view, as taking a walk up again does
    screen.redrawn()
    picture = screen.codes()
    flashes = []
    for _ in range(2):
        pico.usb.sent += b"maze 380000x2\r"
        assert b"soft reboot" in pico.expect(b"+--+--+")
        pico.usb.sent += b"\x1b"
        pico.expect(b"stopped\r\neller> ")
        assert pico.type("up").splitlines()[-1] == place  # past the card
        flashes.append(bytes(pico.mcu.flash[FILES]))
    screen.redrawn()
    assert "25 steps" in place and flashes[0] == flashes[1]
    assert np.array_equal(screen.codes(), picture)


def test_a_walk_outlasts_ctrl_c_while_it_is_being_saved_for_a_restart():
    screen = Screen("ssd1306-128x32", "START = 'play'")
    x, y = walk(screen, 3, 5)[-1]
    flash = bytes(screen.pico.mcu.flash[FILES])
    screen.pico.usb.sent += b"maze 300000x2\r"
    screen.pico.until(lambda: bytes(screen.pico.mcu.flash[FILES]) != flash)
    screen.pico.usb.sent += b"\x03"
    assert b"in save_records" in screen.pico.expect(b">>> ")
    saved = screen.pico.stored("eller_walk.json")
    assert (saved["x"], saved["y"], saved["steps"]) == (x, y, 5)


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
    screen.pico.type("pause")
    screen.redrawn()
    assert (screen.codes()[-9] == 1).sum() > 99 and not screen.pico.usb.received  # the map's bar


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
