"""Opens a maze from a file or standard input, whichever form it is in."""

import os
import shutil
import sys
import tempfile
from contextlib import ExitStack
from io import BufferedReader
from typing import BinaryIO, cast

from .files import PathLike
from .mazefile import MAGIC, MazeFile
from .source import Source
from .textmaze import TextMaze


def open_maze(path: PathLike) -> Source:
    """An .eller file or a maze in text. The path "-" is standard input."""
    name = os.fspath(path)
    with ExitStack() as cleanup:
        if name == "-":
            name, file = "standard input", cast(BufferedReader, sys.stdin.buffer)
        else:
            file = cleanup.enter_context(open(name, "rb"))
        opening = file.peek(len(MAGIC))[: len(MAGIC)]
        if not (opening and MAGIC.startswith(opening)) and not name.lower().endswith(".eller"):
            return TextMaze(file, name)
        if opening[:1] in (b"#", b"+"):  # text that a shell redirected into that name
            return TextMaze(file, name)
        stored: BinaryIO = file
        if not file.seekable():
            stored = cleanup.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(file, stored)
        maze = MazeFile(stored, name)
        cleanup.pop_all()
        return maze
