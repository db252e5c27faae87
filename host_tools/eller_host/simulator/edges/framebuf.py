"""As much of MicroPython's `framebuf` as the firmware uses."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

GS4_HMSB, GS8 = 2, 6  # MicroPython's numbers for the formats
# For each format, where each of the pixels in a byte lies, from left to right.
_SHIFTS = {GS4_HMSB: (4, 0), GS8: (0,)}
_LETTER_SIZE = 8
_FONT, _GLYPH_SIZE = ImageFont.load_default_imagefont(), (6, 11)  # It comes with Pillow.
_BLANK_LINES = 2  # at the top of the font's letters

_Pixels = NDArray[np.uint8]


@cache
def glyph(letter: str) -> NDArray[np.bool_]:
    """Return a letter's lines of pixels. What is not printable ASCII is a question mark."""
    image = Image.new("1", _GLYPH_SIZE)
    ImageDraw.Draw(image).text((0, 0), letter if " " <= letter <= "~" else "?", 1, _FONT)
    return np.array(image)


def shape_of(letter: str) -> NDArray[np.bool_]:
    shape, square = glyph(letter), np.zeros((_LETTER_SIZE, _LETTER_SIZE), bool)
    top = _BLANK_LINES + shape[-1].any()  # A letter with a tail is raised, so that it fits.
    square[:, 1 : 1 + shape.shape[1]] = shape[top : top + _LETTER_SIZE]
    return square


class FrameBuffer:
    def __init__(self, buffer: bytearray, width: int, height: int, format: int) -> None:
        self._width, self._height = width, height
        self._shifts = np.array(_SHIFTS[format], np.uint8)
        self._mask = (1 << 8 // len(self._shifts)) - 1
        line_bytes = -(-width // len(self._shifts))
        self._lines = np.frombuffer(buffer, np.uint8, height * line_bytes).reshape(height, -1)

    def fill(self, colour: int) -> None:
        self.fill_rect(0, 0, self._width, self._height, colour)

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        if width > 0 and height > 0:
            self._paste(x, y, np.full((height, width), colour), np.ones((height, width), bool))

    def text(self, text: str, x: int, y: int, colour: int = 1) -> None:
        inked = np.hstack([shape_of(letter) for letter in text + " "])
        self._paste(x, y, np.full(inked.shape, colour), inked)

    def blit(self, source: "FrameBuffer", x: int, y: int, transparent: int = -1) -> None:
        pixels = source._unpack(source._lines)[:, : source._width].astype(int)
        self._paste(x, y, pixels, pixels != transparent)

    def _paste(self, x: int, y: int, colours: NDArray[np.int_], where: NDArray[np.bool_]) -> None:
        """Set the pixels that are marked in `where`, as far as they lie inside."""
        left, right = max(0, x), min(self._width, x + colours.shape[1])
        top, bottom = max(0, y), min(self._height, y + colours.shape[0])
        if left < right and top < bottom:
            inside = np.s_[top - y : bottom - y, left - x : right - x]
            new = (colours[inside] & self._mask).astype(np.uint8)
            with self._unpacked(top, bottom) as pixels:
                np.copyto(pixels[:, left:right], new, where=where[inside])

    @contextmanager
    def _unpacked(self, top: int, bottom: int) -> Iterator[_Pixels]:
        """Lend these lines at a byte a pixel, and pack them again afterwards."""
        lines, per_byte = self._lines[top:bottom], len(self._shifts)
        pixels = self._unpack(lines)
        yield pixels
        lines[:] = sum(pixels[:, at::per_byte] << shift for at, shift in enumerate(self._shifts))

    def _unpack(self, lines: _Pixels) -> _Pixels:
        parts = [lines >> shift & self._mask for shift in self._shifts]
        return np.stack(parts, 2).reshape(len(lines), -1)
