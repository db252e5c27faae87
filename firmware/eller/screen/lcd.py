"""ST7789 and ILI9341 panels on SPI, upright: they scroll only along their 320 lines."""

import struct
from time import sleep_ms

from machine import SPI, Pin

from ..compat import const, micropython, ptr8

_RESET = const(0x01)
_READ_POWER = const(0x0A)
_WAKE = const(0x11)
_NORMAL = const(0x13)
_PLAIN = const(0x20)
_INVERTED = const(0x21)
_ON = const(0x29)
_COLUMNS = const(0x2A)
_ROWS = const(0x2B)
_WRITE = const(0x2C)
_SCROLL_AREAS = const(0x33)
_ORIENTATION = const(0x36)
_SCROLL_START = const(0x37)
_PIXEL_FORMAT = const(0x3A)

_MEMORY_LINES = const(320)
_ILI9341_UPRIGHT = b"\x48"  # columns mirrored, blue first
_RGB565 = b"\x55"
_AWAKE = const(0x90)  # booster on, out of sleep


@micropython.viper
def _colour(out: ptr8, pixels: ptr8, palette: ptr8, width: int):  # type: ignore[no-untyped-def]
    for x in range(width):
        entry = pixels[x] << 1
        out[x << 1] = palette[entry]
        out[(x << 1) + 1] = palette[entry + 1]


class Lcd:
    """`pins` has dc, and perhaps cs, reset and backlight. `colours` are 0xRRGGBB by tile code."""

    def __init__(
        self,
        spi: SPI,
        pins: dict[str, Pin],
        ili9341: bool,
        size: tuple[int, int],
        colours: list[int],
        readable: bool,
    ) -> None:
        self.width, self.height = size
        self.memory_lines = self.height
        self._left, self._top = (52, 40) if self.width == 135 else (0, 0)
        self._spi = spi
        self._pins = pins
        self._dc = pins["dc"]
        self._cs = pins.get("cs")
        self._ili9341 = ili9341
        self._readable = readable
        self._palette = bytearray()
        for rgb in colours:
            rgb565 = rgb >> 8 & 0xF800 | rgb >> 5 & 0x7E0 | rgb >> 3 & 0x1F
            self._palette += struct.pack(">H", rgb565)
        self._line = bytearray(2 * self.width)
        self._command = bytearray(1)
        self._one = bytearray(2)
        self._two = bytearray(4)

    def start(self) -> None:
        if "reset" in self._pins:
            self._pins["reset"](1)
            sleep_ms(120)
        self._send(_RESET)
        sleep_ms(120)
        self._send(_WAKE)
        sleep_ms(10)
        self._send(_PIXEL_FORMAT, _RGB565)
        self._send(_ORIENTATION, _ILI9341_UPRIGHT if self._ili9341 else b"\x00")
        self._send(_PLAIN if self._ili9341 else _INVERTED)
        self._send(_NORMAL)
        below = _MEMORY_LINES - self._top - self.height
        self._send(_SCROLL_AREAS, struct.pack(">3H", self._top, self.height, below))
        self._send(_COLUMNS, struct.pack(">2H", self._left, self._left + self.width - 1))

    def light(self) -> None:
        self._send(_ON)
        if "backlight" in self._pins:
            self._pins["backlight"](1)

    def check(self) -> str:
        # Never an error: many modules draw well and cannot answer.
        if not self._readable:
            return "write-only, so a missing panel cannot be seen"
        self._send(_READ_POWER, None, self._command)
        power = self._command[0]
        return "ok" if power & _AWAKE == _AWAKE and power != 0xFF else "missing (no answer on miso)"

    def put(self, y: int, pixels: ptr8, now: bool) -> None:
        _colour(self._line, pixels, self._palette, self.width)
        struct.pack_into(">2H", self._two, 0, self._top + y, self._top + y)
        self._send(_ROWS, self._two)
        self._send(_WRITE, self._line)

    def scroll(self, top: int) -> None:
        struct.pack_into(">H", self._one, 0, self._top + top)
        self._send(_SCROLL_START, self._one)

    def _send(
        self, command: int, data: bytes | bytearray | None = None, reply: bytearray | None = None
    ) -> None:
        if self._cs:
            self._cs(0)
        self._dc(0)
        self._command[0] = command
        self._spi.write(self._command)
        self._dc(1)
        if data:
            self._spi.write(data)
        if reply:
            self._spi.readinto(reply)
        if self._cs:
            self._cs(1)
