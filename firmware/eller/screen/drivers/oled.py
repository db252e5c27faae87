"""One-colour controllers whose memory is pages of eight lines.

The names are those of the command tables in the SSD1306 and SH1106 datasheets.
"""

from ...compat import TYPE_CHECKING, const, micropython, ptr8
from ..panels import BLOCK_PIXELS, FAINT, Panel

if TYPE_CHECKING:
    from ..buses import i2c, spi

_COLUMN_LOW = const(0x00)  # plus four bits of the column
_COLUMN_HIGH = const(0x10)
_START_LINE = const(0x40)  # plus the line
_CONTRAST = const(0x81)
_REMAP_COLUMNS = const(0xA1)
_SHOW_MEMORY = const(0xA4)
_NOT_INVERTED = const(0xA6)  # plus one: inverted
_OFF = const(0xAE)
_ON = const(0xAF)
_PAGE = const(0xB0)  # plus the page
_REMAP_ROWS = const(0xC8)
_CLOCK = const(0xD5)
_COM_PINS = const(0xDA)
_NOP = const(b"\xe3")
ADDRESSING = const(0x20)
STOP_SIDEWAYS_SCROLL = const(0x2E)
MULTIPLEX_RATIO = const(0xA8)
DISPLAY_OFFSET = const(0xD3)
PRECHARGE = const(0xD9)
COMMON_VOLTAGE = const(0xDB)

_USUAL_CLOCK = const(0x80)
_SEQUENTIAL_PINS = const(0x02)
_ALTERNATING_PINS = const(0x12)
_CODES = const(5)
_ALL_PIXELS = const(0xFF)
_EVERY_SECOND = (0x55, 0xAA)


@micropython.viper
def _pack(at: int, bit: int, byte: int, page: ptr8, pixels: ptr8, inks: ptr8, width: int):  # type: ignore[no-untyped-def]
    # Eight lines from `at` on. Each code has two inks: the bits it lights in even and odd columns.
    # `bit` and `byte` are arguments only so that they get registers.
    for x in range(width):
        ink = (x & 1) * _CODES
        byte = 0
        bit = 1
        while 256 - bit:
            byte |= inks[ink + pixels[at]] & bit
            at += width
            bit += bit
        page[x] = byte
        at -= 8 * width - 1


class Oled(Panel):
    """A controller's own file gives the commands that power it up."""

    POWER_UP: tuple[tuple[int, ...], ...]
    ALIGNMENT = (16, 8)
    CAN_SCROLL = True

    def __init__(self, bus: "i2c.Bus | spi.Bus", size: tuple[int, int], memory_lines: int) -> None:
        self.width, self.height = size
        self.scroll_lines = memory_lines if self.CAN_SCROLL else 0
        self.block = bytearray(BLOCK_PIXELS)
        self._bus = bus
        self._left = self._top = 0
        self._inks = bytearray(2 * _CODES)
        self._seek, self._scroll = bytearray(3), bytearray(1)
        page = memoryview(bytearray(BLOCK_PIXELS // 8))
        self._pages = {width: page[:width] for width in range(16, self.width + 1, 16)}

    def start(self) -> None:
        self._bus.wake()
        for command in ((_OFF,), (_SHOW_MEMORY,)) + self.geometry() + self.POWER_UP:
            self._bus.send(bytes(command))

    def geometry(self) -> tuple[tuple[int, ...], ...]:
        return (
            (_CLOCK, _USUAL_CLOCK),
            (DISPLAY_OFFSET, 0),
            (_REMAP_COLUMNS, _REMAP_ROWS),
            (MULTIPLEX_RATIO, self.height - 1),
            (_COM_PINS, _SEQUENTIAL_PINS if self.height < self.scroll_lines else _ALTERNATING_PINS),
        )

    def adjust(self, offset: tuple[int, int], invert: bool, bgr: bool) -> None:
        self._left, self._top = offset
        self._bus.send(bytes((_NOT_INVERTED + invert,)))

    def set_colours(self, colours: tuple[int, ...]) -> None:
        self._inks = bytearray()
        for dots in _EVERY_SECOND:
            self._inks += bytes(
                [0] + [dots if rgb == FAINT else _ALL_PIXELS for rgb in colours[1:]]
            )

    def light(self, percent: int) -> None:
        self._bus.send(bytes((_CONTRAST, 255 * percent // 100, _ON if percent else _OFF)))

    def check(self) -> str:
        if not self._bus.ACKNOWLEDGES:
            return super().check()
        self._bus.send(_NOP)
        return "ok"

    def put(self, x: int, y: int, width: int, height: int) -> None:
        page, x = self._pages[width], x + self._left
        self._seek[1], self._seek[2] = _COLUMN_LOW | x & 15, _COLUMN_HIGH | x >> 4
        for line in range(0, height, 8):
            _pack(line * width, 0, 0, page, self.block, self._inks, width)
            # Short glass scrolls through all the memory, so each copy of a page is kept right.
            number = (y + line) >> 3
            while number < max(self.scroll_lines, self.height) >> 3:
                self._seek[0] = _PAGE | number
                self._bus.send(self._seek, page)
                number += self.height >> 3

    def scroll(self, top: int) -> None:
        self._scroll[0] = _START_LINE | (top - self._top) % self.scroll_lines
        self._bus.send(self._scroll)
