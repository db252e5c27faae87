"""A model of the colour controllers, which share the MIPI display command set."""

import numpy as np
from numpy.typing import NDArray

from .controller import Controller, Picture, Window

RESET, READ_POWER, SLEEP, WAKE = 0x01, 0x0A, 0x10, 0x11
_NORMAL, _PLAIN, _INVERTED, _OFF, _ON = 0x13, 0x20, 0x21, 0x28, 0x29
_COLUMNS, _ROWS, _WRITE = 0x2A, 0x2B, 0x2C
_SCROLL_AREAS, _ORIENTATION, _SCROLL_START, _PIXEL_FORMAT = 0x33, 0x36, 0x37, 0x3A
_WITH_VALUES = (_COLUMNS, _ROWS, _WRITE, _SCROLL_AREAS, _ORIENTATION, _SCROLL_START, _PIXEL_FORMAT)

_MIRROR_ROWS, _MIRROR_COLUMNS, _SWAP_AXES, _BLUE_FIRST = 0x80, 0x40, 0x20, 0x08  # of _ORIENTATION
_IS_AWAKE, _IS_NORMAL, _IS_ON = 0x90, 0x08, 0x04  # in the answer to READ_POWER
_RGB565, _RGB666 = 5, 6  # the low bits of _PIXEL_FORMAT

_MEMORY = (320, 240)  # lines and columns
_ST7735_MEMORY, _ST7735_SQUARE_MEMORY = (162, 132), (132, 132)

_WORDS = np.arange(1 << 16)
_RGB = np.stack([_WORDS >> 11 << 3, (_WORDS >> 5 & 63) << 2, (_WORDS & 31) << 3], 1).astype("u1")
_WHITE = _RGB[-1]


class Lcd(Controller):
    """`black` glass needs inversion, `bgr` glass has blue first, and an ILI9341's is mirrored.

    `ram` holds RGB pixels, in the order in which the glass shows them.
    """

    def __init__(self, chip: str, window: Window, black: bool = False, bgr: bool = False) -> None:
        super().__init__(chip, window)
        self.black, self.bgr = black, bgr
        shape = _MEMORY
        if chip == "ST7735":  # Behind square glass near its top, it is strapped for less memory.
            is_square = window[1] + window[3] <= _ST7735_SQUARE_MEMORY[0]
            shape = _ST7735_SQUARE_MEMORY if is_square else _ST7735_MEMORY
        self.ram = _RGB[np.random.default_rng(0).integers(0, len(_RGB), shape)]
        self._reset()

    def data(self, data: bytes) -> None:
        self._values += data

    def answer(self) -> int:
        if self.code != READ_POWER:
            return 0
        return _IS_NORMAL | _IS_AWAKE * self.awake | _IS_ON * self.on

    def command(self, byte: int) -> None:
        self._settle()
        self.code, self._values = byte, bytearray()
        if byte == RESET:
            self._reset()
        elif byte in (SLEEP, WAKE):
            self.awake = byte == WAKE
        elif byte in (_PLAIN, _INVERTED):
            self.inverse = byte == _INVERTED
        elif byte in (_OFF, _ON):
            self.on = byte == _ON
        else:
            self.expect(byte in (READ_POWER, _NORMAL, *_WITH_VALUES), "an unknown command")

    def picture(self) -> Picture:
        self._settle()
        x, y, width, height = self.window
        if not (self.awake and self.on):
            return np.zeros((height, width, 3), np.uint8)
        top, moving, _ = self.areas
        self.expect(top <= self.start < top + moving, "the scroll start is outside the scroll area")
        order = np.arange(len(self.ram))
        order[top : top + moving] = np.roll(order[top : top + moving], top - self.start)
        pixels: Picture = self.ram.take(order[y : y + height], 0)[:, x : x + width]
        if self.inverse != self.black:
            pixels ^= _WHITE
        return pixels if bool(self.orientation & _BLUE_FIRST) == self.bgr else pixels[:, :, ::-1]

    def _reset(self) -> None:
        self.awake = self.on = self.inverse = False
        self.orientation, self.format = 0, _RGB666
        self.columns = self.rows = [0, 0]
        self.areas = [0, len(self.ram), 0]
        self.start = self.scrolled = 0
        self.code, self._values = 0, bytearray()  # the latest command, and the data after it

    def _settle(self) -> None:
        """Act on the values that the latest command has had."""
        code, values = self.code, self._values
        words = np.frombuffer(values[: len(values) & ~1], ">u2")
        if code == _COLUMNS and len(words) == 2:
            self.columns = words.tolist()
        elif code == _ROWS and len(words) == 2:
            self.rows = words.tolist()
        elif code == _SCROLL_AREAS and len(words) == 3:
            self.areas = words.tolist()
            self.expect(sum(self.areas) == len(self.ram), "the scroll areas must total the memory")
        elif code == _SCROLL_START and len(words):
            start, moving = int(words[0]), self.areas[1]
            self.scrolled += (start - self.start) % moving in (1, moving - 1)
            self.start = start
        elif code == _ORIENTATION and values:
            self.orientation = values[0]
        elif code == _PIXEL_FORMAT and values:
            self.format = values[0] & 7
        elif code == _WRITE and len(words):
            self._write(words)

    def _write(self, words: NDArray[np.uint16]) -> None:
        """Fill the chosen columns and rows from the top, with as many whole lines as have come."""
        upright = not self.orientation & _SWAP_AXES
        self.expect(self.format == _RGB565 and upright, "only upright RGB565 is modelled")
        orientation = self.orientation ^ (_MIRROR_COLUMNS if self.chip == "ILI9341" else 0)
        down, across = (-1 if orientation & bit else 1 for bit in (_MIRROR_ROWS, _MIRROR_COLUMNS))
        (left, right), (top, bottom) = self.columns, self.rows
        width = right - left + 1
        lines = words[: len(words) - len(words) % width].reshape(-1, width)
        area = self.ram[::down, ::across][top : bottom + 1, left : right + 1][: len(lines)]
        self.expect(area.shape[:2] == lines.shape, "a write beyond the memory, or the chosen rows")
        area[:] = _RGB.take(lines[: area.shape[0], : area.shape[1]], 0)
