"""A canvas that keeps the picture, at four bits a pixel, for the drivers that keep none.

A pixel holds a tile code. Drawing changes only memory. `mark_dirty` notes what must reach the
panel, and `flush` sends one small block of that, so that serial and the buttons never wait long.
"""

from framebuf import GS4_HMSB, GS8, FrameBuffer

from ..compat import micropython, ptr8
from ..draw.tiles import OPEN
from .canvas import Canvas
from .panels import BLOCK_PIXELS, TRANSPARENT, Panel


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


class Picture(Canvas):
    """If the panel can scroll along the picture's height, both keep their lines in a ring.

    Line y is then at `y + top` in `frame`, or `height` less than that past the frame's end.
    """

    def __init__(self, panel: Panel) -> None:
        self._picture = bytearray(_even(panel.width) * _even(panel.height) // 2)
        super().__init__(panel)

    def clear(self) -> None:
        self._stride = stride = _even(self.width)
        self._has_ring = bool(self.panel.scroll_lines) and not self._quarters & 1
        self._first, self._across, self._down = self._steps(self.width, self.height, stride)
        self.frame = FrameBuffer(self._picture, self.width, self.height, GS4_HMSB)
        self.frame.fill(OPEN)
        self._scrolled = self.top = 0
        self._dirty: list[list[int]] = []

    def rect(self, x: int, y: int, width: int, height: int, code: int) -> None:
        if y < 0:
            y, height = 0, height + y
        height = min(height, self.height - y)
        self.frame.fill_rect(x, y + self.top, width, height, code)
        self.frame.fill_rect(x, y + self.top - self.height, width, height, code)

    def paste(self, codes: ptr8, x: int, y: int, width: int, height: int) -> None:
        picture = FrameBuffer(codes, width, height, GS8)
        for top in (y + self.top, y + self.top - self.height):
            self.frame.blit(picture, x, top, TRANSPARENT)

    def put_line(self, y: int) -> None:
        height, stride = self.height, self._stride
        if 0 <= y < height:
            _pack(stride, self._line, ((y + self.top) % height + 1) * stride >> 1, self._picture)

    def lines_per_step(self, speed: int) -> int:
        return 1 if self._has_ring else super().lines_per_step(speed)

    def advance(self, lines: int = 1) -> None:
        if self._has_ring:
            self._scrolled = (self._scrolled + lines) % self.panel.scroll_lines
            self.top = self._scrolled % self.height
        else:
            picture, gone = memoryview(self._picture), lines * self._stride // 2
            picture[:-gone] = picture[gone:]

    def show_advance(self) -> None:
        """With a ring, this sends only the new line and allocates nothing."""
        if not self._has_ring:
            self.mark_all_dirty()
            return
        y, lines = (self.top - 1) % self.height, self.panel.ALIGNMENT[1]
        if self._quarters:
            y = self.height - 1 - y
        self._send(0, y - y % lines, self.width, lines)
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
        """Turn a rectangle, and widen it to the panel's alignment."""
        if left < right and top < bottom:
            if self._quarters:
                left, top, right, bottom = self._turned(left, top, right, bottom)
            across, down = self.panel.ALIGNMENT
            left, top = left - left % across, top - top % down
            self._dirty.append([left, top, right + -right % across, bottom + -bottom % down])

    def _send(self, x: int, y: int, width: int, height: int) -> None:
        panel, across, down = self.panel, self._across, self._down
        first = self._first + x * across + y * down
        _unpack(0, width, self._picture, panel.block, first, across, down, width * height)
        panel.put(x, y, width, height)

    def _show_scroll(self) -> None:
        if ring := self.panel.scroll_lines:
            self.panel.scroll((-self._scrolled if self._quarters else self._scrolled) % ring)


def _even(pixels: int) -> int:
    return pixels + pixels % 2
