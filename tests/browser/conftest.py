import os
import threading
from contextlib import ExitStack, closing

import pytest

from browser.driver import CHROMIUM, FIREFOX, HOW, Served, Tab, chromium, firefox
from eller.server.protocol import MAGIC
from eller_host.link.simulated import TcpSim


class RationedBoard(TcpSim):
    """A simulated board that falls silent once it has sent the bytes that it was allowed."""

    def __init__(self):
        super().__init__(0)
        self._sent, self._allowed = 0, 1000  # enough to say hello
        self._is_silent = False
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def allow(self, total):
        self._allowed = total

    def _send(self, data):
        if (
            data[: len(MAGIC)] == MAGIC
        ):  # A frame is several writes, and is sent whole or not at all.
            self._is_silent = self._sent >= self._allowed
        if not self._is_silent:
            self._sent += len(data)
            super()._send(data)


@pytest.fixture
def board():
    return RationedBoard()


@pytest.fixture(scope="package")
def browser():
    if not (CHROMIUM or FIREFOX):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW)
    with firefox() if FIREFOX else chromium() as launched:
        yield launched


@pytest.fixture
def serve(eller):
    """Starts `eller view`, in the test's folder."""
    with ExitStack() as servers:
        yield lambda *words: servers.enter_context(Served(*words))


@pytest.fixture
def visit(browser):
    """Opens an address in a tab, which must end with no error in its script."""
    with ExitStack() as tabs:
        yield lambda address, **screen: tabs.enter_context(closing(Tab(browser, address, **screen)))
