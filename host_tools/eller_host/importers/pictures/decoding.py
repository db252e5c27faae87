"""Decodes a picture into one number for each pixel, which stands for its colour."""

import io
import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from eller.draw.pixels import PARTS

from ...errors import EllerError
from ..sheet import AT_ONCE, MOST_TILES, OPEN, WALL, Codes, require_holdable

LEVELS = 32  # of red, green and blue that are told apart
_ROS_GREYS = _OCCUPIED, _UNKNOWN, _FREE = 0, 205, 254  # in which ROS saves a robot's map


class Picture(NamedTuple):
    kind: str
    pixels: NDArray[np.uint16] | Codes  # red, green and blue as digits in base LEVELS
    is_ours: bool = False  # if eller wrote it, the pixels are its tile codes instead
    is_robots_map: bool = False  # if so, all that is not known to be free has been made black


def _numbered(strip: Image.Image) -> NDArray[np.uint16]:
    """Return each pixel's colour as a number. What is transparent becomes white."""
    if strip.mode.startswith("I"):  # greys of 16 bits
        strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
    if strip.has_transparency_data:
        strip = Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip.convert("RGBA"))
    red, green, blue = (
        np.asarray(band) // (256 // LEVELS) for band in strip.convert("RGB").split()
    )
    return np.asarray((red.astype(np.uint16) * LEVELS + green) * LEVELS + blue)


def _is_ours(image: Image.Image) -> bool:
    """Return whether eller wrote this PNG, whose palette then follows the tile codes."""
    if image.format != "PNG" or image.mode != "P" or image.info not in ({}, {"transparency": OPEN}):
        return False
    return len(image.getpalette() or ()) == 3 * len(PARTS) and image.getpixel((0, 0)) == WALL


def _decoded(image: Image.Image, name: str) -> Picture:
    require_holdable(name, *image.size, "pixels")
    if getattr(image, "is_animated", False):
        raise EllerError(f"{name} is an animation: save the frame with the maze by itself")
    kind = "PBM" if image.format == "PPM" else str(image.format)
    if _is_ours(image):
        return Picture(kind, np.asarray(image), is_ours=True)
    ImageOps.exif_transpose(image, in_place=True)
    greys = np.flatnonzero(image.histogram()) if image.mode == "L" else ()
    is_robots_map = np.array_equal(greys, _ROS_GREYS)
    if is_robots_map:
        image = image.point(lambda grey: _FREE if grey == _FREE else _OCCUPIED)
    pixels, lines = np.empty(image.size[::-1], np.uint16), max(1, AT_ONCE // image.width)
    for top in range(0, image.height, lines):
        strip = image.crop((0, top, image.width, min(top + lines, image.height)))
        pixels[top : top + lines] = _numbered(strip)
    return Picture(kind, pixels, is_robots_map=is_robots_map)


def decode(file: io.BufferedReader, name: str, kind: str | None) -> Picture:
    """Decode the picture in `file`. `kind` is Pillow's name for its format, if that is known."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _decoded(Image.open(file, formats=[kind] if kind else None), name)
    except Image.DecompressionBombError:
        raise EllerError(f"{name} is too large: eller reads up to {MOST_TILES:,} pixels") from None
    except (EllerError, MemoryError):
        raise
    except UnidentifiedImageError:
        raise EllerError(f"{name} is a damaged picture: its header cannot be read") from None
    except Exception as error:  # each decoder has its own ways to fail
        raise EllerError(f"{name} is a damaged picture: {error}") from None
