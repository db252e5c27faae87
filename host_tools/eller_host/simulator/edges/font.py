"""Letters for the panel and the receipt, from the bitmap font that comes with Pillow."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 6, 11

_FONT = ImageFont.load_default_imagefont()


@cache
def glyph(letter: str) -> NDArray[np.bool_]:
    """Return HEIGHT lines of WIDTH pixels. What is not printable ASCII is a question mark."""
    image = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(image).text((0, 0), letter if " " <= letter <= "~" else "?", 1, _FONT)
    return np.array(image)
