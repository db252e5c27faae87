"""Reads a maze from JSON: rows of values or of characters, or objects that are its cells."""

import ast
import io
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from ..errors import Advice, EllerError, Unclear, require_first
from ..files import as_text
from .jsoncells import are_cells, read_json_cells
from .sheet import Sheet
from .text.lines import Lines
from .textfile import TextMaze, read_lines
from .tiled import TiledMaze
from .values import sheet_of_values, tile_value

MOST_BYTES = 100_000_000
MOST_LEVELS = 10  # of lists and objects, above the maze
_MOST_BYTES_OF_PYTHON = 1_000_000  # whose parser takes a thousand times as much memory
_MOST_LISTED = 8
_USUAL_KEYS = {"maze", "grid", "map", "tiles", "cells", "board", "layout", "walls", "rows"}
_KEYS_OF_ENDS = re.compile(r"start|end|finish|goal|entr|exit", re.IGNORECASE)

Found = tuple[str, dict[str, Any], Any]  # a maze's key, the object that has that key, and the maze


def open_json(
    file: io.BufferedReader, name: str, nth: int | None = None, walls: str | None = None
) -> TiledMaze:
    """Read JSON, or the same as Python prints it. Anything else in brackets is read as text."""
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        limit = f"eller reads up to {MOST_BYTES:,} bytes of it"
        raise EllerError(f"{name} is too large for JSON: {limit}. Save the maze as CSV or .npy")
    text = as_text(_buffered(data)).read().rstrip()
    try:
        document = _parse(text)
    except RecursionError:
        raise EllerError(f"{name} is nested too deeply to be a maze") from None
    except json.JSONDecodeError as error:
        if error.pos == len(text):
            raise Unclear(name, error.lineno, "the JSON is cut short here") from None
        try:
            return TextMaze(_buffered(data), name, nth, walls)
        except Unclear:
            if not re.search(r'[]"]', text[: error.pos]) or error.msg == "Extra data":
                raise  # it never was JSON
        problem = f"it is not valid JSON at column {error.colno}: {error.msg}"
        raise Unclear(name, error.lineno, problem) from None
    return TiledMaze(_read_document(document, name, nth, walls), name)


def _buffered(data: bytes) -> io.BufferedReader:
    return io.BufferedReader(io.BytesIO(data))


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        if len(text) <= _MOST_BYTES_OF_PYTHON:
            failures = ValueError, TypeError, SyntaxError, MemoryError, RecursionError
            with suppress(*failures), warnings.catch_warnings(action="ignore"):
                return json.loads(json.dumps(ast.literal_eval(text.lstrip())))
        if isinstance(error, json.JSONDecodeError):
            raise
        raise json.JSONDecodeError("a number is too long", text, 0) from None


def _are_rows(value: Any) -> bool:
    """Return whether `value` is a grid. Pairs are a path, and strings of words a note."""
    if not (isinstance(value, list) and len(value) > 1):
        return False
    if all(isinstance(row, str) for row in value):
        is_even = len(set(map(len, value))) == 1 and len(value[0]) > 2
        return is_even or any(re.search(r"###|--|__|──|██", row) for row in value)
    is_wide = all(isinstance(row, list) for row in value) and len(value[0]) > 2
    return is_wide and not isinstance(value[0][0], list | dict)


def _mazes_in(value: Any, key: str, owner: dict[str, Any], levels: int) -> Iterator[Found]:
    if isinstance(value, str):
        value = value.splitlines()
    if are_cells(value) or _are_rows(value):
        yield key, owner, value
    elif levels and isinstance(value, dict):
        for inner_key, inner in value.items():
            yield from _mazes_in(inner, inner_key, value, levels - 1)
    elif levels and isinstance(value, list):
        for inner in value:
            if isinstance(inner, list | dict):
                yield from _mazes_in(inner, key, owner, levels - 1)


def _read_document(document: Any, name: str, nth: int | None, walls: str | None) -> Sheet:
    found = list(_mazes_in(document, "", {}, MOST_LEVELS))
    found = [one for one in found if one[0].lower() in _USUAL_KEYS] or found
    if not found:
        forms = "a list of rows, or of cells that have four walls each"
        raise EllerError(f"{name} is JSON with no maze in its top {MOST_LEVELS} levels: {forms}")
    if len(found) == 1:
        require_first(name, nth)
    elif nth is None:
        keys = ", ".join(dict.fromkeys(repr(key[:40]) for key, _, _ in found[:_MOST_LISTED] if key))
        where = f", under {keys}" if keys else ""
        raise EllerError(f"{name} holds {len(found)} mazes{where}", Advice.PICK_A_MAZE)
    elif nth > len(found):
        raise EllerError(f"{name} has no maze number {nth}: it holds {len(found)}")

    key, owner, maze = found[(nth or 1) - 1]
    if are_cells(maze):
        sheet = read_json_cells(maze, owner, name, walls)
    else:
        sheet = _read_rows(maze, name, walls)
    form = f"{sheet.form}, in JSON" + (f" under {key[:40]!r}" if key else "")
    if unread := [repr(other[:40]) for other in owner if _KEYS_OF_ENDS.match(other)]:
        form += f"; not read, as it could mean x,y or row,column: {', '.join(unread)}"
    return replace(sheet, form=form)


def _read_rows(rows: list[Any], name: str, walls: str | None) -> Sheet:
    if not isinstance(rows[0], str):
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                problem = f"it has {len(row)} values, and the rows above have {len(rows[0])}"
                raise Unclear(name, number, problem, unit="row")
        if not all(isinstance(value, str) and len(value) == 1 for value in chain(*rows)):
            return _read_values(rows, name, walls)
    texts = ["".join(row).rstrip() for row in rows]
    if walls is None and "#" in "".join(texts) and "-" not in texts[0]:
        walls = "#"  # so that every row is read, even one with no wall
    lines = enumerate(texts, 1)
    drawn = Lines(lines if walls else (line for line in lines if line[1]))
    return read_lines(drawn, f"the maze in {name}", None, walls)


def _read_values(rows: list[list[Any]], name: str, walls: str | None) -> Sheet:
    values = np.empty((len(rows), len(rows[0])), np.uint8)
    for y, row in enumerate(rows):
        try:
            tiles = {value: tile_value(str(value), walls) for value in dict.fromkeys(row)}
        except TypeError:
            raise Unclear(name, y + 1, "it has lists among its tiles", unit="row") from None
        for value, tile in tiles.items():
            if tile is None:
                problem = f"{json.dumps(value):.20} is not the number of a tile"
                raise Unclear(name, y + 1, problem, Advice.NAME_THE_WALLS, "row")
        values[y] = np.array([tiles[value] for value in row], np.uint8)
    sheet = sheet_of_values(values, range(1, len(rows) + 1), "an array", name, walls)
    return replace(sheet, unit="row")
