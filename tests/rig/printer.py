"""A thermal printer on UART 1 of the emulated Pico, and another project's ESC/POS decoder."""

import io
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from rp2040py.peripherals.uart import UARTTXINTR

from eller import Maze
from eller.printer import receipt

from . import oracle
from .image import CACHES

BUFFER = 256
ASK_ABOUT_PAPER = b"\x10\x04\x04"
LINE_SECONDS = 0.03


def decode(data):
    """The dots of the 58 mm that are used, 1 for black, and the text."""
    python = CACHES / "emupos/bin/python"
    if not python.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no emupos: see .ci/run")
    script = Path(__file__).with_name("decode_escpos.py")
    found = json.loads(subprocess.check_output([python, "-I", script], input=data))
    assert not found["unknown"]
    dots = np.array(Image.open(io.BytesIO(bytes.fromhex(found["png"]))).convert("L")) < 128
    return dots[:, :384].astype(int), re.sub(r"\[image .*?\]", "", found["text"])


def tiles_on(dots, width, height):
    """A maze's tiles, read between its outer walls. A mark counts as open."""
    columns = np.flatnonzero(dots[0])
    wall = int(np.argmin(dots[0, columns[0] :]))  # the top border's first post, before the entrance
    pitch = (columns[-1] + 1 - columns[0] - wall) // width
    at = np.array(
        [
            n // 2 * pitch + n % 2 * (wall + (pitch - wall) // 2)
            for n in range(2 * max(width, height) + 1)
        ]
    )
    tiles = dots[at[: 2 * height + 1]][:, columns[0] + at[: 2 * width + 1]]
    tiles[1::2, 1::2] = 0
    return tiles.tolist()


def finished(pico, printer):
    pico.until(lambda: printer.printed.endswith(b"\n" * 5), 120)
    assert 0 < printer.fullest <= BUFFER
    return bytes(printer.printed)


def assert_is_the_maze(data, width, height, seed, band_lines=4, **settings):
    dots, text = decode(data)
    expected = oracle.maze_grid(width, height, seed, **settings)
    expected[0][1] = expected[-1][-2] = 0
    assert tiles_on(dots, width, height) == expected
    assert f"{width}x{height} seed={seed}" in text
    maze = Maze(width, height, seed, **{name: value / 256 for name, value in settings.items()})
    pieces = receipt.pieces(maze, (row.bits for row in maze), maze.__str__, band_lines=band_lines)
    assert data == b"".join(bytes(piece) for piece, _ in pieces)


class ThermalPrinter:
    """Bytes arrive at the baud rate. It prints a command once that is whole, while it has paper.

    Until `GS a` turns its busy pin on, and again after a reset, it leaves that pin high.
    """

    def __init__(self, pico, baud, busy_pin=None, line_seconds=LINE_SECONDS):
        self.printed, self.fullest, self.paper_lines = bytearray(), 0, 10**9
        self._pico, self._uart = pico, pico.mcu.uart[1]
        self._busy_pin = busy_pin and pico.mcu.gpio[busy_pin]
        self._byte_seconds, self._line_seconds = 10 / baud, line_seconds
        self._wire, self._buffer = bytearray(), bytearray()
        self._raster_bytes = self._printing_until = 0
        self._uses_busy, self.heat = False, None
        self._alarm = pico.mcu.clock.create_alarm(self._go_on)
        self._alarm.schedule(1e6)
        self._uart.on_byte = self._on_byte

    def _on_byte(self, byte):
        self._wire.append(byte)
        self._uart._interrupt_status |= UARTTXINTR
        self._uart.check_interrupts()

    def _go_on(self):
        if self._wire:
            self._buffer.append(self._wire.pop(0))
            if self._buffer.endswith(ASK_ABOUT_PAPER) and self._is_between_commands(3):
                del self._buffer[-3:]
                self._uart.feed_byte(0x12 if self.paper_lines else 0x72)
        self.fullest = max(self.fullest, len(self._buffer))
        if self._pico.seconds >= self._printing_until and self.paper_lines:
            self._print()
        if self._busy_pin:
            self._busy_pin.set_input_value(not self._uses_busy or len(self._buffer) > BUFFER - 40)
        self._alarm.schedule(1e9 * (self._byte_seconds if self._wire else 0.002))

    def _is_between_commands(self, tail):
        at, end = self._raster_bytes, len(self._buffer) - tail
        while at < end:
            is_raster = self._buffer[at : at + 2] == b"\x1dv" and at + 8 <= end
            at += 8 + 48 * self._buffer[at + 6] if is_raster else 1
        return at == end

    def _print(self):
        buffer, size, lines = self._buffer, 1, 0
        if self._raster_bytes:
            size, lines = 48, 1
        elif buffer[:1] == b"\x1d":
            size = 3 if buffer[1:2] == b"a" else 8
        elif buffer[:1] == b"\x10":
            size = 3
        elif buffer[:1] == b"\x1b":
            size = 5 if buffer[1:2] == b"7" else 2
        if len(buffer) < size:
            return
        if lines:
            self._raster_bytes -= size
        elif size == 8:
            self._raster_bytes = 48 * buffer[6]
        elif buffer[:2] == b"\x1da":
            self._uses_busy = True
            del buffer[:3]
            return
        elif buffer[:2] == b"\x1b7":
            self.heat = tuple(buffer[2:5])
            del buffer[:5]
            return
        elif buffer[:2] == b"\x1b@":
            self._uses_busy, self.heat = False, None
        if lines or buffer[0]:  # Outside a raster, a zero is ignored.
            self.printed += buffer[:size]
        del buffer[:size]
        self.paper_lines -= lines
        self._printing_until = self._pico.seconds + lines * self._line_seconds
