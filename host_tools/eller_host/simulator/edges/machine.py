"""MicroPython's `machine`: pins, and the buses that lead to the panel and the printer."""

from dataclasses import dataclass
from typing import Any

from .controller import Controller
from .printer import Printer

_FULL_DUTY = 0xFFFF
_DATA_FOLLOWS = 0x40  # in the control byte of an I2C transfer


class _Pin:
    IN, OUT, PULL_UP, PULL_DOWN = 0, 1, 1, 2
    machine: "Machine"  # Each machine has a subclass of its own.

    def __init__(
        self, number: int, mode: int = IN, pull: int | None = None, *, value: int | None = None
    ) -> None:
        self.number = number
        if pull == self.PULL_UP:
            self.machine.levels[number] = 1
        self.init(mode, value=value)

    def init(self, mode: int, *, value: int | None = None) -> None:
        if value is not None:
            self(value)

    def __call__(self, value: int | None = None) -> int:
        machine = self.machine
        if value is not None:
            machine.levels[self.number] = value
        return 0 if self.number in machine.grounded else int(machine.levels.get(self.number, 0))


@dataclass
class _Spi:
    machine: "Machine"

    def init(self, baudrate: int) -> None:
        """Bytes take no time here."""

    def write(self, data: bytes) -> None:
        dc = self.machine.spi.get("dc")
        self.machine.to_panel(bytes(data), dc is None or bool(self.machine.levels[dc]))

    def readinto(self, reply: bytearray) -> None:
        assert self.machine.panel
        reply[0] = self.machine.panel.answer()


@dataclass
class _I2c:
    machine: "Machine"

    def writeto(self, address: int, packet: bytes) -> None:
        self.machine.to_panel(bytes(packet[1:]), bool(packet[0] & _DATA_FOLLOWS))


class NeoPixel(list[Any]):
    """The class of that name in MicroPython's `neopixel`."""

    def __init__(self, pin: _Pin, count: int) -> None:
        super().__init__([(0, 0, 0)] * count)
        self._machine = pin.machine

    def write(self) -> None:
        self._machine.to_panel(b"".join(bytes((g, r, b)) for r, g, b in self), True)


class Machine:
    """`spi` is a board file's setting of that name, or empty.

    `grounded` holds the pins that something pulls low, such as a pressed button.
    """

    def __init__(
        self, panel: Controller | None, spi: dict[str, int], printer: Printer | None
    ) -> None:
        self.panel, self.spi, self._printer = panel, spi, printer
        self.levels: dict[int, float] = {}  # from 0 to 1, and in between while a pin is dimmed
        self.grounded: set[int] = set()
        self.panel_bytes = 0  # how many have been sent
        self.Pin = type("Pin", (_Pin,), {"machine": self})

    def SPI(self, number: int, baudrate: int, **wiring: Any) -> _Spi:
        return _Spi(self)

    def I2C(self, number: int, **wiring: Any) -> _I2c:
        return _I2c(self)

    def UART(self, number: int, baudrate: int, **wiring: Any) -> Printer | None:
        return self._printer

    def PWM(self, pin: _Pin, *, freq: int, duty_u16: int) -> None:
        self.levels[pin.number] = duty_u16 / _FULL_DUTY

    @property
    def backlight(self) -> float:
        return self.levels.get(self.spi["backlight"], 0) if "backlight" in self.spi else 1

    def to_panel(self, data: bytes, is_data: bool) -> None:
        assert self.panel
        self.panel_bytes += len(data)
        if is_data:
            self.panel.data(data)
        else:
            for byte in data:
                self.panel.command(byte)
