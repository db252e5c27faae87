"""Opens a maze from a file or standard input, whichever form it is in."""

import os
import sys
from contextlib import ExitStack
from io import BufferedReader
from typing import cast

from ..errors import Advice, EllerError, require_first
from ..fileformat.layout import MAGIC
from ..fileformat.reader import open_stored
from ..files import PathLike
from ..model import Source, whole_numbers
from ..progress import SILENT, Reporter
from .readers import opener_for, walls_argument

_OPENING_BYTES = 512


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
    reporter: Reporter = SILENT,
) -> Source:
    """Open an .eller file, or a maze as text, a picture, an array or a list of walls.

    `path` is the file, and "-" is standard input. `nth` picks one of a log's mazes, counted from 1.
    `walls` is the value or the character that is a wall, where that should not be guessed.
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
        opening = file.peek(_OPENING_BYTES)[:_OPENING_BYTES]
        if _is_stored(opening, name):
            require_first(name, nth)
            walls_argument(name, wall, takes_walls=False)
            stored = open_stored(file, name)
            cleanup.pop_all()  # it reads from the file until it is closed
            return stored
        maze = opener_for(opening, name, wall)(file, name, nth)
    reporter.note(f"{name}: {maze.assumed}")
    return maze
