"""Decodes a picture into one number for each pixel, or into tiles if eller drew it."""

import io
import re
import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from ...errors import EllerError
from ..lattice import Axis, Lattice
from ..sheet import AT_ONCE, MOST_TILES, WALL, Sheet, in_pieces, require_holdable

LEVELS = 32  # of red, green and blue that are told apart
_ROS_GREYS = _OCCUPIED, _UNKNOWN, _FREE = 0, 205, 254  # in which ROS saves a robot's map
_FORMATS = "PNG", "JPEG", "GIF", "BMP", "PPM"
_HOW_ELLER_DREW = re.compile(r"cell (\d{1,9}), wall (\d{1,9}), palette (\w+)")
_OUR_TILES = np.frombuffer(b"\0\1*SE".ljust(256, b"\0"), np.uint8)  # by the palette's order
Pixels = NDArray[np.uint16]  # red, green and blue as digits in base LEVELS


class Picture(NamedTuple):
    kind: str
    pixels: Pixels
    is_robots_map: bool = False  # if so, all that is not known to be free has been made black


def _numbered(strip: Image.Image) -> Pixels:
    """Return each pixel's colour as a number. What is transparent becomes white."""
    if strip.mode.startswith("I"):  # greys of 16 bits
        strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
    if strip.has_transparency_data:
        strip = Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip.convert("RGBA"))
    red, green, blue = np.asarray(strip.convert("RGB")).transpose(2, 0, 1) // (256 // LEVELS)
    return np.asarray((red.astype(np.uint16) * LEVELS + green) * LEVELS + blue)


def _our_own(image: Image.Image) -> Sheet | None:
    """Return the tiles of a PNG that says how eller drew it, unless it has been changed since."""
    drawn = _HOW_ELLER_DREW.fullmatch(str(image.info.get("eller")))
    if not drawn or image.mode != "P" or bytes(image.getpalette() or ()).hex() != drawn[3]:
        return None
    cell, wall, pixels = max(1, int(drawn[1])), int(drawn[2]), np.asarray(image)
    axis = Axis(wall, wall + cell) if wall else Axis.of_tiles(cell)  # a tile map has no thin walls
    lattice = Lattice.over(pixels.shape, axis, axis)
    tiles = _OUR_TILES[lattice.middles(pixels)]
    for lines, box, part in lattice.strips():
        if (part.drawn(tiles[lines] == WALL) != (pixels[box] == WALL)).any():
            return None
    return Sheet(f"eller's own PNG picture, with passages {cell} pixels wide", in_pieces(tiles))


def _decoded(image: Image.Image, name: str, is_as_drawn: bool) -> Picture | Sheet:
    require_holdable(name, *image.size, "pixels")
    if getattr(image, "is_animated", False):
        raise EllerError(f"{name} is an animation: save the frame with the maze by itself")
    if is_as_drawn and (sheet := _our_own(image)):
        return sheet
    kind = "PBM" if (image.format, image.mode) == ("PPM", "1") else str(image.format)
    ImageOps.exif_transpose(image, in_place=True)
    greys = np.flatnonzero(image.histogram()) if image.mode == "L" else ()
    is_robots_map = np.array_equal(greys, _ROS_GREYS)
    if is_robots_map:
        image = image.point(lambda grey: _FREE if grey == _FREE else _OCCUPIED)
    pixels, lines = np.empty(image.size[::-1], np.uint16), max(1, AT_ONCE // image.width)
    for top in range(0, image.height, lines):
        strip = image.crop((0, top, image.width, min(top + lines, image.height)))
        pixels[top : top + lines] = _numbered(strip)
    return Picture(kind, pixels, is_robots_map)


def decode(file: io.BufferedReader, name: str, is_as_drawn: bool) -> Picture | Sheet:
    """Decode the picture in `file`. Unless it `is_as_drawn`, eller's own is like any other."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _decoded(Image.open(file, formats=_FORMATS), name, is_as_drawn)
    except Image.DecompressionBombError:
        raise EllerError(f"{name} is too large: eller reads up to {MOST_TILES:,} pixels") from None
    except (EllerError, MemoryError):
        raise
    except UnidentifiedImageError:
        raise EllerError(f"{name} is a damaged picture: its header cannot be read") from None
    except Exception as error:  # each decoder has its own ways to fail
        raise EllerError(f"{name} is a damaged picture: {error}") from None
