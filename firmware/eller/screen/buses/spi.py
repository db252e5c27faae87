"""SPI, where the DC pin tells commands from data."""

from time import sleep_ms

from machine import PWM, SPI, Pin

from ...compat import Any, const, ptr8
from ...device.pins import spi_number

_RESET_MS = const(120)
_DIMMING_HERTZ = const(2000)
_READ_RATE = const(6_000_000)  # The ST7789 and the ILI9341 need 150 ns a bit to answer.


class Bus:
    ACKNOWLEDGES = False

    def __init__(self, wiring: dict[str, int], rate: int) -> None:
        self._rate = rate
        self.answers = "miso" in wiring
        idle = 0 if "cs" in wiring else 1  # A module with no CS wants SPI mode 3.
        lines: dict[str, Any] = {
            name: Pin(wiring[name]) for name in ("sck", "mosi", "miso") if name in wiring
        }
        self._spi = SPI(spi_number(wiring["sck"]), rate, polarity=idle, phase=idle, **lines)

        def output(name: str, level: int) -> Pin | None:
            return Pin(wiring[name], Pin.OUT, value=level) if name in wiring else None

        # These are set up after the bus, whose default MISO is often the DC pin.
        self._dc: Any = output("dc", 0) or (lambda level: None)  # A MAX7219 has none.
        self._cs = output("cs", 1)
        self._reset = output("reset", 0)
        self._backlight = output("backlight", 0)

    def wake(self) -> None:
        """Let the panel out of reset."""
        if self._reset:
            self._reset(1)
            sleep_ms(_RESET_MS)

    def light(self, percent: int) -> None:
        if self._backlight and percent in (0, 100):
            self._backlight.init(Pin.OUT, value=percent > 0)
        elif self._backlight:
            duty = 0xFFFF * percent * (percent + 10) // (100 * 110)  # The eye sees about its root.
            PWM(self._backlight, freq=_DIMMING_HERTZ, duty_u16=duty)

    def send(self, commands: bytes | bytearray, data: bytes | ptr8 | None = None) -> None:
        self._begin(commands)
        if data:
            self._spi.write(data)
        if self._cs:
            self._cs(1)

    def ask(self, command: bytes | bytearray, reply: bytearray) -> None:
        self._spi.init(baudrate=min(self._rate, _READ_RATE))
        self._begin(command)
        self._spi.readinto(reply)
        if self._cs:
            self._cs(1)
        self._spi.init(baudrate=self._rate)

    def _begin(self, commands: bytes | bytearray) -> None:
        if self._cs:
            self._cs(0)
        self._dc(0)
        self._spi.write(commands)
        self._dc(1)
