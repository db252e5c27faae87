"""The simulator's board, on a clock that only a test moves, with an emulated board's methods."""

import json
from types import SimpleNamespace

from eller_host.link.simulated import SimLink
from eller_host.simulator.edges.clock import Clock
from eller_host.simulator.wired import WiredBoard

from .board import Board
from .panels import expect

TURN_SECONDS = 0.0005  # that a turn of the main loop is taken to last
USB_RATE = 1e6  # bytes a second


class SteppedClock(Clock):
    now = 0.0

    def seconds(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Simulated(Board):
    connected = True

    def __init__(self, wiring, flash):
        self._wiring, self._flash, self._clock = wiring, flash, SteppedClock()
        self.usb = SimpleNamespace(sent=bytearray(), received=bytearray())
        self.on_output = lambda: None  # for a test to act in the middle of a long answer
        self.reset()

    @property
    def seconds(self):
        return self._clock.now

    def reset(self):
        """Cut the power, and bring it back."""
        link = SimLink(self._receive, self._send)
        self.wired = WiredBoard(self._wiring, [link], self._flash, self._clock)
        if self.wired.panel:
            self.wired.panel.expect = expect

    def step(self, seconds=0.002):
        end = self.seconds + seconds
        while self.seconds < end:
            rest = min(self.wired.turn() / 1000, end - self.seconds)
            self._clock.sleep(max(rest, TURN_SECONDS))

    def set_pin(self, pin, level):
        grounded = self.wired.machine.grounded
        (grounded.discard if level else grounded.add)(pin)

    def skip(self, seconds):
        self._clock.sleep(seconds)

    def stored(self, name):
        return json.loads((self._flash / name).read_text())

    def _receive(self):
        data = bytes(self.usb.sent)
        self.usb.sent.clear()
        return data

    def _send(self, data):
        self.usb.received += data
        self._clock.sleep(len(data) / USB_RATE)
        assert len(self.usb.received) < 10_000_000, "the answer never ends"
        self.on_output()
