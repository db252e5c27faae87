"""MicroPython's `time`."""

import time

_PERIOD = 1 << 30  # Ticks wrap round after this many, as they do on a Pico.


class Clock:
    """Follows the PC's clock. A test replaces `seconds` and `sleep`, so as not to wait."""

    def seconds(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def sleep_ms(self, milliseconds: int) -> None:
        self.sleep(milliseconds / 1000)

    def ticks_ms(self) -> int:
        return int(1000 * self.seconds()) % _PERIOD

    def ticks_add(self, ticks: int, delta: int) -> int:
        return (ticks + delta) % _PERIOD

    def ticks_diff(self, later: int, earlier: int) -> int:
        return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2
