"""Reads a maze from JSON: rows of values or of characters, or objects that are its cells."""

import io
import json
import re
import reprlib
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from ..errors import Advice, EllerError, Unclear
from ..files import as_text
from .readers import Request
from .records import Record, read_records, sides_of
from .sheet import Sheet
from .text.lines import OPEN_ROW, Lines
from .textfile import read_lines, read_text
from .values import sheet_of_values, tile_value

MOST_BYTES = 100_000_000
MOST_LISTS = 2_000_000  # or objects, as each takes a hundred times its size in the file
MOST_LEVELS = 10  # of lists and objects, above the maze

_MOST_LISTED, _MOST_NOTES = 8, 100  # keys
_USUAL_KEYS = {"maze", "grid", "map", "tiles", "cells", "board", "layout", "walls", "rows"}
_NOT_A_TILE = re.compile(r"[\0-\x1f\ud800-\udfff]")
_DRAWN_WALLS = re.compile(r"###|--|__|──|██")


class _Found(NamedTuple):
    """A maze in a document, the key that it is under, and the objects that it is inside."""

    maze: Any
    key: str = ""
    inside: tuple[dict[str, Any], ...] = ()


def read_json(file: io.BufferedReader, request: Request) -> Sheet:
    """Read JSON. Anything else in brackets, such as an array from a program, is read as text."""
    name, data = request.name, file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES or data.count(b"[") + data.count(b"{") > MOST_LISTS:
        limit = f"eller reads up to {MOST_BYTES:,} bytes and {MOST_LISTS:,} lists or objects"
        raise EllerError(f"{name} is too large for JSON: {limit}. Save the maze as CSV or .npy")
    text = as_text(io.BufferedReader(io.BytesIO(data))).read().rstrip()
    try:
        document = json.loads(text if '"' in text else text.replace("'", '"'))  # as Python prints
    except RecursionError:
        raise EllerError(f"{name} is nested too deeply to be a maze") from None
    except json.JSONDecodeError as error:
        if error.pos == len(text):
            raise Unclear(name, error.lineno, "the JSON is cut short here") from None
        try:
            sheet = read_text(io.BufferedReader(io.BytesIO(data)), request)
            sheet.pieces = list(sheet.pieces)
            return sheet
        except Unclear:
            if '"' not in text and "[\n" not in text:
                raise  # it was never meant for JSON
        problem = f"it is not valid JSON at column {error.colno}: {error.msg}"
        raise Unclear(name, error.lineno, problem) from None
    except ValueError:
        raise EllerError(f"{name} has a number with too many digits") from None
    return _read_maze(_pick(document, request), request._replace(nth=None))


def _first_item(maze: list[Any]) -> Any:
    return maze[0][0] if isinstance(maze[0], list) and maze[0] else maze[0]


def _is_maze(value: list[Any]) -> bool:
    """Return whether `value` is cells or rows. Pairs are a path, and uneven strings are notes."""
    if isinstance(first := _first_item(value), dict | list):
        return sides_of(first) is not None
    if len(value) < 2:
        return False
    if all(isinstance(row, str) for row in value):
        is_even = len(set(map(len, value))) == 1 and len(value[0]) > 2
        return is_even or any(map(_DRAWN_WALLS.search, value))
    return all(isinstance(row, list) for row in value) and len(value[0]) > 2


def _mazes_in(found: _Found, levels: int) -> Iterator[_Found]:
    """Yield the mazes in `found`, whose `maze` may as yet be any value."""
    value = found.maze
    if isinstance(value, list) and value and _is_maze(value):
        yield found
    elif levels and isinstance(value, dict):
        for key, inner in value.items():
            yield from _mazes_in(_Found(inner, key, (*found.inside, value)), levels - 1)
    elif levels and isinstance(value, list):
        for inner in value:
            if inner and isinstance(inner, list | dict):
                yield from _mazes_in(found._replace(maze=inner), levels - 1)


def _pick(document: Any, request: Request) -> _Found:
    """Return the only maze in `document`, or else the `nth`. The usual keys hide any others."""
    found = list(_mazes_in(_Found(document), MOST_LEVELS))
    found = [one for one in found if one.key.lower() in _USUAL_KEYS] or found
    if not found:
        forms = "a list of rows, or of cells that have four walls each"
        problem = f"is JSON with no maze in its top {MOST_LEVELS} levels: {forms}"
        raise EllerError(f"{request.name} {problem}")
    keys = dict.fromkeys(f"{one.key!r:.40}" for one in found[:_MOST_LISTED] if one.key)
    return request.pick(found, f", under {', '.join(keys)}" if keys else "")


def _read_maze(found: _Found, request: Request) -> Sheet:
    maze, key, inside = found
    if isinstance(_first_item(maze), dict | list):
        sheet = read_records(_records(maze), request, "cell")
    elif isinstance(maze[0], str) or all(isinstance(v, str) and len(v) == 1 for v in chain(*maze)):
        sheet = _read_strings(["".join(row).rstrip("\r\n") for row in maze], request)
    else:
        sheet = _read_values(maze, request)
    sheet.form += ", in JSON" + (f" under {key!r:.40}" if key else "")
    for name, value in chain(*(islice(fields.items(), _MOST_NOTES) for fields in inside)):
        if not any(value is holder for holder in (maze, *inside)):
            sheet.notes.append(f"{name}: {reprlib.repr(value)}")
    return sheet


def _records(maze: list[Any]) -> Iterator[Record]:
    if not all(isinstance(row, list) for row in maze):
        return ((number, cell, None) for number, cell in enumerate(maze, 1))
    placed = ((cell, (y, x)) for y, row in enumerate(maze) for x, cell in enumerate(row))
    return ((number, *cell) for number, cell in enumerate(placed, 1))


def _read_strings(texts: list[str], request: Request) -> Sheet:
    name, walls = f"the maze in {request.name}", request.walls
    if _NOT_A_TILE.search(tiles := "".join(texts)):
        raise EllerError(f"{name} has a character that cannot be printed")
    if walls is None and "#" in tiles and "-" not in texts[0]:
        walls = "#"  # so that every row is read, even one with no wall
    rows = (text.rstrip().ljust(len(text), OPEN_ROW) if walls else text for text in texts)
    return read_lines(Lines(enumerate(rows, 1)), Request(name, walls=walls))


def _read_values(rows: list[list[Any]], request: Request) -> Sheet:
    name, walls, values = request.name, request.walls, bytearray()
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            problem = f"it has {len(row)} values, and the rows above have {len(rows[0])}"
            raise Unclear(name, number, problem, unit="row")
        tiles: list[Any] = [tile_value(str(value), walls) for value in row]
        if None in tiles:
            problem = f"{json.dumps(row[tiles.index(None)]):.20} is not the number of a tile"
            raise Unclear(name, number, problem, None if walls else Advice.NAME_THE_WALLS, "row")
        values += bytes(tiles)
    grid = np.frombuffer(values, np.uint8).reshape(len(rows), -1)
    return sheet_of_values(grid, "an array", request)
