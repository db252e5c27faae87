"""What a driver must do, and the table of the panels that eller can drive."""

from ..compat import Any, const, ptr8

FAINT = const(-1)  # In place of a colour, this lights every second pixel of an OLED.
UNLIT = const(-2)  # And this lights none of an LED matrix.
TRANSPARENT = const(5)  # In place of a tile code, this leaves a pixel as it is.
BLOCK_PIXELS = const(1024)  # the most that a driver is given at once
OWN_DISPLAY = const("framebuf")  # the PANEL that the owner's own module builds
_LEAST_SIDE_FOR_TEXT = const(32)  # pixels

_OLED_BUSES = {"I2C": 400_000, "SPI": 4_000_000}  # each with its usual baud


class Panel:
    """A driver, which knows no rotation. Any method may raise OSError if it is unplugged.

    It leaves out the methods for which its hardware needs nothing done.
    """

    width: int
    height: int
    block: ptr8  # what `put` sends: up to BLOCK_PIXELS tile codes, a byte each
    scroll_lines = 0  # If the panel can scroll, that wraps round after this many.
    level_memory: bytearray | None = None  # set aside, if its own buffer leaves little room
    invert = bgr = False
    ALIGNMENT = (1, 1)  # Blocks start and end at multiples of this.

    def start(self) -> None: ...
    def light(self, percent: int) -> None: ...
    def put(self, x: int, y: int, width: int, height: int) -> None: ...
    def show(self) -> None: ...  # All the blocks of a picture have been put.
    def scroll(self, top: int) -> None: ...

    def adjust(self, offset: tuple[int, int], invert: bool, bgr: bool) -> None:
        self.invert, self.bgr = invert, bgr

    def set_colours(self, colours: tuple[int, ...]) -> None:
        self.colours = colours

    def check(self) -> str:
        return "write-only, so a missing panel cannot be seen"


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
# These have such a file too, and come in many sizes. Each has the milliamps of a fully lit pixel.
MATRICES = {"ws2812": 60, "max7219": 5}


def controller_of(board: dict[str, Any]) -> Controller:
    name = board["PANEL"].lower()
    if name in CONTROLLERS:
        return CONTROLLERS[name]
    other = Controller(board["SIZE"], {board["SIZE"]: (0, 0)})
    other.colour = name == "ws2812" or board.get("has_colour", False)
    return other


def is_a_matrix(board: dict[str, Any]) -> bool:
    """Such a panel has too few pixels for text, and so for the games and the menu."""
    return board["PANEL"].lower() in MATRICES or min(board["SIZE"]) < _LEAST_SIDE_FOR_TEXT


def rgb565(rgb: int) -> bytes:
    """Return 0xRRGGBB in the two bytes that a colour panel takes."""
    return (rgb >> 8 & 0xF800 | rgb >> 5 & 0x7E0 | rgb >> 3 & 0x1F).to_bytes(2, "big")
