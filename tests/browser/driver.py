"""Drives the viewer as a user does, and reads the maze back off the canvas's pixels."""

import io
import math
import os
import shutil
import signal
import subprocess
import sys
import time
from base64 import b64decode
from contextlib import contextmanager
from urllib.parse import parse_qsl

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FIREFOX = os.environ.get("ELLER_FIREFOX")  # its path, to run the tests in it instead
HOW = "this needs Chromium on the PATH: tests/browser/setup installs it"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "device_scale_factor": 3, "has_touch": True}
FRAME_SECONDS = 1 / 60

OPEN, WALL, PATH, START, FINISH, TRAIL, LOST, BLANK = range(8)
_PARTS = ("background", "wall", "path", "start", "finish", "trail", "lost", "blank")
_STAY_ON_THIS_PC = {"network.dns.disabled": True, "network.proxy.type": 0}  # or it calls its makers

# Two frames for the page to notice, then its tiles, then its address.
_SETTLE = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    await frame();
    const began = performance.now();
    do await frame();
    while (document.querySelector("[aria-busy=true]") && performance.now() - began < 60000);
    await new Promise((resume) => setTimeout(resume, 110));
    return location.hash.slice(1);
}"""
_BOXES = "buttons => buttons.map((button) => button.getBoundingClientRect().toJSON())"


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@contextmanager
def firefox():
    """An ordinary Firefox, through WebDriver BiDi. docs/contributing.md says what that needs."""
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(
            channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=_STAY_ON_THIS_PC
        )
        yield browser
        browser.close()


class Served:
    """`eller view`, running."""

    def __init__(self, *words):
        line = [sys.executable, "-m", "eller_host", "view", "--no-open", *map(str, words)]
        self.process = subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.address = self.process.stdout.readline().decode().strip()
        assert self.address, self.process.stderr.read().decode()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def says(self, words):
        """Wait for these words on standard error."""
        assert any(words in line.decode() for line in self.process.stderr)

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)

    def stop(self):
        """Its exit status, and the rest of standard error."""
        self.interrupt()
        errors = self.process.stderr.read().decode()
        assert "Traceback" not in errors, errors
        return self.process.wait(), errors


class Tab:
    """All that it knows of the page's state is what the address and the screen show."""

    def __init__(self, browser, address, **screen):
        self.page = browser.new_context(**(screen or DESKTOP)).new_page()
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(address)
        self.canvas = self.page.locator("#maze")
        self.ratio = self.page.evaluate("devicePixelRatio")
        if FIREFOX and screen.get("color_scheme") == "dark":  # which Playwright cannot set in it
            self.press("Light or dark")

    def close(self):
        self.page.context.close()
        assert self.errors == []

    def place(self):
        """The parts of the address, once the view has come to rest."""
        parts = dict(parse_qsl(self.page.evaluate(_SETTLE)))
        given = {name: text for name, text in parts.items() if text != "none"}
        return {name: tuple(map(float, text.split(","))) for name, text in given.items()}

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def tap(self, name):
        """Touch a button, even one that is disabled."""
        box = self.button(name).bounding_box()
        self.touch([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])

    def notices(self):
        self.place()
        return self.page.locator("#notices [id$=-text]:visible").all_text_contents()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def go_to(self, x, y):
        self.page.get_by_label("Go to X,Y").fill(f"{x},{y}")
        self.keys("Enter")

    def shows(self, words):
        self.page.get_by_text(words).filter(visible=True).first.wait_for()

    def pixels(self, canvas="#maze"):
        address = self.page.locator(canvas).evaluate("canvas => canvas.toDataURL()")
        return np.array(Image.open(io.BytesIO(b64decode(address.partition(",")[2]))).convert("RGB"))

    def codes(self, pixels):
        """Which of the theme's colours each pixel is exactly, or -1."""
        ask = "names => names.map(n => getComputedStyle(document.body).getPropertyValue('--' + n))"
        numbers = pixels.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1])
        codes = np.full(numbers.shape, -1)
        for code, colour in enumerate(self.page.evaluate(ask, _PARTS)):
            codes[numbers == int(colour.strip()[1:], 16)] = code
        return codes

    def geometry(self):
        """Pixels in a cell and in a wall, and from the maze's corner to the canvas's."""
        place = self.place()
        pitch = math.floor(place["zoom"][0] * self.ratio + 0.5)
        size = self.canvas.evaluate("canvas => [canvas.width, canvas.height]")
        left, top = (
            math.floor((middle + 0.5) * pitch + 0.5) - side // 2
            for middle, side in zip(place["at"], size, strict=True)
        )
        return pitch, max(1, round(pitch / 7)), left, top

    def points(self, cells):
        """Where these cells are, for the mouse."""
        pitch, wall, left, top = self.geometry()
        box, middle = self.canvas.bounding_box(), (pitch + wall) / 2
        pixels = ((x * pitch - left + middle, y * pitch - top + middle) for x, y in cells)
        return [(box["x"] + x / self.ratio, box["y"] + y / self.ratio) for x, y in pixels]

    def point(self, x, y):
        return self.points([(x, y)])[0]

    def click(self, x, y):
        self.page.mouse.click(*self.point(x, y))

    def drag(self, first, *points):
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in points:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def touch(self, *frames):
        """Each frame is where the fingers are. They are lifted after the last.

        The events carry their own times, so a stroke is as quick on a busy machine as on any other.
        """
        if FIREFOX:
            if len(frames[0]) > 1:
                pytest.skip("Playwright has no touch in Firefox, and the mouse is only one finger")
            self.drag(*(finger for (finger,) in frames))
            return
        session = self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(frames) - 1), "touchEnd"]
        began = time.time()
        for frame, (kind, fingers) in enumerate(zip(kinds, [*frames, []], strict=True)):
            points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
            when = began + frame * FRAME_SECONDS
            event = {"type": kind, "touchPoints": points, "timestamp": when}
            session.send("Input.dispatchTouchEvent", event)

    def check(self, maze, marks=None):
        """Hold the canvas to `maze`, which has `width`, `height` and `tiles(lines, columns)`.

        With no `marks`, every pixel counts. With them, the middle of every tile does, and they
        give the code for some (line, column).
        """
        pitch, wall, left, top = self.geometry()
        codes = self.codes(self.pixels())

        def tiles_along(first, count, cells):
            cell, within = np.divmod(np.arange(first, first + count), pitch)
            tile = 2 * cell + (within >= wall)
            counts = (tile >= 0) & (tile <= 2 * cells)
            if marks is not None:
                counts &= np.isin(within, (wall // 2, (pitch + wall) // 2))
            return tile[counts], counts

        lines, down = tiles_along(top, codes.shape[0], maze.height)
        columns, across = tiles_along(left, codes.shape[1], maze.width)
        expected = maze.tiles(lines, columns)
        for (line, column), code in (marks or {}).items():
            expected[np.ix_(lines == line, columns == column)] = code
        wrong = np.argwhere(codes[np.ix_(down, across)] != expected)
        assert expected.size > 100
        assert [(int(lines[y]), int(columns[x])) for y, x in wrong[:5]] == []

    def check_buttons(self):
        """Each is on the screen, clear of the maze, and large enough for a finger."""
        self.place()
        screen, stage = self.page.viewport_size, self.page.locator("#stage").bounding_box()
        boxes = self.page.locator("button:visible").evaluate_all(_BOXES)
        assert len(boxes) > 4 and min(stage["width"], stage["height"]) > 250
        for box in boxes:
            assert min(box["width"], box["height"]) >= 44, box
            assert 0 <= box["left"] < box["right"] <= screen["width"], box
            assert 0 <= box["top"] < box["bottom"] <= screen["height"], box
            above, below = box["bottom"] <= stage["y"], box["top"] >= stage["y"] + stage["height"]
            assert above or below or box["left"] >= stage["x"] + stage["width"], box
