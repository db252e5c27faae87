"""Mazes with one line for each row and one hex digit for each cell, alone or in a terminal log."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..errors import Unclear
from .cells import draw_cells, sides_of_digits
from .readers import Request
from .sheet import AT_ONCE, LINES_OF_ONE_ROW, Codes, Sheet
from .text.lines import LINES_NEARBY, Line, Lines

_ROW = re.compile(r"[0-9a-fA-F]+")
_TOP_ROW = re.compile(r"[89a-fA-F]([0-9a-fA-F]*[2367abefABEF])?")  # with a wall at each side
_NO_SOUTH_WALL = re.compile(r"[012389abAB]")
_DRAWING = re.compile(r"\+--|-[.o:]-|# *#|──|_\||(?:[01#][ ,;\t]+){3}|^1{3,}$")  # or a table
# Courses on mazes put the entry and the exit below, as x,y from 0, and then perhaps the route.
_COURSE_NOTES = re.compile(r"\d+, ?\d+\n\d+, ?\d+(\n[NESW]+$)?", re.MULTILINE)
_LOG_LINES = 200  # of talk that may come before a maze
_LONGEST_LOG_LINE = 500
_VALUES = bytes.maketrans(b"0123456789abcdefABCDEF", bytes([*range(16), *range(10, 16)]))


def has_digits(lines: Lines) -> bool:
    is_narrow = max(len(text) for _, text in lines.head) <= _LONGEST_LOG_LINE
    texts = [text for _, text in (lines.peek(_LOG_LINES) if is_narrow else lines.head)]
    first_row = next(filter(_ROW.fullmatch, texts), "")
    return bool(_TOP_ROW.fullmatch(first_row)) and not any(map(_DRAWING.search, texts))


def _rows(top: Line, lines: Lines) -> Iterator[Line]:
    """Yield rows from `top` on, up to other text, or to a blank line under a bottom border."""
    yield (last := top)
    for line in lines:
        is_closed = line[0] > last[0] + 1 and len(_NO_SOUTH_WALL.findall(last[1])) < 2
        is_new = is_closed and not re.search("[02468aceACE].*[02468aceACE]", line[1])
        if is_new or not _ROW.fullmatch(line[1]):
            lines.put_back(line)
            return
        yield (last := line)


def read_digits(lines: Lines, request: Request) -> Sheet:
    """Read the only run of rows in `lines`, or else the one that is asked for."""

    def pieces() -> Iterator[Codes]:
        count, above = 0, deque[str](maxlen=LINES_NEARBY)
        for line in lines:
            if not _ROW.fullmatch(line[1]):
                above.append(line[1])
                continue
            count, rows = count + 1, _rows(line, lines)
            if is_wanted := count == (request.nth or 1):
                yield from _tiles(rows, request.name)
            deque(rows, 0)
            below = [text for _, text in lines.peek(LINES_NEARBY)]
            if course := _COURSE_NOTES.match("\n".join(below)):
                below = [text for _, text in islice(lines, len(course[0].splitlines()))]
            if is_wanted:
                sheet.notes += below if course else [*above, *below]
                sheet.has_plain_coordinates = bool(course)
            above.clear()
        request.pick(range(count))

    sheet = Sheet("hex digits", pieces())
    return sheet


def _tiles(rows: Iterator[Line], name: str) -> Iterator[Codes]:
    some, drawn = [next(rows)], 0
    width = len(some[0][1])
    while some:
        for number, text in some:
            if len(text) != width:
                raise Unclear(name, number, f"it has {len(text)} digits, and the first row {width}")
        data = "".join(text for _, text in some).encode().translate(_VALUES)
        cells = np.frombuffer(data, np.uint8).reshape(-1, width)
        tiles, differs = draw_cells(sides_of_digits(cells))
        if differs.any():
            y, x = np.argwhere(differs)[0]
            raise Unclear(name, some[y][0], f"digit {x + 1} and its neighbour differ about a wall")
        yield tiles[drawn:]
        # The last row is drawn again, so that the next one is checked against it.
        more = list(islice(rows, max(1, AT_ONCE // width)))
        some, drawn = more and [some[-1], *more], LINES_OF_ONE_ROW
