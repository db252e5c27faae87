"""An e-paper panel on Waveshare's pins, which objects to being disturbed in a refresh."""

from typing import NamedTuple

import numpy as np
from rp2040py.gpio_pin import GPIOPinState

from .panels import WAVESHARE
from .wires import Spi

_BUSY_PIN = 13


class Chip(NamedTuple):
    """Three of its commands, and the level of its BUSY pin in a refresh."""

    write: int
    refresh: int
    sleep: int
    busy: bool


SSD168X, UC8179 = Chip(0x24, 0x20, 0x10, True), Chip(0x10, 0x12, 0x07, False)


class Paper:
    """`refreshes` has the time of each, and its black pixels."""

    plugged, bytes = True, 0

    def __init__(self, pico, size, chip=SSD168X, seconds=2.0):
        self.refreshes, self.powered, self.busy = [], False, False
        self._pico, self._size, self._chip, self._seconds = pico, size, chip, seconds
        self._memory, self._code = bytearray(size[0] * size[1] // 8), None
        self._end = pico.mcu.clock.create_alarm(lambda: self._set_busy(False))
        Spi(**WAVESHARE).connect(pico, self)
        pico.mcu.gpio[WAVESHARE["reset"]].add_listener(self._on_reset)

    def command(self, byte):
        assert not self.busy or byte == 0x71, f"command {byte:#x} in a refresh"  # 0x71 only asks.
        self._code = byte
        if byte == self._chip.write:
            self._memory = bytearray()
        elif byte == self._chip.sleep:
            self.powered = False
            self._pico.set_pin(_BUSY_PIN, True)
        elif byte == self._chip.refresh:
            assert self.powered, "a refresh in deep sleep"
            white = np.unpackbits(np.frombuffer(bytes(self._memory), np.uint8))
            self.refreshes.append((self._pico.seconds, 1 - white.reshape(self._size[::-1])))
            self._set_busy(True)
            self._end.schedule(1e9 * self._seconds)

    def data(self, data):
        if self._code == self._chip.write:
            self._memory += data

    def answer(self):
        return 0

    def _set_busy(self, busy):
        self.busy = busy
        self._pico.set_pin(_BUSY_PIN, busy == self._chip.busy)

    def _on_reset(self, level, _):
        assert not self.busy, "a reset in a refresh"
        if level == GPIOPinState.HIGH:
            self.powered = True
            self._set_busy(False)
