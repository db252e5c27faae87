"""Drives the page of `eller sim --board` as a user does."""

import io
import subprocess
import sys
import time
from base64 import b64decode

import numpy as np
from PIL import Image

from rig.letters import read_words

from .driver import DESKTOP


class SimulatorTab:
    """The command, and a tab on its page. `launch` goes to subprocess.Popen."""

    def __init__(self, browser, board, screen=DESKTOP, **launch):
        line = [sys.executable, "-m", "eller_host", "sim", "--no-open", "--board", board]
        self.process = subprocess.Popen(
            line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **launch
        )
        address = self.process.stdout.readline().strip()
        assert address, self.process.stderr.read()
        self.page, self.errors = browser.new_context(**screen).new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.goto(address)
        self.says("eller> ")

    def close(self):
        self.process.kill()
        self.page.context.close()
        assert "Traceback" not in self.process.communicate()[1] and self.errors == []

    def until(self, condition):
        end = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < end, self.terminal()
            self.page.wait_for_timeout(30)

    def terminal(self):
        return self.page.evaluate("document.querySelector('[role=log]').textContent")

    def says(self, text):
        self.until(lambda: text in self.terminal())

    def type(self, line):
        """Return the answer, and leave the keys to the buttons again."""
        before, command = len(self.terminal()), self.page.get_by_label("Command")
        command.fill(line)
        command.press("Enter")
        command.blur()
        self.until(lambda: self.terminal()[before:].endswith("eller> "))
        return self.terminal()[before:]

    def pixels(self, canvas="#panel"):
        address = self.page.evaluate("name => document.querySelector(name).toDataURL()", canvas)
        return np.array(Image.open(io.BytesIO(b64decode(address.partition(",")[2]))))

    def picture(self):
        return self.pixels()[:, :, :3]

    def shows(self, line):
        self.until(lambda: line in read_words(self.picture()))

    def at_rest(self):
        """Return the picture once it has stopped changing."""
        before = None
        while not np.array_equal(before, before := self.picture()):
            self.page.wait_for_timeout(250)
        return before

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def middle(self, name):
        box = self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
