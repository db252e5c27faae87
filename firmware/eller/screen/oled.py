"""SSD1306 and SH1106 panels on I2C."""

from machine import I2C

from ..compat import const, micropython, ptr8

_WIDTH = const(128)
_PATH = const(2)  # tiles.py's code

_COMMANDS = const(0x00)  # the control byte that starts a transfer
_PIXELS = const(0x40)
_START_LINE = const(0x40)
_PAGE = const(0xB0)
_NOP = b"\x00\xe3"
_ON = b"\x00\xaf"

# Off, clock, no offset, columns and rows upright, contrast, show RAM, not inverted.
_SETUP = b"\x00\xae\xd5\x80\xd3\x00\xa1\xc8\x81\x9f\xa4\xa6"
# Charge pump on, page addressing, no sideways scroll, precharge, common voltage.
_SSD1306 = b"\x8d\x14\x20\x02\x2e\xd9\xf1\xdb\x30"
_SH1106 = b"\xad\x8b"  # converter on
_SH1106_FIRST_COLUMN = const(2)  # 128 pixels in the middle of 132


@micropython.viper
def _merge(page: ptr8, pixels: ptr8, y: int):  # type: ignore[no-untyped-def]
    bit = 1 << (y & 7)
    for x in range(_WIDTH):
        code = pixels[x]
        # With one colour, a path is dotted to tell it from the walls.
        if code and (code != _PATH or not (x + y) & 1):
            page[x + 1] |= bit
        else:
            page[x + 1] &= 255 - bit


class Oled:
    """Any method may raise OSError, when the panel is missing."""

    def __init__(self, i2c: I2C, address: int, sh1106: bool, height: int) -> None:
        self.width = _WIDTH
        self.height = height
        self.memory_lines = 64  # on 32-line panels too
        self._i2c = i2c
        self._address = address
        rows = bytes((0xA8, height - 1, 0xDA, 0x02 if height == 32 else 0x12))
        self._setup = _SETUP + rows + (_SH1106 if sh1106 else _SSD1306)
        self._seek = bytearray((_COMMANDS, _PAGE, _SH1106_FIRST_COLUMN if sh1106 else 0, 0x10))
        self._scroll = bytearray((_COMMANDS, _START_LINE))
        # The controller takes eight lines at once, so a new line needs its seven neighbours.
        self._pages = [bytearray([_PIXELS] + [0] * _WIDTH) for _ in range(8)]

    def start(self) -> None:
        self._i2c.writeto(self._address, self._setup)

    def light(self) -> None:
        self._i2c.writeto(self._address, _ON)

    def check(self) -> str:
        self._i2c.writeto(self._address, _NOP)
        return "ok"

    def put(self, y: int, pixels: ptr8, now: bool) -> None:
        """Write memory line `y`. Unless `now`, it waits for the last line of its page."""
        page = self._pages[y >> 3]
        _merge(page, pixels, y)
        if now or y & 7 == 7:
            self._seek[1] = _PAGE | y >> 3
            self._i2c.writeto(self._address, self._seek)
            self._i2c.writeto(self._address, page)

    def scroll(self, top: int) -> None:
        self._scroll[1] = _START_LINE | top
        self._i2c.writeto(self._address, self._scroll)
