"""Rules of the released firmware and board files that no recording shows."""

import pytest

from eller_host import EllerError
from eller_host.provision import boardfile

from .screen import SCREEN_BOARD, load_mode, pretend_to_be_a_board

LCD = 'PANEL = "st7789"\nSIZE = (240, 240)\nSPI = {"sck": 2, "mosi": 3, "dc": 6%s}\n'


def test_an_spi_bus_may_not_take_the_uarts_pin_for_its_input():
    uart = 'UART = {"tx": 16, "rx": 17}'
    with pytest.raises(EllerError, match=r"miso.*GP16.*UART"):
        boardfile.parse("mine.py", LCD % "" + uart)
    assert boardfile.parse("mine.py", LCD % ', "miso": 4' + uart).settings["UART"]["tx"] == 16


def test_the_descent_speeds_up(tmp_path):
    with pretend_to_be_a_board(tmp_path) as clock:
        mode = load_mode("descent", SCREEN_BOARD, {"seed": 1})
        frames, reached = mode.draw(), {}
        mode.act("up")  # past the card
        while mode.grid.top < 110:
            mode.y = mode.grid.top + 3  # carried along, so that it is never lost
            clock.now += next(frames)
            reached.setdefault(mode.grid.top, clock.now)
    assert reached[110] - reached[100] < 0.8 * (reached[11] - reached[1])
