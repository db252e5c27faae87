"""Other projects' display drivers: one that pip fetches, and those in the folder PICO_DRIVERS."""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from .image import CACHES

SHA256 = "fcdaff406b4c5cc56bc99a5cb1e85d58be2108b43d1bb50c432062323a48edb7"
_FOLDER = os.environ.get("PICO_DRIVERS") and Path(os.environ["PICO_DRIVERS"]).resolve()


def published(path):
    if not _FOLDER:
        pytest.skip("PICO_DRIVERS names no folder of published drivers")
    return (_FOLDER / path).read_bytes()


def ssd1306_driver():
    kept = CACHES / "micropython-ssd1306-0.3.py"
    if not kept.exists():
        with tempfile.TemporaryDirectory() as folder:
            # It is a bare archive, so pip unpacks it and then refuses to build it.
            line = [
                sys.executable,
                "-m",
                "pip",
                "download",
                "--no-clean",
                "micropython-ssd1306==0.3",
            ]
            subprocess.run(
                line, cwd=folder, env=os.environ | {"TMPDIR": folder}, capture_output=True
            )
            if not (found := next(Path(folder).rglob("ssd1306.py"), None)):
                (pytest.fail if os.environ.get("CI") else pytest.skip)(
                    "pip cannot fetch the driver"
                )
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(found.read_bytes())
    assert hashlib.sha256(kept.read_bytes()).hexdigest() == SHA256
    return kept.read_bytes()


def plain_driver(width, height, show="pass"):
    """A module in the manner of the usual 16-bit drivers, with no hardware behind it."""
    return f"""
import framebuf, sys
class Display(framebuf.FrameBuffer):
    def show(self):
        {show}
def build():
    return Display(bytearray({width} * {height} * 2), {width}, {height}, framebuf.RGB565)
"""
