"""Passes the page's presses on to the pins, no faster than the firmware can tell them apart."""

from collections import deque

_SETTLE_SECONDS = 0.025  # a little longer than the firmware waits for a contact to stop bouncing


class Presses:
    """Any thread may `add` a change. The board's thread calls `apply` between looks at the pins."""

    def __init__(self, grounded: set[int]) -> None:
        self._grounded = grounded
        self._waiting: deque[tuple[set[int], bool]] = deque()
        self._last_was_press = False
        self._last_change = self._last_look = 0.0

    def add(self, pins: set[int], down: bool) -> None:
        self._waiting.append((pins, down))

    def apply(self, now: float) -> None:
        if self._waiting:
            pins, down = self._waiting[0]
            # Buttons that are pressed together, or released together, need no time in between.
            settled = self._last_look - self._last_change >= _SETTLE_SECONDS
            if settled or down == self._last_was_press:
                self._waiting.popleft()
                (self._grounded.update if down else self._grounded.difference_update)(pins)
                self._last_change, self._last_was_press = now, down
        self._last_look = now
