"""An owner's own display, whose driver keeps the picture in a `framebuf.FrameBuffer`."""

import time
from array import array

from framebuf import RGB565, FrameBuffer

from ...compat import Any, const, threshold
from ..panels import FAINT, TRANSPARENT, UNLIT, Panel, rgb565

_WHITE = const(0xFFFFFF)
_LEAST_COLOUR_BITS = const(8)  # With fewer bits for each pixel and no palette, it has one colour.
_GARBAGE_BYTES = const(4096)  # between collections, which keeps a small free heap in one piece
_LETTER_PIXELS = const(16 * 16)


class Driver(Panel):
    """`owner` is the module that built `display`. What their code raises is kept for `check`."""

    is_cramped = False  # whether its buffer leaves the modes little memory
    frame: FrameBuffer  # to draw on
    may_refresh_at_once: bool  # as e-paper that has rested, or that its driver has just cleared

    def __init__(self, owner: Any, display: Any, board: dict[str, Any]) -> None:
        self.width, self.height = board["SIZE"]
        self._owner, self._display = owner, display
        self._bits, self._is_paper = board["BITS"], "SLOW" in board
        self._awake, self.fault = True, ""
        self.wait_until_ready = getattr(display, "wait_until_ready", lambda: None)
        self._has_lut = type(getattr(display, "lut", None)) is bytearray
        self.has_colour = self._has_lut or self._bits >= _LEAST_COLOUR_BITS
        self.block = bytearray(max(_LETTER_PIXELS, self.width, self.height))
        self.inks = array("H", [0] * 2 * (TRANSPARENT + 1))
        self.palette = FrameBuffer(self.inks, len(self.inks), 1, RGB565)

    def set_colours(self, colours: tuple[int, ...]) -> None:
        """Give each tile code two inks: for the pixels whose x + y is even, and for the others."""
        if self.is_cramped:  # A picture begins here, perhaps after a stream that has reset this.
            threshold(_GARBAGE_BYTES)
        inks: list[int] = []
        for code, rgb in enumerate(colours):
            if self.has_colour:
                inks += [self._ink_for(code, rgb ^ _WHITE if self.invert else rgb)] * 2
            else:
                is_lit = bool(code) and rgb != UNLIT
                for lit in (is_lit, is_lit and rgb != FAINT):
                    inks.append((1 << self._bits) - 1 if lit != self.invert else 0)
        self.unused_ink = min(set(range(len(self.inks))) - set(inks))
        self.inks[:] = array("H", inks + [self.unused_ink] * 2)

    def light(self, percent: int) -> None:
        if self._awake != bool(percent):
            self._awake = bool(percent)
            self.fault = self._try("wake" if percent else "sleep") or self.fault

    def check(self) -> str:
        return self.fault or "ok"

    def show(self) -> None:
        if self._awake:
            self.fault = self._try("show")

    start = show  # so that a fault is known at once

    def refresh(self) -> None:
        """Show the picture on e-paper, which is awake only for this."""
        try:
            self.fault = self._try("wake") or self._try("show")
        finally:
            self.fault = self._try("sleep") or self.fault

    def function(self, name: str) -> Any:
        """Return the module's function of this name, or the display's own method, or None."""
        function = getattr(self._owner, name, None)
        if function and function is not time.sleep:  # which a module may have imported
            return lambda: function(self._display)
        if name == "show" or self._is_paper:
            return getattr(self._display, "init" if name == "wake" else name, None)
        return None

    def _try(self, name: str) -> str:
        """Call that function, and return what went wrong, if anything did."""
        try:
            if function := self.function(name):
                function()
                if name != "sleep":  # Sleeping e-paper says that it is busy for ever.
                    self.wait_until_ready()
        except (Exception, SystemExit) as error:
            return f"has failed: {error!r}"
        return ""

    def _ink_for(self, code: int, rgb: int) -> int:
        """Return the value of a pixel of this colour. A palette is given the colour itself."""
        display, red, green, blue = self._display, rgb >> 16, rgb >> 8 & 255, rgb & 255
        if self.bgr:
            red, blue, rgb = blue, red, blue << 16 | green << 8 | red
        if hasattr(self._owner, "colour"):
            ink = int(self._owner.colour(rgb))
        elif hasattr(display, "rgb") and hasattr(display, "palette"):  # as in nano-gui
            ink = display.rgb(red, green, blue)
        elif self._bits == _LEAST_COLOUR_BITS:
            ink = red & 0xE0 | green >> 3 & 0x1C | blue >> 6
        else:
            ink = int.from_bytes(rgb565(rgb), "little")
        if self._has_lut:
            display.lut[2 * code : 2 * code + 2] = ink.to_bytes(2, "little")
        return code if self._has_lut else ink
