# Checked against Waveshare's Pico-LCD-0.96, 1.44 and 1.8 demos, less their analogue tuning.
from .lcd import Lcd


class Driver(Lcd):
    RGB565 = b"\x05"

    def memory_lines(self) -> int:
        # A chip that is strapped for 128x160 has no spare lines, and so no offset.
        if (self.left, self.top, self.height) == (0, 0, 160):
            return self.height
        return super().memory_lines()
