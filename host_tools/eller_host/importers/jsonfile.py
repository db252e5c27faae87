"""Reads a maze from JSON: rows of values or of characters, or objects that are its cells."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..errors import Advice, EllerError, Unclear
from ..files import as_text
from .records import Record, read_records, sides_of
from .sheet import Sheet
from .text.lines import Lines
from .textfile import TextMaze, read_lines
from .tiled import TiledMaze
from .values import sheet_of_values, tile_value

MOST_BYTES = 100_000_000
MOST_LEVELS = 10  # of lists and objects, above the maze

_MOST_LISTED = 8
_USUAL_KEYS = {"maze", "grid", "map", "tiles", "cells", "board", "layout", "walls", "rows"}
_KEY_OF_AN_END = re.compile(r"(is_?)?(start|end|finish|goal|entr|exit)", re.IGNORECASE)
_NOT_A_TILE = re.compile(r"[\0-\x1f\ud800-\udfff]")
_DRAWN_WALLS = re.compile(r"###|--|__|──|██")


class _Found(NamedTuple):
    """A maze in a document, the key that it is under, and all the keys of that object."""

    maze: list[Any]
    key: str = ""
    beside: tuple[str, ...] = ()


def open_json(
    file: io.BufferedReader, name: str, nth: int | None = None, walls: str | None = None
) -> TiledMaze:
    """Read JSON. Anything else in brackets, such as an array from a program, is read as text."""
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        limit = f"eller reads up to {MOST_BYTES:,} bytes of it"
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
            return TextMaze(io.BufferedReader(io.BytesIO(data)), name, nth, walls)
        except Unclear:
            if '"' not in text and "[\n" not in text:
                raise  # it was never meant for JSON
        problem = f"it is not valid JSON at column {error.colno}: {error.msg}"
        raise Unclear(name, error.lineno, problem) from None
    except ValueError:
        raise EllerError(f"{name} has a number with too many digits") from None
    return TiledMaze(_read_maze(_pick(document, name, nth), name, walls), name)


def _first_item(maze: list[Any]) -> Any:
    return maze[0][0] if isinstance(maze[0], list) and maze[0] else maze[0]


def _is_maze(value: list[Any]) -> bool:
    """Return whether `value` is cells or rows. Pairs are a path, and uneven strings are notes."""
    if isinstance(first := _first_item(value), dict):
        return sides_of(first) is not None
    if len(value) < 2 or isinstance(first, list):
        return False
    if all(isinstance(row, str) for row in value):
        is_even = len(set(map(len, value))) == 1 and len(value[0]) > 2
        return is_even or any(map(_DRAWN_WALLS.search, value))
    return all(isinstance(row, list) for row in value) and len(value[0]) > 2


def _mazes_in(value: Any, levels: int, key: str, beside: tuple[str, ...]) -> Iterator[_Found]:
    if isinstance(value, list) and value and _is_maze(value):
        yield _Found(value, key, beside)
    elif levels and isinstance(value, dict):
        keys = tuple(value)
        for inner_key, inner in value.items():
            yield from _mazes_in(inner, levels - 1, inner_key, keys)
    elif levels and isinstance(value, list):
        for inner in filter(None, value):
            yield from _mazes_in(inner, levels - 1, key, beside)


def _pick(document: Any, name: str, nth: int | None) -> _Found:
    """Return the only maze in `document`, or else the `nth`. The usual keys hide any others."""
    found = list(_mazes_in(document, MOST_LEVELS, "", ()))
    found = [one for one in found if one.key.lower() in _USUAL_KEYS] or found
    if not found:
        forms = "a list of rows, or of cells that have four walls each"
        raise EllerError(f"{name} is JSON with no maze in its top {MOST_LEVELS} levels: {forms}")
    if nth is None and len(found) > 1:
        keys = dict.fromkeys(f"{one.key!r:.40}" for one in found[:_MOST_LISTED] if one.key)
        where = f", under {', '.join(keys)}" if keys else ""
        raise EllerError(f"{name} holds {len(found)} mazes{where}", Advice.PICK_A_MAZE)
    if nth and nth > len(found):
        raise EllerError(f"{name} has no maze number {nth}: it holds {len(found)}")
    return found[(nth or 1) - 1]


def _read_maze(found: _Found, name: str, walls: str | None) -> Sheet:
    maze, key, keys = found
    if isinstance(first := _first_item(maze), dict):
        sheet, keys = read_records(_records(maze), name, walls, "cell"), (*keys, *first)
    else:
        sheet = _read_rows(maze, name, walls)
    form = f"{sheet.form}, in JSON" + (f" under {key!r:.40}" if key else "")
    # Programs differ on whether a pair is x and y, or a row and a column.
    if unread := [f"{other!r:.40}" for other in keys if _KEY_OF_AN_END.match(other)]:
        form += f" (without its {', '.join(unread[:_MOST_LISTED])})"
    return replace(sheet, form=form)


def _records(maze: list[Any]) -> Iterator[Record]:
    if not all(isinstance(row, list) for row in maze):
        return (Record(number, cell) for number, cell in enumerate(maze, 1))
    placed = ((cell, (y, x)) for y, row in enumerate(maze) for x, cell in enumerate(row))
    return (Record(number, *cell) for number, cell in enumerate(placed, 1))


def _read_rows(rows: list[Any], name: str, walls: str | None) -> Sheet:
    """Read strings, or lists of single characters, as lines of text. Any other rows are values."""
    if not isinstance(rows[0], str):
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                problem = f"it has {len(row)} values, and the rows above have {len(rows[0])}"
                raise Unclear(name, number, problem, unit="row")
        if not all(isinstance(value, str) and len(value) == 1 for value in chain(*rows)):
            return _read_values(rows, name, walls)
    texts = ["".join(row).rstrip("\r\n") for row in rows]
    for number, text in enumerate(texts, 1):
        if _NOT_A_TILE.search(text):
            raise Unclear(name, number, "it has a character that cannot be printed", unit="row")
    if walls is None and "#" in "".join(texts) and "-" not in texts[0]:
        walls = "#"  # so that every row is read, even one with no wall
        has_a_border = 2 * texts[0].count(walls) > len(texts[0])
        if not has_a_border and all(text.startswith(" ") for text in texts):  # that is no indent
            texts = [text.replace(" ", ".") for text in texts]
    lines = enumerate(texts, 1)
    trimmed = ((number, text.rstrip()) for number, text in lines if text.strip())
    return read_lines(Lines(lines if walls else trimmed), f"the maze in {name}", None, walls)


def _read_values(rows: list[list[Any]], name: str, walls: str | None) -> Sheet:
    values = np.empty((len(rows), len(rows[0])), np.uint8)
    for y, row in enumerate(rows):
        try:
            tiles = {value: tile_value(str(value), walls) for value in dict.fromkeys(row)}
        except TypeError:
            raise Unclear(name, y + 1, "it has lists or objects for tiles", unit="row") from None
        if wrong := [value for value, tile in tiles.items() if tile is None]:
            problem = f"{json.dumps(wrong[0]):.20} is not the number of a tile"
            raise Unclear(name, y + 1, problem, None if walls else Advice.NAME_THE_WALLS, "row")
        values[y] = np.fromiter(map(tiles.get, row), np.uint8)
    sheet = sheet_of_values(values, range(1, len(rows) + 1), "an array", name, walls)
    return replace(sheet, unit="row")
