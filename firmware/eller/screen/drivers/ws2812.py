"""A panel of WS2812 LEDs, whose chain begins at the top left and runs along the rows."""

from machine import Pin
from neopixel import NeoPixel

from ...compat import Any
from .matrix import Matrix


class Driver(Matrix):
    def __init__(self, board: dict[str, Any]) -> None:
        super().__init__(board)
        self._leds = NeoPixel(Pin(board["NEOPIXEL"]["data"]), self.width * self.height)
        self._zigzag = board.get("ZIGZAG", True)

    def show(self) -> None:
        shifts = (0, 8, 16) if self.bgr else (16, 8, 0)
        inks = [[(rgb >> n & 255) * self.percent // 100 for n in shifts] for rgb in self.colours]
        for y in range(self.height):
            row = range(y * self.width, (y + 1) * self.width)
            for at, led in zip(row, row[::-1] if self._zigzag and y & 1 else row):
                self._leds[led] = inks[self.block[at]]
        self._leds.write()
