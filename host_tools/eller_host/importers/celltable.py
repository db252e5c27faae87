"""Reads a table that has a line for each cell, under a header that names the four sides."""

import csv
import re
from collections.abc import Iterator

from ..errors import Unclear
from .cells import Cell, place_keys, read_cells, sheet_of_cells, side_keys
from .sheet import Sheet
from .tables import separator_of
from .text.lines import Line, Lines

_WHOLE_NUMBER = re.compile(r"(-?\d{1,9})(?:\.0+)?")
_LONGEST_LINE = 10_000


def _fields(text: str, separator: str) -> list[str]:
    return next(csv.reader([text[:_LONGEST_LINE]], delimiter=separator, skipinitialspace=True))


def _is_header(text: str) -> bool:
    return side_keys(_fields(text, separator_of(text))) is not None


def has_header_of_sides(head: list[Line]) -> bool:
    """Return whether a line names the sides and the last is like it, as a legend's would not be."""
    last = head[-1][1]
    has_a_cell = len(_WHOLE_NUMBER.findall(last[:_LONGEST_LINE])) > 1
    return has_a_cell and any(_is_header(text) for _, text in head[:-1])


def read_cell_table(lines: Lines, name: str, walls: str | None = None) -> Sheet:
    header = next(text for _, text in lines if _is_header(text))
    separator = separator_of(header)
    keys = _fields(header, separator)
    sides = side_keys(keys) or []
    # Without a column for each, the row and the column are together, as in "(2, 1)".
    place = place_keys(keys) or [key for key in keys if key and key not in sides][:1]

    def cells() -> Iterator[Cell]:
        for number, text in lines:
            fields = dict(zip(keys, _fields(text, separator), strict=False))
            numbers = _WHOLE_NUMBER.findall(" ".join(fields.get(key, "") for key in place))
            values = [fields.get(key, "") for key in sides]
            if len(numbers) == 2 and fields.keys() >= set(sides):
                yield Cell(number, (int(numbers[0]), int(numbers[1])), values)
            elif any(values) and not _is_header(text):
                raise Unclear(name, number, "it is not a cell's row, column and four sides")

    if walls is None and "wall" in sides[0].lower():
        walls = "1"
    tiles, how = read_cells(cells(), name, walls)
    return sheet_of_cells(tiles, f"a table of cells {how}")
