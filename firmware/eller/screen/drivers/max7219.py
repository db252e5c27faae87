"""A strip of 8x8 MAX7219 modules, fed from the right. Checked against mcauser's driver."""

from ...compat import Any, const
from ..buses.spi import Bus
from ..panels import UNLIT
from .matrix import Matrix

_USUAL_BAUD = const(1_000_000)
_FIRST_ROW = const(0x01)
_INTENSITY = const(0x0A)  # 0 to 15
_RUNNING = const(0x0C)
_SET_UP = ((0x0F, 0), (0x0B, 7), (0x09, 0))  # no lamp test, all eight rows, and no decoding


class Driver(Matrix):
    def __init__(self, board: dict[str, Any]) -> None:
        super().__init__(board)
        self._send = Bus(board["SPI"], board["SPI"].get("baud", _USUAL_BAUD)).send

    def show(self) -> None:
        """The chips are set up each time, as noise on their wires easily upsets them."""
        modules = self.width // 8
        lit = [int(code > 0 and rgb != UNLIT) for code, rgb in enumerate(self.colours)]
        for y in range(8):
            row = bytearray((_FIRST_ROW + y, 255 * self.invert) * modules)
            for x in range(self.width):
                row[2 * (x // 8) + 1] ^= lit[self.block[y * self.width + x]] << 7 - x % 8
            self._send(row)
        light = (_INTENSITY, 15 * self.percent // 100), (_RUNNING, self.percent > 0)
        for register_and_value in _SET_UP + light:
            self._send(bytearray(register_and_value * modules))
