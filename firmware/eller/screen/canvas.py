"""The picture, at four bits a pixel, turned the way that its owner holds the panel.

A pixel holds a tile code. Drawing changes only memory. `mark_dirty` notes what must reach the
panel, and `flush` sends one small block of that, so that serial and the buttons never wait long.
"""

from framebuf import GS4_HMSB, FrameBuffer

from ..compat import TYPE_CHECKING, const, micropython, ptr8
from ..draw.tiles import OPEN
from .panels import BLOCK_PIXELS

if TYPE_CHECKING:
    from .drivers import Panel

_REPAINT_RATE = const(400_000)  # pixels a second, roughly


@micropython.viper
def _unpack(  # type: ignore[no-untyped-def]
    byte: int, at: int, picture: ptr8, out: ptr8, first: int, across: int, down: int, size: int
):
    # Fills `out`, a byte a pixel, with lines that are `at` pixels long. Every second pixel of a
    # line is in the same half of its byte, so each line takes two passes with no test in them.
    # `byte` is an argument only so that it gets a register.
    width = at
    stop = 0
    while stop < size:
        stop += width
        for odd in range(2):
            pixel = first + odd * across
            shift = 4 - 4 * (pixel & 1)
            byte = pixel >> 1
            at = stop - width + odd
            while stop > at:
                out[at] = picture[byte] >> shift & 15
                byte += across
                at += 2
        first += down


@micropython.viper
def _pack(x: int, line: ptr8, at: int, picture: ptr8):  # type: ignore[no-untyped-def]
    # Packs the `x` pixels of `line` into the bytes before `at`, from right to left.
    while x:
        x -= 2
        at -= 1
        picture[at] = line[x] << 4 | line[x + 1]


class Canvas:
    """If the panel can scroll along the picture's height, both keep their lines in a ring.

    Line y is then at `y + top` in `frame`, or `height` less than that past the frame's end.
    """

    def __init__(self, panel: "Panel") -> None:
        self.panel = panel
        self._picture = bytearray(_even(panel.width) * _even(panel.height) // 2)
        self.turn(0)

    def turn(self, degrees: int) -> None:
        """Turn the picture clockwise, and clear it."""
        self._quarters = degrees // 90
        width, height = self.panel.width, self.panel.height
        if self._quarters & 1:
            width, height = height, width
        self.width, self.height = width, height
        self.frame = FrameBuffer(self._picture, width, height, GS4_HMSB)
        self._stride = stride = _even(width)
        self._line = bytearray(stride)
        self._has_ring = bool(self.panel.scroll_lines) and not self._quarters & 1
        # Where the panel's first pixel is in the picture, and the steps to its next ones.
        bottom = stride * (height - 1)
        self._first, self._across, self._down = (
            (0, 1, stride),
            (bottom, -stride, 1),
            (bottom + width - 1, -1, -stride),
            (width - 1, stride, -1),
        )[self._quarters]
        self.clear()

    def clear(self) -> None:
        """The panel keeps its picture until `mark_all_dirty`."""
        self.frame.fill(OPEN)
        self._scrolled = self.top = 0
        self._dirty: list[list[int]] = []

    def rect(self, x: int, y: int, width: int, height: int, code: int) -> None:
        if y < 0:
            y, height = 0, height + y
        height = min(height, self.height - y)
        self.frame.fill_rect(x, y + self.top, width, height, code)
        self.frame.fill_rect(x, y + self.top - self.height, width, height, code)

    def blank_line(self, left: int) -> memoryview:
        """Clear the line that `put_line` copies, and return it from `left` on, a byte a pixel."""
        self._line[:] = bytes(self._stride)
        return memoryview(self._line)[left : self.width]

    def put_line(self, y: int) -> None:
        if 0 <= y < self.height:
            end = ((y + self.top) % self.height + 1) * self._stride >> 1
            _pack(self._stride, self._line, end, self._picture)

    def lines_per_step(self, speed: int) -> int:
        """Return how far to scroll at once, so that repainting keeps up with `speed`."""
        return 1 if self._has_ring else max(1, speed * self.width * self.height // _REPAINT_RATE)

    def advance(self) -> None:
        """Move the picture up a line. Draw the new bottom one, and then call `show_advance`."""
        if self._has_ring:
            self._scrolled = (self._scrolled + 1) % self.panel.scroll_lines
            self.top = self._scrolled % self.height
        else:
            picture, line_bytes = memoryview(self._picture), self._stride // 2
            picture[:-line_bytes] = picture[line_bytes:]

    def show_advance(self) -> None:
        """With a ring, this sends only the new line and allocates nothing."""
        if not self._has_ring:
            self.mark_all_dirty()
            return
        y, lines = (self.top - 1) % self.height, self.panel.ALIGNMENT[1]
        if self._quarters:
            y = self.height - 1 - y
        self._send(0, y - y % lines, self.panel.width, lines)
        self._show_scroll()

    def mark_all_dirty(self) -> None:
        self._dirty = [[0, 0, self.panel.width, self.panel.height]]
        self._show_scroll()

    def mark_dirty(self, x: int, y: int, width: int, height: int) -> None:
        """This rectangle is sent before those that are waiting already."""
        left, right = max(0, x), min(self.width, x + width)
        top, bottom = max(0, y) + self.top, min(self.height, y + height) + self.top
        self._queue(left, top, right, min(bottom, self.height))
        self._queue(left, max(0, top - self.height), right, bottom - self.height)

    def flush(self) -> bool:
        """Send one block, and return whether there was any."""
        if not self._dirty:
            return False
        left, top, right, bottom = box = self._dirty[-1]
        step = self.panel.ALIGNMENT[1]
        lines = min(bottom - top, BLOCK_PIXELS // (right - left) // step * step)
        box[1] += lines
        if box[1] == bottom:
            self._dirty.pop()
        self._send(left, top, right - left, lines)
        return True

    def _queue(self, left: int, top: int, right: int, bottom: int) -> None:
        """Turn a rectangle into the panel's coordinates, and widen it to the panel's alignment."""
        if left < right and top < bottom:
            width, height = self.width, self.height
            for _ in range(self._quarters):
                left, top, right, bottom = height - bottom, left, height - top, right
                width, height = height, width
            across, down = self.panel.ALIGNMENT
            left, top = left - left % across, top - top % down
            self._dirty.append([left, top, right + -right % across, bottom + -bottom % down])

    def _send(self, x: int, y: int, width: int, height: int) -> None:
        panel, across, down = self.panel, self._across, self._down
        first = self._first + x * across + y * down
        _unpack(0, width, self._picture, panel.block, first, across, down, width * height)
        panel.put(x, y, width, height)

    def _show_scroll(self) -> None:
        if self.panel.scroll_lines:
            lines = -self._scrolled if self._quarters else self._scrolled
            self.panel.scroll(lines % self.panel.scroll_lines)


def _even(pixels: int) -> int:
    return pixels + pixels % 2
