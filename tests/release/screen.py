"""The firmware's settings and games under CPython, with a folder for the flash and no panel."""

import sys
import time
from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import pytest

from eller.screen import forget
from eller.screen.panels import Panel
from eller.screen.settings import Settings
from eller.screen.store import Store
from eller.screen.view import View
from eller_host.provision import boardfile

SCREEN_BOARD = "waveshare-lcd-1.8"


class _BlindCanvas:
    def __init__(self, width, height):
        self.width, self.height, self.top = width, height, 0
        self.frame, self.panel = self, Panel()

    def lines_per_step(self, speed):
        return 1

    def __getattr__(self, name):
        return lambda *_: None


@contextmanager
def pretend_to_be_a_board(flash):
    """Give the board's clock, whose `now` is in milliseconds.

    A mode keeps the clock that it was imported with, so modes are loaded afresh, for this use only.
    """
    clock = SimpleNamespace(now=0)
    forget("eller.screen.setting_rules")  # or `patch.dict` would put it back without its attribute
    with pytest.MonkeyPatch.context() as patch, mock.patch.dict(sys.modules):
        for name in ("play", "descent", "walk"):
            sys.modules.pop(f"eller.screen.modes.{name}", None)
        patch.setattr(Store, "FOLDER", f"{flash}/")
        patch.setattr(time, "ticks_ms", lambda: clock.now, raising=False)
        patch.setattr(time, "ticks_add", lambda a, b: a + b, raising=False)
        patch.setattr(time, "ticks_diff", lambda a, b: a - b, raising=False)
        patch.setattr(View, "paint", lambda *_: None)
        yield clock


def load_settings(board):
    return Settings(boardfile.load(board).settings)


def load_mode(name, board, options=None):
    canvas = _BlindCanvas(*boardfile.load(board).settings["SIZE"])
    mode = import_module(f"eller.screen.modes.{name}").Mode(canvas, load_settings(board))
    mode.new(options)
    return mode
