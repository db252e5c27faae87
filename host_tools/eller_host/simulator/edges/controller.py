"""What the models of the display controllers share.

They follow the documented command sets, and take nothing from the drivers. Their memory starts as
noise, so a driver gets away with nothing that a real panel would show.
"""

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]  # lines of RGB pixels
Window = tuple[int, int, int, int]  # the x, y, width and height of the glass in the memory


class Controller:
    """`chip` is a name such as "SSD1306". `scrolled` counts the scrolls by a single line."""

    contrast = 1.0  # from 0 to 1

    def __init__(self, chip: str, window: Window) -> None:
        self.chip, self.window = chip, window
        self.scrolled = 0

    def command(self, byte: int) -> None:
        raise NotImplementedError

    def data(self, data: bytes) -> None:
        raise NotImplementedError

    def answer(self) -> int:
        """Return the byte that it puts on the bus when it is read."""
        return 0

    def picture(self) -> Picture:
        """Return what the glass shows at full brightness."""
        raise NotImplementedError

    def expect(self, condition: object, fault: str) -> None:
        """Check how it is driven. Like a real chip it carries on regardless, but tests object."""
