"""I2C, where a control byte before each transfer tells commands from data."""

from time import sleep_ms

from machine import I2C, Pin

from ...compat import const, ptr8
from ...core.kernel import copy
from ...device.pins import i2c_number

_RESET_MS = const(20)
_ADDRESS = const(0x3C)
_COMMANDS_FOLLOW = const(0x00)
_DATA_FOLLOWS = const(0x40)


class Bus:
    ACKNOWLEDGES = True  # If nobody listens, `send` raises OSError.

    def __init__(self, wiring: dict[str, int], rate: int) -> None:
        sda, scl = wiring["sda"], wiring["scl"]
        self._i2c = I2C(i2c_number(sda), sda=Pin(sda), scl=Pin(scl), freq=rate)
        self._address = wiring.get("address", _ADDRESS)
        self._reset = Pin(wiring["reset"], Pin.OUT, value=0) if "reset" in wiring else None
        # For each size, a packet and the place of its payload. They are kept, to avoid garbage.
        self._packets: dict[int, tuple[bytearray, memoryview]] = {}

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
            packet = bytearray(1 + size)
            self._packets[size] = packet, memoryview(packet)[1:]
        packet, place = self._packets[size]
        packet[0] = control
        copy(place, payload, size)  # type: ignore[arg-type]  # it only reads the payload
        self._i2c.writeto(self._address, packet)
