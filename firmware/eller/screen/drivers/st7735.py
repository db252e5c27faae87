# Checked against Waveshare's Pico-LCD-0.96, 1.44 and 1.8 demos, less their analogue tuning.
from ...compat import const
from .lcd import Lcd

_SQUARE_MEMORY = const(132)


class Driver(Lcd):
    RGB565 = b"\x05"

    def memory_lines(self) -> int:
        """A module's maker wires the chip for 132x162, 132x132 or 128x160 pixels of memory."""
        if self.top + self.height <= _SQUARE_MEMORY:
            return _SQUARE_MEMORY
        if (self.left, self.top, self.height) == (0, 0, 160):  # No offset means no spare lines.
            return self.height
        return super().memory_lines()
