"""Opens a maze from a file or standard input, with the reader that its content calls for."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from io import BufferedReader
from pkgutil import resolve_name
from typing import NamedTuple, TypeVar, cast

from ..errors import Advice, EllerError
from ..fileformat.layout import MAGIC
from ..fileformat.reader import open_stored
from ..files import PathLike
from ..model import Source, whole_numbers
from ..progress import SILENT, Reporter

_Maze = TypeVar("_Maze")
_OPENING_BYTES = 512


class Request(NamedTuple):
    """A file's name, and the arguments of `open_maze` that say how to read it."""

    name: str
    nth: int | None = None
    walls: str | None = None
    size: tuple[int, ...] | None = None
    tiles: bool = False

    def require_only(self, *options: str) -> None:
        """Refuse any other option, so that none is ever ignored."""
        if "nth" not in options:
            self.pick([self.name])
        for option in ("walls", "size", "tiles"):
            if option not in options and (value := getattr(self, option)):
                problem = f"{self.name} is in a format that has no choice of {option}"
                raise EllerError(problem, Advice.LEAVE_OUT, **{option: value})

    def pick(self, mazes: Sequence[_Maze], places: str = "") -> _Maze:
        """Return the only one of `mazes`, or else the `nth`. `places` says where they are."""
        if self.nth is None and len(mazes) > 1:
            raise EllerError(f"{self.name} holds {len(mazes)} mazes{places}", Advice.PICK_A_MAZE)
        if self.nth and self.nth > len(mazes):
            raise EllerError(f"{self.name} has no maze number {self.nth}: it holds {len(mazes)}")
        return mazes[(self.nth or 1) - 1]


_PICTURE = r"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|P[1-6]\s+[#\d]"

# A pattern for each format's first bytes, its reader as module:function, and the options it heeds.
# A reader is imported only if it is needed, as NumPy and Pillow are slow to load.
_READERS = [
    (_PICTURE, "pictures.reader:read_picture", ("nth", "walls", "size", "tiles")),
    (r"\x93NUMPY", "arrays:read_npy", ("walls",)),
    (r"(?!\s{256})[\x0c-\x0f][\x00-\x0f]{255}", "micromouse:read_maz", ()),
    # A list of lists, of strings or of objects, or an object, in any of the encodings of text.
    (r"""[\x80-\xff\s\0]*[\[{][\s\0]*["'\[{]""", "jsonfile:read_json", ("nth", "walls")),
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


def _reader_for(opening: bytes, name: str) -> tuple[str, tuple[str, ...]]:
    """Return the reader of the file `name`, whose first bytes are `opening`, and its options."""
    for signature, description in _REFUSED.items():
        if re.match(signature, opening, re.DOTALL):
            raise EllerError(f"{name} is {description}")
    fitting = (row[1:] for row in _READERS if re.match(row[0].encode(), opening, re.DOTALL))
    return next(fitting, ("textfile:read_text", ("nth", "walls")))


def _is_stored(opening: bytes, name: str) -> bool:
    # A shell may have redirected text into a name that ends in .eller.
    if name.lower().endswith(".eller") and not opening.startswith((b"#", b"+")):
        return True  # and its reader says what is wrong with it
    return bool(opening) and MAGIC.startswith(opening[: len(MAGIC)])


def open_maze(
    path: PathLike,
    nth: int | None = None,
    *,
    walls: str | int | None = None,
    size: tuple[int, int] | None = None,
    tiles: bool = False,
    reporter: Reporter = SILENT,
) -> Source:
    """Open an .eller file, or a maze as text, a picture, an array or a list of walls.

    `path` is the file, and "-" is standard input. `nth` picks one of a log's mazes, counted from 1.
    `walls` is the value or the character that is a wall. In a picture, `size` is its width and
    height, and `tiles` says that it is a tile map. If one of these is needed, the error says so.
    `reporter` gets a note on what had to be assumed.
    """
    name = os.fspath(path)
    if nth is not None:
        (nth,) = whole_numbers("nth", [nth], 1)
    wall = None if walls is None else str(walls)
    if wall is not None and not wall.strip():
        raise EllerError("the walls cannot be blank", Advice.NAME_THE_WALLS)
    with ExitStack() as cleanup:
        if name == "-":
            if sys.stdin is None:
                raise EllerError("standard input is closed")
            name, file = "standard input", cast(BufferedReader, sys.stdin.buffer)
        else:
            file = cleanup.enter_context(open(name, "rb"))
        request = Request(name, nth, wall, size and whole_numbers("size", size, 2), tiles)
        opening = file.peek(_OPENING_BYTES)[:_OPENING_BYTES]
        if _is_stored(opening, name):
            request.require_only()
            stored = open_stored(file, name)
            cleanup.pop_all()  # it reads from the file until it is closed
            return stored
        from .tiled import TiledMaze  # only now, as it loads NumPy

        reader, options = _reader_for(opening, name)
        request.require_only(*options)
        maze = TiledMaze(resolve_name(f"{__package__}.{reader}")(file, request), name)
    reporter.note(f"{name}: {maze.assumed}")
    return maze
