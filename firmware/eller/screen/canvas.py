"""What the modes draw on, in tile codes, turned the way that its owner holds the panel."""

from framebuf import GS8, FrameBuffer

from ..compat import Any, const, micropython, ptr8
from ..draw.tiles import OPEN

_REPAINT_RATE = const(400_000)  # pixels a second, roughly


@micropython.viper
def _turn(  # type: ignore[no-untyped-def]
    out: ptr8, codes: ptr8, first: int, across: int, down: int, width: int, height: int, corner: int
):
    # Fills `out` with places in the palette. Each code has two: for an even and an odd x + y.
    at = 0
    for y in range(corner, corner + height):
        source = first
        for x in range(y, y + width):
            out[at] = 2 * codes[source] + (x & 1)
            source += across
            at += 1
        first += down


class Canvas:
    """Draws straight into the buffer of an owner's display. That is the only picture."""

    width: int
    height: int
    frame: Any = None  # A canvas with a picture of its own has it here,
    top = 0  # and its first line here.

    def __init__(self, panel: Any) -> None:
        self.panel = panel
        self.turn(0)

    def turn(self, degrees: int) -> None:
        """Turn the picture clockwise, and clear it."""
        self._quarters = degrees // 90
        width, height = self.panel.width, self.panel.height
        self.width, self.height = (height, width) if self._quarters & 1 else (width, height)
        self._line = bytearray(self.width + 1)  # Pixels may be taken from it in pairs.
        self.clear()

    def clear(self) -> None:
        """The panel keeps its picture until `mark_all_dirty`."""
        self.rect(0, 0, self.width, self.height, OPEN)
        self._is_dirty = False
        width, height = (1, self.width) if self._quarters & 1 else (self.width, 1)
        self._strip = FrameBuffer(self.panel.block, width, height, GS8)

    def rect(self, x: int, y: int, width: int, height: int, code: int) -> None:
        left, top, right, bottom = self._turned(x, y, x + width, y + height)
        self.panel.frame.fill_rect(left, top, right - left, bottom - top, self.panel.inks[2 * code])

    def paste(self, codes: ptr8, x: int, y: int, width: int, height: int) -> None:
        """Draw a small picture that has a byte a pixel."""
        panel, (left, top, right, bottom) = self.panel, self._turned(x, y, x + width, y + height)
        first, across, down = self._steps(width, height, width)
        _turn(panel.block, codes, first, across, down, right - left, bottom - top, left + top)
        block = FrameBuffer(panel.block, right - left, bottom - top, GS8)
        panel.frame.blit(block, left, top, panel.unused_ink, panel.palette)

    def blank_line(self, left: int) -> memoryview:
        """Clear the line that `put_line` copies, and return it from `left` on, a byte a pixel."""
        self._line[:] = bytes(len(self._line))
        return memoryview(self._line)[left : self.width]

    def put_line(self, y: int) -> None:
        """This is `paste` with nothing allocated, which is slow beside a large buffer."""
        panel, quarters = self.panel, self._quarters
        place = self.height - 1 - y if 0 < quarters < 3 else y
        first, step = self.width - 1 if quarters > 1 else 0, -1 if quarters > 1 else 1
        _turn(panel.block, self._line, first, step, 0, self.width, 1, place)
        left, top = place if quarters & 1 else 0, 0 if quarters & 1 else place
        panel.frame.blit(self._strip, left, top, -1, panel.palette)

    def lines_per_step(self, speed: int) -> int:
        """Return how far to scroll at once, so that repainting keeps up with `speed`."""
        return min(max(1, speed * self.width * self.height // _REPAINT_RATE), self.height)

    def advance(self, lines: int = 1) -> None:
        """Move the picture up. Draw the new lines at the bottom, and then call `show_advance`."""
        self.panel.frame.scroll(*((0, -lines), (lines, 0), (0, lines), (-lines, 0))[self._quarters])

    def show_advance(self) -> None:
        self._is_dirty = True

    def mark_all_dirty(self) -> None:
        self._is_dirty = True

    def mark_dirty(self, x: int, y: int, width: int, height: int) -> None:
        self._is_dirty = True

    def flush(self) -> bool:
        """Pass on some of what is dirty, and return whether there was any."""
        was_dirty, self._is_dirty = self._is_dirty, False
        return was_dirty

    def _turned(self, left: int, top: int, right: int, bottom: int) -> tuple[int, int, int, int]:
        """Return a rectangle in the panel's coordinates."""
        width, height = self.width, self.height
        for _ in range(self._quarters):
            left, top, right, bottom = height - bottom, left, height - top, right
            width, height = height, width
        return left, top, right, bottom

    def _steps(self, width: int, height: int, stride: int) -> tuple[int, int, int]:
        """Return where the panel's first pixel is in a picture, and the steps across and down."""
        bottom = stride * (height - 1)
        return (
            (0, 1, stride),
            (bottom, -stride, 1),
            (bottom + width - 1, -1, -stride),
            (width - 1, stride, -1),
        )[self._quarters]
