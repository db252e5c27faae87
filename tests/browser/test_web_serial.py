"""The example page, through Chromium's real Web Serial, with an emulated Pico on a pty."""

import io
import json
import os
import select
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.driver import CHROMIUM, DESKTOP, FIREFOX
from rig.mazes import ROOT
from rig.pico import Pico

pytestmark = pytest.mark.slow

PAGE = (ROOT / "host_tools/examples/receive.html").as_uri()
# With no screen there is no dialog to choose a port in, so the profile says that it was chosen.
CHOSEN = {"name": "Pico", "vendor_id": 0x2E8A, "product_id": 5, "serial_number": "1234"}
GRANT = {"serial_chooser_data": {"file:///*,*": {"setting": {"chosen-objects": [CHOSEN]}}}}
PORTS = "async () => (await navigator.serial.getPorts()).length"
PATIENCE_MS = 30_000


class Socket:
    """Drives usb_socket.py. A program with `environment` sees its devices, and no others."""

    def __init__(self, process):
        self._process = process
        folder = process.stdout.readline().strip()
        assert Path(folder, "sys").is_dir()
        mock = {"LD_PRELOAD": "libumockdev-preload.so.0", "UMOCKDEV_DIR": folder}
        self.environment = os.environ | mock

    @contextmanager
    def plugged(self, pico):
        board_end, pc_end = os.openpty()
        port = Path("port").absolute()
        port.symlink_to(os.ttyname(pc_end))
        with pico.serving() as url:
            board = socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])))
            cable = threading.Thread(target=_carry, args=(board, board_end))
            cable.start()
            try:
                self._tell(port)
                yield
            finally:
                board.shutdown(socket.SHUT_RDWR)
                cable.join()
                for end in (board.detach(), board_end, pc_end):
                    os.close(end)
                port.unlink()
                self._tell("")

    def _tell(self, line):
        print(line, file=self._process.stdin, flush=True)
        assert self._process.stdout.readline() == "done\n"


def _carry(board, board_end):
    with suppress(OSError):
        while True:
            if select.select([board, board_end], [], [])[0][0] is board_end:
                board.sendall(os.read(board_end, 4096))
            elif not os.write(board_end, board.recv(1024)):
                return


@pytest.fixture
def usb():
    if FIREFOX or not shutil.which("umockdev-wrapper"):
        pytest.skip("this needs Chromium and umockdev: tests/browser/setup installs them")
    line = ["umockdev-wrapper", sys.executable, Path(__file__).with_name("usb_socket.py")]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        yield Socket(child)


@pytest.fixture
def page(browser, usb, eller):
    Path("profile/Default").mkdir(parents=True)
    preferences = {"profile": {"content_settings": {"exceptions": GRANT}}}
    Path("profile/Default/Preferences").write_text(json.dumps(preferences))
    context = browser.browser_type.launch_persistent_context(
        Path("profile").absolute(), executable_path=CHROMIUM, env=usb.environment, **DESKTOP
    )
    page, errors = context.pages[0], []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.goto(PAGE)
    yield page
    context.close()
    assert errors == []


def says(page, text, where="#message"):
    expect(page.locator(where)).to_contain_text(text, timeout=PATIENCE_MS)


def wait_for_the_port(page):
    for _ in range(PATIENCE_MS // 20):
        if page.evaluate(PORTS):
            return
        page.wait_for_timeout(20)
    pytest.fail("Chromium does not see the port")


def start(page, width, height, seed):
    """By the keyboard alone."""
    wait_for_the_port(page)
    page.get_by_label("Width").focus()
    for value in (width, height, seed):
        page.keyboard.press("Control+A")
        page.keyboard.press("Delete")
        page.keyboard.type(f"{value}")
        page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    says(page, f"Seed {seed}.", "#figures")


def wait_for_rows(page, least):
    rows = "figures.textContent.match(/Rows: ([0-9,]+)/)[1].replaceAll(',', '')"
    page.wait_for_function(f"{rows} >= {least}", timeout=PATIENCE_MS)


def assert_it_saves_the_maze_that_it_names(page, eller):
    """Return the words that it names it by."""
    says(page, "The maze is complete")
    words = page.locator("#message").text_content().partition("eller ")[2]
    expect(page.locator("#save")).to_be_enabled()
    with page.expect_download() as saving:
        page.locator("#save").press("Enter")
    saving.value.save_as("saved.txt")
    assert Path("saved.txt").read_text() == eller(f"{words} --style digits").out
    assert "perfect" in eller("verify saved.txt").out
    return words


def colours(page):
    picture = Image.open(io.BytesIO(page.locator("canvas").screenshot())).convert("RGB")
    return {colour for _, colour in picture.getcolors(1 << 24) if max(colour) - min(colour) > 50}


def test_the_page_receives_closes_and_saves_mazes_and_names_each_fault(page, usb, eller, image):
    assert page.evaluate(PORTS) == 0
    pico = Pico.flashed().boot()
    with usb.plugged(pico):
        start(page, 90, "", 7)
        wait_for_rows(page, 2)
        page.get_by_role("button", name="Close the maze").press("Enter")
        assert "--join" in assert_it_saves_the_maze_that_it_names(page, eller)
        assert len(colours(page)) == 1  # The last row has joined all the sets.

        page.get_by_label("Rows a second").select_option(label="all it can")
        start(page, 333, 170, 4294967295)
        words = assert_it_saves_the_maze_that_it_names(page, eller)
        assert words == "generate 333x170 --seed 4294967295"

        start(page, 40, "", 8)
        wait_for_rows(page, 40)
    says(page, "unplugged")
    assert len(colours(page)) > 1
    page.get_by_role("button", name="Close the maze").click()
    assert assert_it_saves_the_maze_that_it_names(page, eller).endswith("--seed 8")

    with usb.plugged(pico):
        start(page, 1, 1, 0)
        says(page, "The maze is complete")
    says(page, "unplugged")  # This time nothing was being read.

    pico.usb.sent += b"\x03"
    pico.expect(b">>> ")
    with usb.plugged(pico):
        wait_for_the_port(page)
        page.get_by_role("button", name="Connect").click()
        says(page, "This board is not running eller")

    page.add_init_script("delete Navigator.prototype.serial")
    page.reload()
    says(page, "This browser has no Web Serial")
