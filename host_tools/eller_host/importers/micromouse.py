"""Micromouse mazes as lists of walls: .num files of text, and .maz files of bytes."""

import io
import re
from collections.abc import Iterator
from itertools import dropwhile
from math import isqrt

from ..errors import EllerError, Unclear
from .cells import MOST_CELLS, Cell, read_cells
from .readers import Request
from .sheet import Codes, Sheet
from .text.lines import Lines

_SIDE_BITS = 1, 2, 4, 8  # north, east, south and west
_FEWEST_CELLS = 5  # fewer could be a table of 0 and 1
_NUM_LINE = re.compile(r"\s*+" + r"[\s,;]++".join([r"(\d{1,6})"] * 2 + ["([01])"] * 4))
_START, _GOAL = b"SG"


def _with_its_ends(tiles: Codes, form: str) -> Sheet:
    """Mark the ends that the contest's rules give: the bottom left, and the centre."""
    cells = tiles[1::2, 1::2]
    height, width = cells.shape
    cells[(height - 1) // 2 : height // 2 + 1, (width - 1) // 2 : width // 2 + 1] = _GOAL
    cells[-1, 0] = _START
    return Sheet(f"{form}, taking the bottom left for 'S' and the centre for 'G'", [tiles])


def is_num(lines: Lines) -> bool:
    rows = [row for _, text in lines.head if (row := _NUM_LINE.fullmatch(text))]
    places = {(int(row[1]), int(row[2])) for row in rows}
    # A table of tiles with its rows numbered has the walls of its border in the place of y.
    is_a_table = len({x for x, _ in places}) == len(rows) and any(y for _, y in places)
    return len(places) == len(rows) >= max(_FEWEST_CELLS, len(lines.head) // 2) and not is_a_table


def read_num(lines: Lines, request: Request) -> Sheet:
    """Read lines of "x y north east south west". Any with letters are a title or a note."""

    def cells() -> Iterator[Cell]:
        for number, text in dropwhile(lambda line: not _NUM_LINE.fullmatch(line[1]), lines):
            if row := _NUM_LINE.fullmatch(text):
                yield Cell(number, (-int(row[2]), int(row[1])), row.groups()[2:])
            elif text.lstrip()[0].isdigit():
                raise Unclear(request.name, number, "it is not a cell's x, y and four walls")

    tiles, wall = read_cells(cells(), request.name, request.walls)
    return _with_its_ends(tiles, f"a micromouse .num file with {wall} for walls")


def read_maz(file: io.BufferedReader, request: Request) -> Sheet:
    """Read a byte for each cell of a square, by columns from the bottom left."""
    name, data = request.name, file.read(MOST_CELLS + 1)
    side = isqrt(len(data))
    if side * side != len(data):
        raise EllerError(f"{name} is like a micromouse .maz file, but its cells make no square")
    cells = (
        Cell(at + 1, (-(at % side), at // side), [byte & bit > 0 for bit in _SIDE_BITS])
        for at, byte in enumerate(data)
    )
    tiles, _ = read_cells(cells, name, "1", unit="byte")
    return _with_its_ends(tiles, "a micromouse .maz file")
