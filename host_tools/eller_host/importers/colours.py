"""Decodes a picture, and sorts its pixels into a dark colour, a light one, and marks."""

import io
import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, UnidentifiedImageError

from eller.pixels import PARTS

from ..errors import EllerError
from ..model import COLORS
from .sheet import AT_ONCE, FIRST_NAMED, MOST_TILES, TRAILS, Codes, require_holdable

LIGHT, DARK = 0, 1

_MARKS = {"path": TRAILS[0], "start": ord("S"), "finish": ord("E")}
_LEVELS = 32  # of red, green and blue that are told apart
_ALIKE = 48  # colours nearer than this, in a cube of side 255, are shades of one
_FLAT_SHARE = 0.7  # of a drawing's pixels are in its few main colours, unlike a photograph's
_MAIN_COLOURS = 8
_HUES = ("red", "yellow", "green", "cyan", "blue", "magenta")

_Colours = NDArray[np.float64]


class Pixels(NamedTuple):
    codes: Codes  # LIGHT, DARK or a mark
    names: dict[int, str]
    kind: str
    ours: bool  # if so, DARK is the walls, whatever their colour


def _decoded(file: io.BufferedReader, name: str, kind: str | None) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(file, formats=[kind] if kind else None)
            require_holdable(name, *picture.size, "pixels")
            if getattr(picture, "is_animated", False):
                raise EllerError(f"{name} is an animation: save the frame with the maze by itself")
            picture.load()
    except Image.DecompressionBombError:
        raise EllerError(f"{name} is too large: eller reads up to {MOST_TILES:,} pixels") from None
    except (EllerError, MemoryError):
        raise
    except UnidentifiedImageError:
        raise EllerError(f"{name} is a damaged picture: its header cannot be read") from None
    except Exception as error:  # each decoder has its own ways to fail
        raise EllerError(f"{name} is a damaged picture: {error}") from None
    return picture


def _strips(picture: Image.Image) -> Iterator[tuple[int, NDArray[np.uint16]]]:
    """Yield some lines at a time, with each colour as a number and white for transparent."""
    lines = max(1, AT_ONCE // picture.width)
    for top in range(0, picture.height, lines):
        with warnings.catch_warnings(action="ignore"):
            strip = picture.crop((0, top, picture.width, min(top + lines, picture.height)))
        if strip.mode.startswith("I"):  # greys of 16 bits
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        if strip.has_transparency_data:
            strip = Image.alpha_composite(
                Image.new("RGBA", strip.size, "white"), strip.convert("RGBA")
            )
        red, green, blue = (np.asarray(band) >> 3 for band in strip.convert("RGB").split())
        yield top, (red.astype(np.uint16) * _LEVELS + green) * _LEVELS + blue


def _distance(colours: _Colours, colour: _Colours) -> _Colours:
    return np.asarray(np.linalg.norm(colours - colour, axis=-1))


def _sort(counts: NDArray[np.intp], name: str) -> tuple[Codes, dict[int, str]]:
    """Return a code for each colour, given how many pixels have it, and the marks' names."""
    colours = np.indices((_LEVELS,) * 3).reshape(3, -1).T * 255 / (_LEVELS - 1)
    if np.sort(counts)[-_MAIN_COLOURS:].sum() < _FLAT_SHARE * counts.sum():
        raise EllerError(f"{name} looks like a photograph or a scan: eller reads flat drawings")
    ours = {part: _distance(colours, np.array(ImageColor.getrgb(COLORS[part]))) for part in _MARKS}
    plain = counts * (np.min(list(ours.values()), 0) > _ALIKE / 4)
    one = colours[(plain if plain.any() else counts).argmax()]
    unlike = _distance(colours, one) > _ALIKE
    if not counts[unlike].any():
        raise EllerError(f"{name} holds no maze: it is all of one colour")
    other = colours[((plain if plain[unlike].any() else counts) * unlike).argmax()]
    dark, light = sorted((one, other), key=sum)

    # Smoothed edges lie on the line from one of the two colours to the other.
    along = (colours - dark) @ (light - dark) / np.sum((light - dark) ** 2)
    blend = dark + np.clip(along, 0, 1)[:, None] * (light - dark)
    codes = np.where(along < 0.5, DARK, LIGHT).astype(np.uint8)
    marked = (_distance(colours, blend) > _ALIKE) & (np.ptp(colours, 1) > _ALIKE)
    red, green, blue = colours.T
    turns = np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue) / (2 * np.pi)
    hues = np.round(len(_HUES) * turns).astype(int) % len(_HUES)
    hue_codes = {hue: FIRST_NAMED + index for index, hue in enumerate(_HUES)}
    hue_codes |= {"green": _MARKS["start"], "red": _MARKS["finish"]}
    codes[marked] = np.array(list(hue_codes.values()))[hues[marked]]
    codes[marked & (ours["path"] < _ALIKE)] = _MARKS["path"]
    return codes, {code: hue for hue, code in hue_codes.items()}


def _is_ours(picture: Image.Image) -> bool:
    """Return whether eller wrote this PNG, whose palette then follows the tile codes."""
    if picture.format != "PNG" or picture.mode != "P":
        return False
    if picture.info not in ({}, {"transparency": LIGHT}):
        return False
    return len(picture.getpalette() or ()) == 3 * len(PARTS) and picture.getpixel((0, 0)) == DARK


def read_pixels(file: io.BufferedReader, name: str, kind: str | None = None) -> Pixels:
    """Decode the picture in `file`. `kind` is Pillow's name for its format, if that is known."""
    with _decoded(file, name, kind) as picture:
        kind = "PBM" if picture.format == "PPM" else str(picture.format)
        if _is_ours(picture):
            table = bytes([LIGHT, DARK, *_MARKS.values()]).ljust(256, b"\0")
            codes = np.frombuffer(picture.tobytes().translate(table), np.uint8)
            names = {_MARKS[part]: f"the {part} mark" for part in ("start", "finish")}
            return Pixels(codes.reshape(picture.height, -1), names, kind, ours=True)
        counts = np.zeros(_LEVELS**3, np.intp)
        for _, strip in _strips(picture):
            counts += np.bincount(strip.ravel(), minlength=len(counts))
        code_of, names = _sort(counts, name)
        codes = np.empty((picture.height, picture.width), np.uint8)
        for top, strip in _strips(picture):
            codes[top : top + len(strip)] = code_of[strip]
        return Pixels(codes, names, kind, ours=False)
