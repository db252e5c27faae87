"""The simulator's models of the display controllers, on the emulated Pico's pins.

Here they are strict: a command that a controller lacks, or one that comes too soon, is an error.
"""

from eller_host.simulator.edges.lcd import READ_POWER, RESET, SLEEP, WAKE, Lcd
from eller_host.simulator.edges.matrix import Max7219, Ws2812
from eller_host.simulator.edges.oled import Oled

from .wires import Chain, I2c, Latched, Spi


def expect(condition, fault):
    assert condition, fault


class MonoController(Oled):
    expect = staticmethod(expect)

    def __init__(self, pico, wire, chip, size):
        super().__init__(chip, (2 * (chip == "SH1106"), 0, *size))
        self.wire, self.plugged, self.bytes = wire, True, 0
        wire.connect(pico, self)

    @property
    def brightness(self):
        return self.contrast

    def plug(self):
        self.plugged = True
        self.power_up()


class ColourController(Lcd):
    expect = staticmethod(expect)

    def __init__(self, pico, wire, chip, window, **glass):
        super().__init__(chip, window, **glass)
        self.wire, self.plugged, self.bytes = wire, True, 0
        self._pico, self._deaf_until = pico, 0
        wire.connect(pico, self)

    @property
    def brightness(self):
        return self.wire.backlight

    def command(self, byte):
        assert self._pico.seconds >= self._deaf_until, "a command too soon after reset or waking"
        super().command(byte)
        if byte in (RESET, SLEEP, WAKE):
            self._deaf_until = self._pico.seconds + 0.005

    def answer(self):
        assert self.code != READ_POWER or self.wire.hertz() <= 6.6e6, "read too fast"
        return super().answer()

    def picture(self):
        return super().picture() * bool(self.brightness)


WAVESHARE = {"sck": 10, "mosi": 11, "cs": 9, "dc": 8, "reset": 12}
_WAVESHARE_LCD = WAVESHARE | {"backlight": 13}
_PIMORONI = {"sck": 18, "mosi": 19, "cs": 17, "dc": 16, "backlight": 20}
_MODULE = {"sck": 18, "mosi": 19, "cs": 17, "dc": 20, "reset": 21, "backlight": 22}


def oled(chip, size, pins=None):
    return lambda pico: MonoController(pico, Spi(**pins) if pins else I2c(), chip, size)


def lcd(chip, window, pins=_WAVESHARE_LCD, **glass):
    return lambda pico: ColourController(pico, Spi(**pins), chip, window, **glass)


def leds(make_model, make_wire):
    def attach(pico):
        model = make_model()
        model.wire, model.plugged, model.bytes = make_wire(), True, 0
        model.wire.connect(pico, model)
        return model

    return attach


# The hardware that each board file is for.
ATTACH = {
    "ssd1306-128x64": oled("SSD1306", (128, 64)),
    "ssd1306-128x32": oled("SSD1306", (128, 32)),
    "sh1106": oled("SH1106", (128, 64)),
    "waveshare-oled-1.3": oled("SH1107", (64, 128), WAVESHARE),
    "ili9341": lcd("ILI9341", (0, 0, 240, 320), _MODULE, bgr=True),
    "waveshare-lcd-0.96": lcd("ST7735", (26, 1, 80, 160), black=True, bgr=True),
    "waveshare-lcd-1.44": lcd("ST7735", (2, 1, 128, 128), bgr=True),
    "waveshare-lcd-1.8": lcd("ST7735", (2, 1, 128, 160)),
    "waveshare-lcd-1.14": lcd("ST7789", (52, 40, 135, 240), black=True),
    "waveshare-lcd-1.3": lcd("ST7789", (0, 0, 240, 240), black=True),
    "pimoroni-display": lcd("ST7789", (52, 40, 135, 240), _PIMORONI, black=True),
    "pimoroni-display-2": lcd("ST7789", (0, 0, 240, 320), _PIMORONI, black=True),
}
MATRICES = {
    "ws2812-16x16": leds(lambda: Ws2812((16, 16), zigzag=True), lambda: Chain(6, 256)),
    "max7219-32x8": leds(lambda: Max7219((32, 8)), lambda: Latched(18, 19, 17, None)),
}
