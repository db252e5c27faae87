"""Models of the display controllers, from their documented command sets.

They take nothing from the drivers. A command that a controller lacks is an error, and
memory starts as noise, so a driver gets away with nothing that a real panel would show.
"""

import numpy as np

from .wires import I2c, Spi

_WITH_A_VALUE = {
    "SSD1306": (0xDA, 0x20, 0x8D, 0xAD),
    "SSD1309": (0xDA, 0x20),
    "SH1106": (0xDA, 0xAD),
    "SH1107": (0xDC, 0xAD),
}


class MonoController:
    """An OLED. All but the SH1107 are on modules that are upright with both axes remapped."""

    def __init__(self, pico, wire, chip, size):
        self.wire, self.chip, (self.columns, self.rows) = wire, chip, size
        self.bytes = 0
        self.plug()
        wire.connect(pico, self)

    def plug(self):
        self.plugged = True
        shape = {"SH1106": (8, 132), "SH1107": (16, 128)}.get(self.chip, (8, 128))
        self.ram = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
        self.on = self.inverse = self.remapped = self.flipped = self.all_on = False
        # The SSD1306's module is one of those with no resistor to set the reference current.
        self.pump = self.own_reference = self.chip != "SSD1306"
        self.start = self.offset = self.page = self.column = 0
        self.multiplex, self.alternate, self.addressing = 8 * shape[0], True, 2
        self.scrolled, self.brightness = 0, 0.5
        self._command = []

    def data(self, byte):
        assert self.addressing == 2, "only page addressing is modelled"
        self.ram[self.page, self.column] = byte
        self.column = (self.column + 1) % self.ram.shape[1]

    def command(self, byte):
        self._command.append(byte)
        valued = (0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDB, *_WITH_A_VALUE[self.chip])
        if len(self._command) > (self._command[0] in valued):
            self._obey(self._command[0], byte)
            self._command = []

    def _obey(self, code, value):
        if code < 0x10:
            self.column = self.column & 0xF0 | code
        elif code < 0x20:
            self.column = self.column & 0x0F | (code & 15) << 4
        elif 0x40 <= code < 0x80 and self.chip != "SH1107":
            self.scrolled += (code - self.start) % 64 in (1, 63)
            self.start = code & 63
        elif 0xB0 <= code < 0xB0 + len(self.ram):
            self.page = code & 15
        elif code & 0xF7 == 0xC0:
            self.flipped = bool(code & 8)
        elif switch := {0xA0: "remapped", 0xA4: "all_on", 0xA6: "inverse", 0xAE: "on"}.get(
            code & 0xFE
        ):
            setattr(self, switch, bool(code & 1))
        elif code == 0xA8:
            self.multiplex = value + 1
        elif code == 0xD3:
            self.offset = value
        elif code == 0x81:
            self.brightness = value / 255
        elif self.chip == "SH1107" and code in (0x20, 0xDC, 0xAD):
            assert code != 0xDC or not value, "its start line is not modelled"
        elif code == 0xDA:
            self.alternate = bool(value & 0x10)
        elif self.chip.startswith("SSD") and code == 0x20:
            self.addressing = value
        elif (self.chip, code) == ("SSD1306", 0x8D):
            self.pump = bool(value & 4)
        elif (self.chip, code) == ("SSD1306", 0xAD):
            self.own_reference = bool(value & 0x10)
        elif (self.chip, code) == ("SH1106", 0xAD):
            self.pump = bool(value & 1)
        else:
            harmless = [0xD5, 0xD9, 0xDB, 0xE3, 0x2E if self.chip.startswith("SSD") else None]
            assert code in harmless, f"the {self.chip} has no command {code:#x}"

    def picture(self):
        """What the eye sees: rows of RGB pixels."""
        lit = np.zeros((self.rows, self.columns), np.uint8)
        if self.on and self.pump and self.own_reference:
            memory = np.unpackbits(self.ram, axis=0, bitorder="little")
            lit = self._sh1107(memory) if self.chip == "SH1107" else self._others(memory)
            lit = (lit ^ self.inverse) | self.all_on
        return np.repeat(255 * lit[:, :, None], 3, 2)

    def _others(self, memory):
        assert (self.multiplex, self.alternate) == (self.rows, self.rows == 64), "wrong rows"
        margin = (memory.shape[1] - 128) // 2
        lit = np.roll(memory, -self.start - self.offset, 0)[: self.rows, margin : margin + 128]
        return lit[:: 1 if self.flipped else -1, :: 1 if self.remapped else -1]

    def _sh1107(self, memory):
        """Its columns are the multiplexed lines. Narrow glass is on outputs 32 to 95."""
        assert self.multiplex == self.columns, "wrong columns"
        first = (128 - self.columns) // 2
        lit = np.roll(memory, -self.offset, 1)[:, first : first + self.columns]
        return lit[:: -1 if self.remapped else 1, :: -1 if self.flipped else 1]


