"""Opens a text file with the reader that its first lines call for."""

import io
from collections.abc import Callable
from functools import partial

from ..errors import EllerError, require_first
from .readers import TEXT_READERS, load, walls_argument
from .sheet import Sheet
from .tables import read_table, separator_of
from .text.lines import LINES_TO_RECOGNISE, Lines, text_lines
from .text.reader import read_drawing, read_tiles
from .tiled import TiledMaze

_LOG_LINES = 200  # of talk that may come before a maze
_LONGEST_LOG_LINE = 500


class TextMaze(TiledMaze):
    """The maze in a text file. `nth` counts from 1, and picks one of several mazes.

    `walls` is the value or the character that is a wall, if that is known.
    """

    def __init__(
        self, file: io.BufferedReader, name: str, nth: int | None = None, walls: str | None = None
    ) -> None:
        super().__init__(read_lines(Lines(text_lines(file, name)), name, nth, walls), name)


def read_lines(lines: Lines, name: str, nth: int | None = None, walls: str | None = None) -> Sheet:
    head = [line for line in lines.peek(LINES_TO_RECOGNISE) if line[1].strip()]
    if not head:
        raise EllerError(f"{name} is empty")
    is_narrow = max(len(text) for _, text in head) <= _LONGEST_LOG_LINE
    for reader in TEXT_READERS:
        looks_further = reader.in_logs and is_narrow
        if load(reader.recognises)(lines.peek(_LOG_LINES) if looks_further else head):
            keywords = walls_argument(name, walls, reader.takes_walls)
            read: Callable[..., Sheet] = partial(load(reader.read), **keywords)
            if reader.in_logs:
                return read(lines, name, nth)
            require_first(name, nth)
            return read(lines, name)
    if walls is None:
        return read_drawing(lines, name, nth)
    require_first(name, nth)
    has_fields = all(separator_of(text) not in " |" + walls for _, text in head[-2:])
    return (read_table if has_fields or len(walls) > 1 else read_tiles)(lines, name, walls)
