"""I2C, where a control byte before each transfer tells commands from data."""

from time import sleep_ms

from machine import I2C, Pin

from ...compat import const, micropython, ptr8
from ...device.pins import i2c_number

_RESET_MS = const(20)
_ADDRESS = const(0x3C)
_COMMANDS_FOLLOW = const(0x00)
_DATA_FOLLOWS = const(0x40)


@micropython.viper
def _fill(packet: ptr8, payload: ptr8, size: int):  # type: ignore[no-untyped-def]
    while size:
        packet[size] = payload[size - 1]
        size -= 1


class Bus:
    ACKNOWLEDGES = True  # If nobody listens, `send` raises OSError.

    def __init__(self, wiring: dict[str, int], rate: int) -> None:
        sda, scl = wiring["sda"], wiring["scl"]
        self._i2c = I2C(i2c_number(sda), sda=Pin(sda), scl=Pin(scl), freq=rate)
        self._address = wiring.get("address", _ADDRESS)
        self._reset = Pin(wiring["reset"], Pin.OUT, value=0) if "reset" in wiring else None
        self._packets: dict[int, bytearray] = {}  # One is kept for each size, to avoid garbage.

    def wake(self) -> None:
        if self._reset and not self._reset():
            self._reset(1)
            sleep_ms(_RESET_MS)

    def send(self, commands: bytes | bytearray, data: bytes | ptr8 | None = None) -> None:
        self._write(_COMMANDS_FOLLOW, commands)
        if data:
            self._write(_DATA_FOLLOWS, data)

    def _write(self, control: int, payload: bytes | ptr8) -> None:
        size = len(payload)
        if size not in self._packets:
            self._packets[size] = bytearray(1 + size)
        packet = self._packets[size]
        packet[0] = control
        _fill(packet, payload, size)  # type: ignore[arg-type]  # it only reads the payload
        self._i2c.writeto(self._address, packet)
