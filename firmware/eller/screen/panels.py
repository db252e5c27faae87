"""The table of the panels that eller can drive."""

from ..compat import Any, const

FAINT = const(-1)  # In place of a colour, this lights every second pixel of an OLED.
BLOCK_PIXELS = const(1024)  # the most that a driver is given at once
OWN_DISPLAY = const("framebuf")  # the PANEL that the owner's own module builds
LEAST_COLOUR_BITS = const(8)  # With fewer bits for each pixel, it is used in one colour.

_OLED_BUSES = {"I2C": 400_000, "SPI": 4_000_000}  # each with its usual baud


class Controller:
    """`sizes` gives each size of panel, and where that usually starts in the controller's `memory`.

    An LCD has `spi_baud`. `inverted` lists the sizes that usually need inverting, and `bgr` says
    that modules usually want blue first.
    """

    def __init__(
        self,
        memory: tuple[int, int],
        sizes: dict[tuple[int, int], tuple[int, int]],
        spi_baud: int = 0,
        inverted: tuple[tuple[int, int], ...] = (),
        bgr: bool = False,
    ) -> None:
        self.memory, self.sizes, self.inverted, self.bgr = memory, sizes, inverted, bgr
        self.colour = bool(spi_baud)
        self.buses = {"SPI": spi_baud} if self.colour else _OLED_BUSES


_ST7735_SIZES = {(128, 160): (2, 1), (128, 128): (2, 1), (80, 160): (26, 1)}
_ST7789_SIZES = {
    (135, 240): (52, 40),
    (170, 320): (35, 0),
    (240, 240): (0, 0),
    (240, 280): (0, 20),
    (240, 320): (0, 0),
}

# Each has a file of the same name in drivers/.
CONTROLLERS = {
    "ssd1306": Controller((128, 64), {(128, 64): (0, 0), (128, 32): (0, 0)}),
    "ssd1309": Controller((128, 64), {(128, 64): (0, 0)}),
    "sh1106": Controller((132, 64), {(128, 64): (2, 0)}),
    "sh1107": Controller((128, 128), {(64, 128): (0, 0), (128, 128): (0, 0)}),
    "st7735": Controller((132, 162), _ST7735_SIZES, 15_000_000, inverted=((80, 160),)),
    "st7789": Controller((240, 320), _ST7789_SIZES, 62_500_000, inverted=tuple(_ST7789_SIZES)),
    "ili9341": Controller((240, 320), {(240, 320): (0, 0)}, 10_000_000, bgr=True),
}


def controller_of(board: dict[str, Any]) -> Controller:
    if board["PANEL"].lower() != OWN_DISPLAY:
        return CONTROLLERS[board["PANEL"].lower()]
    own = Controller(board["SIZE"], {board["SIZE"]: (0, 0)})
    own.colour = board["BITS"] >= LEAST_COLOUR_BITS
    return own
