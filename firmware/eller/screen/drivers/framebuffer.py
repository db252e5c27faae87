"""Draws into a `framebuf.FrameBuffer` that the owner's module has built, and calls its `show`."""

from array import array

from framebuf import GS8, RGB565, FrameBuffer

from ...compat import Any, const, micropython, ptr8
from ...draw.pixels import PARTS
from ..panels import BLOCK_PIXELS, FAINT, LEAST_COLOUR_BITS

_DARK, _LIT, _DOTTED = 0, 1, 2  # what a tile code becomes on a display of one colour
_WHITE = const(0xFFFFFF)


@micropython.viper
def _choose_lit(block: ptr8, inks: ptr8, width: int, height: int, corner: int):  # type: ignore[no-untyped-def]
    # Replaces each tile code by 1 if its pixel is lit, or else by 0. `corner` is the first x + y.
    at = 0
    for y in range(corner, corner + height):
        for x in range(width):
            ink = inks[block[at]]
            block[at] = ink if ink < 2 else (x + y + 1) & 1
            at += 1


class Driver:
    """`owner` has `build()`, and may have `wake(display)`, `sleep(display)` and `colour(rgb)`.

    Once the display is built, whatever the owner's code raises is kept for `check` to report.
    """

    ALIGNMENT = (1, 1)
    scroll_lines = 0

    def __init__(self, owner: Any, size: tuple[int, int], bits: int) -> None:
        self.width, self.height = size
        self.block: ptr8 = bytearray(BLOCK_PIXELS)
        self._owner, self._bits, self._display = owner, bits, owner.build()
        if not (isinstance(self._display, FrameBuffer) and hasattr(self._display, "show")):
            raise ValueError("build() must return a framebuf.FrameBuffer that has show()")
        self._values = array("H", [0] * len(PARTS))
        self._palette = FrameBuffer(self._values, len(PARTS), 1, RGB565)
        self._inks = bytearray(len(PARTS))
        self._invert = self._bgr = False
        self._awake = True
        self._fault = ""

    def start(self) -> None:
        """The owner's `build` has done that."""

    def adjust(self, offset: tuple[int, int], invert: bool, bgr: bool) -> None:
        self._invert, self._bgr = invert, bgr

    def set_colours(self, colours: tuple[int, ...]) -> None:
        if self._bits >= LEAST_COLOUR_BITS:
            for code, rgb in enumerate(colours):
                self._values[code] = self._value_of(rgb ^ _WHITE if self._invert else rgb)
            return
        self._inks[:] = bytes([_DARK] + [_DOTTED if rgb == FAINT else _LIT for rgb in colours[1:]])
        brightest = (1 << self._bits) - 1
        self._values[_DARK], self._values[_LIT] = (brightest, 0) if self._invert else (0, brightest)

    def light(self, percent: int) -> None:
        if self._awake != bool(percent):
            self._awake = bool(percent)
            if hook := getattr(self._owner, "wake" if percent else "sleep", None):
                self._try(hook, self._display)

    def check(self) -> str:
        return self._fault or "ok"

    def put(self, x: int, y: int, width: int, height: int) -> None:
        if self._bits < LEAST_COLOUR_BITS:
            _choose_lit(self.block, self._inks, width, height, x + y)
        block = FrameBuffer(self.block, width, height, GS8)
        self._try(self._display.blit, block, x, y, -1, self._palette)

    def show(self) -> None:
        if self._awake and self._try(self._display.show):
            self._fault = ""

    def scroll(self, top: int) -> None:
        """It is never called, as there are no lines to scroll through."""

    def _try(self, function: Any, *arguments: Any) -> bool:
        try:
            function(*arguments)
        except Exception as error:
            self._fault = f"has failed: {error!r}"
            return False
        return True

    def _value_of(self, rgb: int) -> int:
        """Return RGB332, or RGB565 with its high byte first, unless the owner says otherwise."""
        if self._bgr:
            rgb = rgb >> 16 | rgb & 0xFF00 | (rgb & 0xFF) << 16
        if hasattr(self._owner, "colour"):
            return int(self._owner.colour(rgb))
        if self._bits == LEAST_COLOUR_BITS:
            return rgb >> 16 & 0xE0 | rgb >> 11 & 0x1C | rgb >> 6 & 0x03
        rgb565 = rgb >> 8 & 0xF800 | rgb >> 5 & 0x7E0 | rgb >> 3 & 0x1F
        return rgb565 >> 8 | (rgb565 & 0xFF) << 8
