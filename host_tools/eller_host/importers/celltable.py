"""Reads a table that has a line for each cell, under a header that names the four sides."""

import csv
import re

from .records import Record, read_records, sides_of
from .sheet import Sheet
from .tables import separator_of
from .text.lines import Line, Lines

_LONGEST_LINE = 10_000
_VALUE = re.compile(r"\s*\w[\w.,]*\s*")


def _record(header: str, text: str) -> dict[str, str]:
    """Return the fields of the line `text` by their names in `header`."""
    lines = header[:_LONGEST_LINE], text[:_LONGEST_LINE]
    separator = separator_of(header)
    keys, values = (
        next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
        for line in lines
    )
    return dict(zip(keys, values, strict=False))


def _is_header(text: str) -> bool:
    return sides_of(_record(text, text)) is not None


def has_header_of_sides(head: list[Line]) -> bool:
    """Return whether a line names the sides and a later one has values, unlike a map's legend."""
    for at, (_, header) in enumerate(head):
        if _is_header(header):
            below = filter(None, (sides_of(_record(header, text)) for _, text in head[at + 1 :]))
            return any(all(map(_VALUE.fullmatch, values)) for _, values in below)
    return False


def read_cell_table(lines: Lines, name: str, walls: str | None = None) -> Sheet:
    """Read the lines under the header, except for empty rows and notes of one field."""
    header = next(text for _, text in lines if _is_header(text))
    records = (Record(number, _record(header, text)) for number, text in lines if text != header)
    filled = (record for record in records if any(list(record.fields.values())[1:]))
    return read_records(filled, name, walls, "line")
