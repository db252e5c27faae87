"""A model of the one-colour controllers."""

import numpy as np
from numpy.typing import NDArray

from .controller import Controller, Picture, Window

_MEMORY = {"SH1106": (8, 132), "SH1107": (16, 128)}  # pages and columns
_USUAL_MEMORY = (8, 128)
_LINES = 64  # that the start line wraps round in
_BY_PAGES = 2

# These commands are each the first of a range, whose low bits hold a value.
_COLUMN_LOW, _COLUMN_HIGH, _START_LINE, _PAGE, _ROW_ORDER = 0x00, 0x10, 0x40, 0xB0, 0xC0
_SWITCHES = {0xA0: "remapped", 0xA4: "all_on", 0xA6: "inverse", 0xAE: "on"}
# These are followed by a value.
_ADDRESSING, _CONTRAST, _CHARGE_PUMP, _MULTIPLEX, _POWER = 0x20, 0x81, 0x8D, 0xA8, 0xAD
_OFFSET, _COM_PINS, _SH1107_START_LINE = 0xD3, 0xDA, 0xDC
_ANALOGUE = (0xD5, 0xD9, 0xDB)  # the clock, the precharge and the common voltage
_WITH_A_VALUE = {
    "SSD1306": (_COM_PINS, _ADDRESSING, _CHARGE_PUMP, _POWER),
    "SSD1309": (_COM_PINS, _ADDRESSING),
    "SH1106": (_COM_PINS, _POWER),
    "SH1107": (_SH1107_START_LINE, _POWER),
}
_STOP_SIDEWAYS_SCROLL, _NOP = 0x2E, 0xE3


class Oled(Controller):
    """All but the SH1107 are on modules that are upright with both axes remapped."""

    def __init__(self, chip: str, window: Window) -> None:
        super().__init__(chip, window)
        self._valued = (_CONTRAST, _MULTIPLEX, _OFFSET, *_ANALOGUE, *_WITH_A_VALUE[chip])
        self.power_up()

    def power_up(self) -> None:
        shape = _MEMORY.get(self.chip, _USUAL_MEMORY)
        self.ram = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
        self.on = self.inverse = self.remapped = self.flipped = self.all_on = False
        # The SSD1306's module is one of those with no resistor to set the reference current.
        self.pump = self.own_reference = self.chip != "SSD1306"
        self.start = self.offset = self.page = self.column = 0
        self.multiplex, self.alternate, self.addressing = 8 * shape[0], True, _BY_PAGES
        self.scrolled, self.contrast = 0, 0.5
        self._command: list[int] = []

    def data(self, data: bytes) -> None:
        self.expect(self.addressing == _BY_PAGES, "only page addressing is modelled")
        for byte in data:
            self.ram[self.page, self.column] = byte
            self.column = (self.column + 1) % self.ram.shape[1]

    def command(self, byte: int) -> None:
        self._command.append(byte)
        if self._command[0] not in self._valued:
            self._obey(self._command.pop())
        elif len(self._command) == 2:
            self._set(*self._command)
            self._command = []

    def picture(self) -> Picture:
        _, _, width, height = self.window
        lit = np.zeros((height, width), np.uint8)
        if self.on and self.pump and self.own_reference:
            memory = np.unpackbits(self.ram, axis=0, bitorder="little")
            lit = self._sh1107_glass(memory) if self.chip == "SH1107" else self._glass(memory)
            lit = (lit ^ self.inverse) | self.all_on
        return np.repeat(255 * lit[:, :, None], 3, 2)

    def _obey(self, code: int) -> None:
        is_sh1107 = self.chip == "SH1107"
        if code & 0xF0 == _COLUMN_LOW:
            self.column = self.column & 0xF0 | code
        elif code & 0xF0 == _COLUMN_HIGH:
            self.column = self.column & 0x0F | (code & 15) << 4
        elif _START_LINE <= code < _START_LINE + _LINES and not is_sh1107:
            self.scrolled += (code - self.start) % _LINES in (1, _LINES - 1)
            self.start = code - _START_LINE
        elif _PAGE <= code < _PAGE + len(self.ram):
            self.page = code - _PAGE
        elif code & ~8 == _ROW_ORDER:
            self.flipped = bool(code & 8)
        elif code & ~1 in _SWITCHES:
            setattr(self, _SWITCHES[code & ~1], bool(code & 1))
        else:
            harmless = (
                code == _NOP
                or (code == _ADDRESSING and is_sh1107)
                or (code == _STOP_SIDEWAYS_SCROLL and self.chip.startswith("SSD"))
            )
            self.expect(harmless, f"the {self.chip} has no command {code:#x}")

    def _set(self, code: int, value: int) -> None:
        if code == _MULTIPLEX:
            self.multiplex = value + 1
        elif code == _OFFSET:
            self.offset = value
        elif code == _CONTRAST:
            self.contrast = value / 255
        elif code == _SH1107_START_LINE:
            self.expect(not value, "its start line is not modelled")
        elif code == _COM_PINS:
            self.alternate = bool(value & 0x10)
        elif code == _ADDRESSING:
            self.addressing = value
        elif code == _CHARGE_PUMP:
            self.pump = bool(value & 4)
        elif (self.chip, code) == ("SSD1306", _POWER):
            self.own_reference = bool(value & 0x10)
        elif (self.chip, code) == ("SH1106", _POWER):
            self.pump = bool(value & 1)

    def _glass(self, memory: NDArray[np.uint8]) -> NDArray[np.uint8]:
        left, _, width, height = self.window
        self.expect((self.multiplex, self.alternate) == (height, height == _LINES), "wrong rows")
        lit = np.roll(memory, -self.start - self.offset, 0)[:height, left : left + width]
        return lit[:: 1 if self.flipped else -1, :: 1 if self.remapped else -1]

    def _sh1107_glass(self, memory: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Its columns are the multiplexed lines. Narrow glass is on the middle outputs."""
        width = self.window[2]
        self.expect(self.multiplex == width, "wrong columns")
        first = (memory.shape[1] - width) // 2
        lit = np.roll(memory, -self.offset, 1)[:, first : first + width]
        return lit[:: -1 if self.remapped else 1, :: -1 if self.flipped else 1]
