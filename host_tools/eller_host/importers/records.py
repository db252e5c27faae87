"""Reads cells from named fields: objects in JSON, or a table with a line for each cell."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from ..errors import EllerError, Unclear
from .cells import Cell, read_cells, spelled
from .notes import end_named_by
from .readers import Request
from .sheet import OPEN, Sheet
from .tables import separator_of
from .text.lines import Lines
from .values import number_of

_SIDES = "north east south west", "top right bottom left", "up right down left"
_SIDE_NAMES = (*_SIDES, "n e s w", "t r b l", "u r d l")
_PLACE_NAMES = "y x", "row col", "row column", "r c", "i j", "cell", "position", "pos"
_AROUND_A_NAME = re.compile(r"[\W_]|^has|^is|walls?|open")  # as in "hasTopWall"
_WHOLE_NUMBER = re.compile(r"-?\d{1,9}")
_LONGEST_LINE = 10_000
_MOST_COLUMNS = 16  # a wider table of tiles may have a letter over each column

# A cell's number, its fields, and its row and column if its position in the file gives them.
Record = tuple[int, Any, tuple[int, int] | None]


def _plain(key: str) -> str:
    return _AROUND_A_NAME.sub("", key.strip().lower())


@lru_cache  # every cell has the same keys
def _keys_named(keys: tuple[str, ...], spellings: tuple[str, ...]) -> list[str]:
    """Return the `keys` that are the words of one of `spellings`, in its order, or else none."""
    named = {_plain(key): key for key in keys}
    names = next((names for names in spellings if named.keys() >= set(names.split())), "")
    return [named[name] for name in names.split()]


def sides_of(fields: Any, key: str = "") -> tuple[str, list[Any]] | None:
    """Return what a cell calls its sides, and their values clockwise from the top.

    They are its `fields`, or among them, or together under a `key` such as "walls".
    """
    if isinstance(fields, list) and ("wall" in key or not key) and len(fields) == 4:
        return (key, fields) if {spelled(str(side)) for side in fields} <= {"0", "1"} else None
    if not isinstance(fields, dict):
        return None
    if keys := _keys_named(tuple(fields), _SIDE_NAMES):
        return key + keys[0].lower(), [fields[side] for side in keys]
    inner = (sides_of(fields[name], name.lower()) for name in fields if name and not key)
    return next(filter(None, inner), None)


def _place_of(fields: dict[str, Any]) -> tuple[int, int] | None:
    """Return the row and the column, from two fields or from one such as "(2, 1)"."""
    parts = [str(fields[key]) for key in _keys_named(tuple(fields), _PLACE_NAMES)]
    numbers = _WHOLE_NUMBER.findall(" ".join(map(spelled, parts) if parts[1:] else parts))
    return (int(numbers[0]), int(numbers[1])) if len(numbers) == 2 else None


def _mark_of(fields: Any) -> int:
    """Return the mark of a cell with a field such as "isStart": true or "type": "goal"."""
    for key, value in fields.items() if isinstance(fields, dict) else ():
        word = key if value in (True, "1", "true", "True", "TRUE") else value
        if isinstance(word, str) and (mark := end_named_by(word)):
            return ord(mark)
    return OPEN


def read_records(records: Iterator[Record], request: Request, unit: str) -> Sheet:
    """Read the maze whose cells are `records`. `unit` is what their numbers count."""
    name, walls = request.name, request.walls
    if not (first := next(records, None)):
        raise EllerError(f"{name} lists no cells")

    def cells() -> Iterator[Cell]:
        for number, fields, place in chain([first], records):
            if not (sides := sides_of(fields)):
                raise Unclear(name, number, "it does not give a cell's four sides", unit=unit)
            if not (place := place or _place_of(fields)):
                raise Unclear(name, number, "it gives no x and y, or row and column", unit=unit)
            yield Cell(number, place, sides[1], _mark_of(fields))

    key, values = sides_of(first[1]) or ("", [])
    if walls is None and "wall" in key and spelled(str(values[0])) in ("0", "1"):
        walls = "1"  # even if the border is left out
    tiles, wall = read_cells(cells(), name, walls, unit)
    return Sheet(f"a list of cells with {wall} for walls", [tiles])


@lru_cache(2)  # the header is split again for every line
def _fields(text: str, separator: str) -> list[str]:
    line = text[:_LONGEST_LINE].strip(" ")
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _record(header: str, text: str) -> dict[str, str]:
    """Return the fields of the line `text` by their names in `header`."""
    separator = separator_of(header)
    return dict(zip(_fields(header, separator), _fields(text, separator), strict=False))


def _is_header(text: str) -> bool:
    """Return whether `text` names at least three sides, so that a lost one can be reported."""
    named = set(map(_plain, keys := _record(text, text)))
    sides = max(len(named.intersection(names.split())) for names in _SIDE_NAMES)
    return len(keys) <= _MOST_COLUMNS and sides >= 3


def has_header_of_sides(lines: Lines) -> bool:
    """Return whether a line names the sides and the last has values, as a drawing's has not."""
    header = next((text for _, text in lines.head[:-1] if _is_header(text)), "")
    last = _record(header, lines.head[-1][1])
    return bool(_place_of(last)) or sum(number_of(value) is not None for value in last.values()) > 1


def read_cell_table(lines: Lines, request: Request) -> Sheet:
    """Read the lines under the header, except for empty rows and notes of one field."""
    header = next(text for _, text in lines if _is_header(text))
    records = ((number, _record(header, text), None) for number, text in lines if text != header)
    filled = (record for record in records if any(list(record[1].values())[1:]))
    return read_records(filled, request, "line")
