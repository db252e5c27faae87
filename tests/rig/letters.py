"""Reads text off a simulated panel's pixels."""

import re

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from eller_host.simulator.edges.framebuf import shape_of

# Each letter, by its 64 pixels as one number.
LETTERS = {np.packbits(shape_of(chr(n))).view("u8")[0]: chr(n) for n in range(33, 127)}


def read_words(picture):
    """Return the lines of text, in whatever colours they are."""
    scale = 2 if min(picture.shape[:2]) >= 200 else 1
    pixels = picture.astype(int) @ [1 << 16, 1 << 8, 1]
    squares = sliding_window_view(pixels, (8 * scale,) * 2)[:, :, ::scale, ::scale]
    inked = squares != squares[:, :, :1, :1]  # A letter's top left pixel is blank.
    shapes = np.packbits(inked, 3)[:, :, :, 0].view("u8")[:, :, 0]
    lines = {}
    for y, x in np.argwhere(np.isin(shapes, list(LETTERS))):
        lines.setdefault(y, {})[x] = LETTERS[shapes[y, x]]
    texts = (
        "".join(line.get(x, " ") for x in range(min(line), max(line) + 1, 8 * scale))
        for y, line in lines.items()
        if y + 1 not in lines  # Large letters are found on two lines of pixels.
    )
    return [" ".join(text.split()) for text in texts if re.search(r"\w\w", text)]