class ColourController:
    """An LCD, of whose memory the glass shows a `window`.

    `black` glass needs inversion, `bgr` glass has blue first, and an ILI9341's is mirrored.
    """

    def __init__(self, pico, wire, chip, window, black=False, bgr=False):
        self.wire, self.chip, self.window, self.black, self.bgr = wire, chip, window, black, bgr
        self.plugged = True
        self.bytes = 0
        self._pico = pico
        self._shape = (320, 240)
        if chip == "ST7735":  # Behind square glass near its top, it is strapped for 132x132.
            self._shape = (132 if window[1] + window[3] <= 132 else 162, 132)
        self.ram = np.random.default_rng(0).integers(0, 1 << 16, self._shape, np.uint16)
        self._restart()
        self._deaf_until = 0
        wire.connect(pico, self)

    @property
    def brightness(self):
        return self.wire.backlight

    def _restart(self):
        self.awake = self.on = self.inverse = False
        self.access, self.format = 0, 0x66
        self.columns, self.rows, self.areas, self.start = (0, 0), (0, 0), (0, self._shape[0], 0), 0
        self.scrolled = 0
        self._code, self._values = 0, bytearray()
        self._deaf_until = self._pico.seconds + 0.005

    def data(self, byte):
        self._values.append(byte)
        if self._code == 0x0A:
            assert self.wire.hertz() <= 6.6e6, "read too fast"
            return 0x08 | 0x90 * self.awake | 0x04 * self.on

    def command(self, code):
        self._settle()
        assert self._pico.seconds >= self._deaf_until, "a command too soon after reset or waking"
        self._code, self._values = code, bytearray()
        if code == 0x01:
            self._restart()
        elif code in (0x10, 0x11):
            self.awake, self._deaf_until = code == 0x11, self._pico.seconds + 0.005
        elif code in (0x20, 0x21):
            self.inverse = code == 0x21
        elif code in (0x28, 0x29):
            self.on = code == 0x29
        else:
            assert code in (0x0A, 0x13, 0x2A, 0x2B, 0x2C, 0x33, 0x36, 0x37, 0x3A), hex(code)

    def _settle(self):
        """Act on the values that the latest command has had."""
        code, values = self._code, self._values
        words = np.frombuffer(values[: len(values) & ~1], ">u2").tolist()
        if code == 0x2A and len(words) == 2:
            self.columns = words
        elif code == 0x2B and len(words) == 2:
            self.rows = words
        elif code == 0x33 and len(words) == 3:
            assert sum(words) == len(self.ram), "the scroll areas must total the memory's lines"
            self.areas = words
        elif code == 0x37 and words:
            self.scrolled += (words[0] - self.start) % self.areas[1] in (1, self.areas[1] - 1)
            self.start = words[0]
        elif code == 0x36 and values:
            self.access = values[0]
        elif code == 0x3A and values:
            self.format = values[0]
        elif code == 0x2C and words:
            assert self.format & 7 == 5 and not self.access & 0x20, (
                "only upright RGB565 is modelled"
            )
            (left, right), (top, bottom) = self.columns, self.rows
            y, x = np.divmod(np.arange(len(words)), right - left + 1)
            y, x = top + y % (bottom - top + 1), left + x
            self.ram[~y if self.access & 0x80 else y, ~x if self.access & 0x40 else x] = words

    def picture(self):
        """What the eye sees: rows of RGB pixels."""
        self._settle()
        x, y, width, height = self.window
        if not (self.awake and self.on and self.brightness):
            return np.zeros((height, width, 3), np.uint8)
        top, moving, _ = self.areas
        assert top <= self.start < top + moving, "the scroll start is outside the scroll area"
        shown = self.ram.copy()
        shown[top : top + moving] = np.roll(self.ram[top : top + moving], top - self.start, 0)
        glass = shown[:, ::-1] if self.chip == "ILI9341" else shown
        pixels = glass[y : y + height, x : x + width]
        pixels = pixels if self.inverse == self.black else ~pixels
        rgb = np.stack([pixels >> 11 << 3, (pixels >> 5 & 63) << 2, (pixels & 31) << 3], 2)
        return (rgb if bool(self.access & 8) == self.bgr else rgb[:, :, ::-1]).astype(np.uint8)


WAVESHARE = {"sck": 10, "mosi": 11, "cs": 9, "dc": 8, "reset": 12}
_WAVESHARE_LCD = WAVESHARE | {"backlight": 13}
_PIMORONI = {"sck": 18, "mosi": 19, "cs": 17, "dc": 16, "backlight": 20}
_MODULE = {"sck": 18, "mosi": 19, "cs": 17, "dc": 20, "reset": 21, "backlight": 22}


def oled(chip, size, pins=None):
    return lambda pico: MonoController(pico, Spi(**pins) if pins else I2c(), chip, size)


def lcd(chip, window, pins=_WAVESHARE_LCD, **glass):
    return lambda pico: ColourController(pico, Spi(**pins), chip, window, **glass)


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
