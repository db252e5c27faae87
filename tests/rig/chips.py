"""A Pico or Pico 2 on rp2350js, which has both cores, and here only USB.

Unlike the other emulator, this Pico has a model of the flash cache, so speeds are measured on it.
"""

import json
import os
import shutil
import subprocess
import sys
import weakref
from pathlib import Path
from types import SimpleNamespace

import pytest

from .board import PACKET_NANOSECONDS, Board

PACKAGES = Path(sys.prefix, "node")
HOW = "no rp2350js: install Node.js, and run `make test-all`"
CACHE_MISS_CLOCKS = 25  # of the flash chip, to give a line: 400 ns at its usual 62.5 MHz


def available():
    return bool(shutil.which("node")) and (PACKAGES / "node_modules/rp2350js").is_dir()


class Chip(Board):
    """`second_core_busy` is false while core 1 sleeps. `hertz` is the processor's clock."""

    def __init__(self, image, model):
        chip = "RP2350" if model.startswith("pico2") else "RP2040"
        script = Path(__file__).with_suffix(".mjs")
        timing = PACKET_NANOSECONDS, CACHE_MISS_CLOCKS
        self._node = subprocess.Popen(
            ["node", script, PACKAGES, chip, image, *map(str, timing)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        weakref.finalize(self, self._node.communicate)
        self.usb = SimpleNamespace(sent=bytearray(), received=bytearray(), reading=True)
        self.step(0)  # which waits until the image has been read

    def step(self, seconds=0.002):
        sent = bytes(self.usb.sent)
        del self.usb.sent[: len(sent)]
        request = {"send": sent.hex(), "reading": self.usb.reading, "seconds": seconds}
        print(json.dumps(request), file=self._node.stdin, flush=True)
        answer = json.loads(self._node.stdout.readline())
        self.usb.received += bytes.fromhex(answer["received"])
        self.seconds, self.connected = answer["nanos"] / 1e9, answer["connected"]
        self.second_core_busy = answer["busy"]
        self.hertz = answer["hertz"]


def on_rp2350js(*wiring, **base):
    """A booted board, for a test."""
    if not available():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW)
    return Chip.flashed(*wiring, **base).boot()
