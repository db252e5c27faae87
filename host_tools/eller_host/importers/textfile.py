"""Opens a text file with the reader that its first lines call for."""

import io
from collections.abc import Callable, Iterator

from ..errors import EllerError, require_first
from .readers import TEXT_READERS, load
from .sheet import OPEN, WALL, Sheet
from .text.lines import LINES_TO_RECOGNISE, Lines, text_lines
from .text.reader import read_drawing
from .tiled import TiledMaze

_LOG_LINES = 200  # of talk that may come before a maze
_LONGEST_LOG_LINE = 500


class TextMaze(TiledMaze):
    """The maze in a text file. `nth` counts from 1, and picks one of several mazes."""

    def __init__(self, file: io.BufferedReader, name: str, nth: int | None = None) -> None:
        super().__init__(_read_text(file, name, nth), name)


def _read_text(file: io.BufferedReader, name: str, nth: int | None) -> Sheet:
    lines = Lines(text_lines(file, name))
    head = lines.peek(LINES_TO_RECOGNISE)
    if not head:
        raise EllerError(f"{name} is empty")
    is_narrow = max(len(text) for _, text in head) <= _LONGEST_LOG_LINE
    for reader in TEXT_READERS:
        looks_further = reader.in_logs and is_narrow
        if load(reader.recognises)(lines.peek(_LOG_LINES) if looks_further else head):
            read: Callable[..., Sheet] = load(reader.read)
            if reader.in_logs:
                return read(lines, name, nth)
            require_first(name, nth)
            return read(lines, name)
    return read_drawing(lines, name, nth)


def tile_lines(file: io.BufferedReader, name: str) -> Iterator[tuple[int, str]]:
    """Yield the maze's lines of "#", " ", "S" and "E", with their numbers in the file.

    Only programs written against the first release call it.
    """
    letters = {WALL: "#", OPEN: " ", ord("S"): "S", ord("E"): "E"}
    table = "".join(letters.get(code, " ") for code in range(256)).encode()
    for piece in _read_text(file, name, None).pieces:
        for number, tiles in zip(*piece, strict=True):
            yield number, tiles.tobytes().translate(table).decode()
