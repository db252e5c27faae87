"""Opens a maze from a file or standard input, with the reader that its content calls for.

A row of the tables names functions of this package as "module:function". They are imported only
when they are needed, as NumPy and Pillow are slow to load.
"""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from io import BufferedReader
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from ..errors import Advice, EllerError
from ..fileformat.layout import MAGIC
from ..fileformat.reader import open_stored
from ..files import PathLike
from ..model import Source, whole_numbers
from ..progress import SILENT, Reporter

if TYPE_CHECKING:
    from .sheet import Sheet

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


class Reader(NamedTuple):
    """One format."""

    # In READERS, a regular expression for a file's first bytes. In TEXT_READERS, a function that
    # takes the first lines, and returns whether they are of this format.
    known_by: str
    function: str  # takes the open file, or else its lines, and the Request. It returns a Sheet
    options: tuple[str, ...] = ()  # those of the Request that it heeds

    def read(self, content: object, request: Request) -> "Sheet":
        request.require_only(*self.options)
        sheet: Sheet = load(self.function)(content, request)
        return sheet


_PICTURE = r"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|P[1-6]\s+[#\d]"

# The first row that fits is used. A file that fits none of READERS is taken for text,
# and text that fits none of TEXT_READERS for a drawing.
READERS = [
    Reader(_PICTURE, "pictures.reader:read_picture", ("nth", "walls", "size", "tiles")),
    Reader(r"\x93NUMPY", "arrays:read_npy", ("walls",)),
    Reader(r"(?!\s{256})[\x0c-\x0f][\x00-\x0f]{255}", "micromouse:read_maz"),
    # A list of lists, of strings or of objects, or an object, in any of the encodings of text.
    Reader(r"""[\x80-\xff\s\0]*[\[{][\s\0]*["'\[{]""", "jsonfile:read_json", ("nth", "walls")),
]
TEXT_READERS = [
    Reader("movingai:map_header", "movingai:read_map"),
    Reader("digits:has_digits", "digits:read_digits", ("nth",)),
    Reader("records:has_header_of_sides", "records:read_cell_table", ("walls",)),
    Reader("micromouse:is_num", "micromouse:read_num", ("walls",)),
    Reader("tables:looks_like_a_table", "tables:read_table", ("walls",)),
]
_TEXT = Reader("", "textfile:read_text", ("nth", "walls"))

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


def _reader_for(opening: bytes, name: str) -> Reader:
    """Return the reader of the file `name`, whose first bytes are `opening`."""
    for reader in READERS:
        if re.match(reader.known_by.encode(), opening, re.DOTALL):
            return reader
    for signature, description in _REFUSED.items():
        if re.match(signature, opening, re.DOTALL):
            raise EllerError(f"{name} is {description}")
    return _TEXT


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

        maze = TiledMaze(_reader_for(opening, name).read(file, request), name)
    reporter.note(f"{name}: {maze.assumed}")
    return maze
