"""Reads a table that has a line for each cell, under a header that names the four sides."""

import csv
from functools import lru_cache

from .records import Record, names_most_sides, place_of, read_records
from .sheet import Sheet
from .tables import separator_of
from .text.lines import Line, Lines
from .values import number_of

_LONGEST_LINE = 10_000
_MOST_COLUMNS = 16  # a wider table of tiles may have a letter over each column


@lru_cache(2)  # the header is split again for every line
def _fields(text: str, separator: str) -> list[str]:
    line = text[:_LONGEST_LINE].strip(" ")
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _record(header: str, text: str) -> dict[str, str]:
    """Return the fields of the line `text` by their names in `header`."""
    separator = separator_of(header)
    return dict(zip(_fields(header, separator), _fields(text, separator), strict=False))


def _is_header(text: str) -> bool:
    keys = _record(text, text)
    return len(keys) <= _MOST_COLUMNS and names_most_sides(keys)


def has_header_of_sides(head: list[Line]) -> bool:
    """Return whether a line names the sides and the last has values, as a drawing's has not."""
    header = next((text for _, text in head[:-1] if _is_header(text)), "")
    last = _record(header, head[-1][1])
    return bool(place_of(last)) or sum(number_of(value) is not None for value in last.values()) > 1


def read_cell_table(lines: Lines, name: str, walls: str | None = None) -> Sheet:
    """Read the lines under the header, except for empty rows and notes of one field."""
    header = next(text for _, text in lines if _is_header(text))
    records = (Record(number, _record(header, text)) for number, text in lines if text != header)
    filled = (record for record in records if any(list(record.fields.values())[1:]))
    return read_records(filled, name, walls, "line")
