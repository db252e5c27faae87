"""The tables of input formats. Each row names functions of this package as "module:function".

They are imported only when they are needed, as NumPy and Pillow are slow to load.
"""

import re
from collections.abc import Callable
from functools import partial
from io import BufferedReader
from pkgutil import resolve_name
from typing import Any, NamedTuple

from ..errors import Advice, EllerError
from ..model import Source


class Reader(NamedTuple):
    """A format that is known by the bytes that its files begin with."""

    signature: bytes  # a regular expression for those bytes
    opener: str  # takes the open file, its name and `nth`, and returns a TiledMaze
    keywords: dict[str, str] | None = None  # further arguments for the opener
    takes_walls: bool = False  # whether the opener takes `walls`, the value that is a wall


class TextReader(NamedTuple):
    """A format of text that is known by its first lines."""

    recognises: str  # takes the first lines, and returns whether they are of this format
    read: str  # takes all the lines and the file's name, and returns a Sheet
    # Whether its mazes may stand among other text, as in a log. `recognises` is then given more
    # lines, and `read` is given `nth` too.
    in_logs: bool = False
    takes_walls: bool = False  # whether `read` takes `walls`, the value that is a wall


_PICTURE = "pictures.reader:open_picture"

# The first row that fits is used. A file that fits none of READERS is taken for text,
# and text that fits none of TEXT_READERS for a drawing.
READERS = [
    Reader(rb"\x89PNG", _PICTURE, {"kind": "PNG"}, takes_walls=True),
    Reader(rb"\xff\xd8\xff", _PICTURE, {"kind": "JPEG"}, takes_walls=True),
    Reader(rb"GIF8[79]a", _PICTURE, {"kind": "GIF"}, takes_walls=True),
    Reader(rb"BM....\0\0\0\0", _PICTURE, {"kind": "BMP"}, takes_walls=True),
    Reader(rb"P[1-6]\s+[#\d]", _PICTURE, {"kind": "PPM"}, takes_walls=True),
    Reader(rb"\x93NUMPY", "arrays:open_npy", takes_walls=True),
    Reader(rb"(?!\s{256})[\x0c-\x0f][\x00-\x0f]{255}", "micromouse:open_maz"),
    # A list of lists, of strings or of objects, or an object, in any of the encodings of text.
    Reader(rb"""[\x80-\xff\s\0]*[\[{][\s\0]*["'\[{]""", "jsonfile:open_json", takes_walls=True),
]
TEXT_READERS = [
    TextReader("movingai:has_map_header", "movingai:read_map"),
    TextReader("digits:has_digits", "digits:read_digits", in_logs=True),
    TextReader("celltable:has_header_of_sides", "celltable:read_cell_table", takes_walls=True),
    TextReader("micromouse:is_num", "micromouse:read_num", takes_walls=True),
    TextReader("tables:looks_like_a_table", "tables:read_table", takes_walls=True),
]

# Files that are no text and that no row reads, with what the refusal says about each.
_AS_PNG = "save it as PNG, if it is a clean drawing of a maze"
_REFUSED = {
    rb"RIFF....WEBP|II\*\0|MM\0\*": f"a WebP or TIFF picture: {_AS_PNG}",
    rb"....ftyp": f"a photograph or a film: {_AS_PNG}",
    rb"%PDF": f"a PDF: {_AS_PNG}",
    rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?(<!.*)?<svg": f"an SVG drawing: {_AS_PNG}",
    rb"PK\x03\x04": "a ZIP archive, such as .npz or .xlsx: unpack it, or save the maze as CSV",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "compressed: unpack it first",
    rb"\x80[\x02-\x05]": "a pickle, which eller never loads: save the maze as .npy",
    rb"\x7fELF|UF2\n": "a program, not a maze",
}


def load(function: str) -> Any:
    """Import a function that a row names."""
    return resolve_name(f"{__package__}.{function}")


def walls_argument(name: str, walls: str | None, takes_walls: bool) -> dict[str, str]:
    """Return `walls` as a keyword for a reader, if it is given. It is never ignored."""
    if walls is not None and not takes_walls:
        raise EllerError(f"{name} is in a format that has no choice of walls", Advice.NO_WALLS)
    return {} if walls is None else {"walls": walls}


def opener_for(
    opening: bytes, name: str, walls: str | None = None
) -> Callable[[BufferedReader, str, int | None], Source]:
    """Return the function that opens the file `name`, whose first bytes are `opening`."""
    for reader in READERS:
        if re.match(reader.signature, opening, re.DOTALL):
            keywords = walls_argument(name, walls, reader.takes_walls)
            return partial(load(reader.opener), **reader.keywords or {}, **keywords)
    for signature, description in _REFUSED.items():
        if re.match(signature, opening, re.DOTALL):
            raise EllerError(f"{name} is {description}")
    return partial(load("textfile:TextMaze"), walls=walls)
