"""Colour controllers with the MIPI display command set."""

from struct import pack, pack_into
from time import sleep_ms

from ...compat import const, micropython, ptr8
from ...draw.pixels import PARTS
from ..buses.spi import Bus
from ..panels import BLOCK_PIXELS, Panel, rgb565

_RESET = const(b"\x01")
_READ_POWER = const(b"\x0a")
_WAKE = const(b"\x11")
_NORMAL = const(b"\x13")
_PLAIN = const(b"\x20")
_INVERTED = const(b"\x21")
_OFF = const(b"\x28")
_ON = const(b"\x29")
_COLUMNS = const(b"\x2a")
_ROWS = const(b"\x2b")
_WRITE = const(b"\x2c")
_SCROLL_AREAS = const(b"\x33")
_ORIENTATION = const(b"\x36")
_SCROLL_START = const(b"\x37")
_PIXEL_FORMAT = const(b"\x3a")

_AWAKE = const(0x90)  # in the answer to _READ_POWER: booster on, out of sleep
_FLOATING = const(0xFF)  # what an open wire may answer
_RESET_MS = const(120)
_WAKE_MS = const(120)

# The bits of _ORIENTATION.
MIRROR_COLUMNS = const(0x40)
_BLUE_FIRST = const(0x08)


@micropython.viper
def _colour(size: int, block: ptr8, palette: ptr8):  # type: ignore[no-untyped-def]
    # Replaces tile codes by `size` bytes of colours. Working from the right, it can do so in place.
    while size:
        size -= 2
        entry = block[size >> 1] << 1
        block[size] = palette[entry]
        block[size + 1] = palette[entry + 1]


class Lcd(Panel):
    """A controller's own file says where it differs."""

    UPRIGHT = 0  # the bits of _ORIENTATION
    RGB565 = b"\x55"

    def __init__(self, bus: Bus, size: tuple[int, int], memory_lines: int) -> None:
        self._memory_lines = memory_lines
        self.width, self.height = size
        self.scroll_lines = self.height
        self.left = self.top = 0
        self._bus = bus
        self.set_colours((0,) * len(PARTS))
        self.block = memoryview(bytearray(2 * BLOCK_PIXELS))
        self._line = self.block[: 2 * self.width]
        self._power = bytearray(1)
        self._start_line = bytearray(2)
        self._range = bytearray(4)

    def memory_lines(self) -> int:
        return self._memory_lines

    def start(self) -> None:
        send = self._bus.send
        self._bus.wake()
        send(_RESET)
        sleep_ms(_RESET_MS)
        send(_WAKE)
        sleep_ms(_WAKE_MS)
        send(_PIXEL_FORMAT, self.RGB565)
        send(_NORMAL)

    def adjust(self, offset: tuple[int, int], invert: bool, bgr: bool) -> None:
        send = self._bus.send
        self.left, self.top = offset
        send(_ORIENTATION, bytes((self.UPRIGHT | (_BLUE_FIRST if bgr else 0),)))
        send(_INVERTED if invert else _PLAIN)
        below = self.memory_lines() - self.top - self.height
        send(_SCROLL_AREAS, pack(">3H", self.top, self.height, below))
        self.scroll(0)

    def set_colours(self, colours: tuple[int, ...]) -> None:
        self._palette = bytearray(b"".join(map(rgb565, colours)))

    def light(self, percent: int) -> None:
        self._bus.send(_ON if percent else _OFF)
        self._bus.light(percent)

    def check(self) -> str:
        # This never raises an error, as many modules draw well and cannot answer.
        if not self._bus.answers:
            return super().check()
        self._bus.ask(_READ_POWER, self._power)
        power = self._power[0]
        if power & _AWAKE == _AWAKE and power != _FLOATING:
            return "ok"
        return "missing (no answer on miso)"

    def put(self, x: int, y: int, width: int, height: int) -> None:
        count, bus, span = width * height, self._bus, self._range
        x, y = x + self.left, y + self.top
        _colour(2 * count, self.block, self._palette)
        pack_into(">2H", span, 0, x, x + width - 1)
        bus.send(_COLUMNS, span)
        pack_into(">2H", span, 0, y, y + height - 1)
        bus.send(_ROWS, span)
        # A slice is allocated, and scrolling a line must not do that.
        bus.send(_WRITE, self._line if count == self.width else self.block[: 2 * count])

    def scroll(self, top: int) -> None:
        pack_into(">H", self._start_line, 0, self.top + top)
        self._bus.send(_SCROLL_START, self._start_line)
