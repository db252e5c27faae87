"""Opens the bus and the driver that a board file names. Only that driver is loaded."""

from machine import I2C, SPI, Pin

from ..compat import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from .lcd import Lcd
    from .oled import Oled

    Panel: TypeAlias = Lcd | Oled

# In the order of the tile codes.
_COLORS = (
    ("background", 0x081020),
    ("wall", 0x60C8F0),
    ("path", 0xFFC020),
    ("start", 0x30E060),
    ("finish", 0xFF4040),
)


def open_panel(settings: "dict[str, Any]") -> "Panel":
    name = settings["PANEL"]
    if "I2C" in settings:
        from .oled import Oled

        wiring = settings["I2C"]
        sda, scl = wiring["sda"], wiring["scl"]
        i2c = I2C(sda >> 1 & 1, sda=Pin(sda), scl=Pin(scl), freq=wiring.get("baud", 400_000))
        return Oled(i2c, wiring.get("address", 0x3C), name == "sh1106", settings["SIZE"][1])

    from .lcd import Lcd

    wiring = settings["SPI"]
    rate = wiring.get("baud", 10_000_000 if name == "ili9341" else 62_500_000)
    mode = 0 if "cs" in wiring else 1  # a module with no CS wants SPI mode 3
    bus: dict[str, Any] = {
        key: Pin(wiring[key]) for key in ("sck", "mosi", "miso") if key in wiring
    }
    spi = SPI(wiring["sck"] >> 3 & 1, rate, polarity=mode, phase=mode, **bus)
    # After the bus, whose default MISO is often the DC pin.
    pins = {
        key: Pin(wiring[key], Pin.OUT, value=key == "cs")
        for key in ("dc", "cs", "reset", "backlight")
        if key in wiring
    }
    colours = [settings.get("COLORS", {}).get(key, rgb) for key, rgb in _COLORS]
    return Lcd(spi, pins, name == "ili9341", settings["SIZE"], colours, "miso" in wiring)
