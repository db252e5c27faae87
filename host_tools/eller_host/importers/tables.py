"""Reads a maze from a table of tiles in text, such as CSV or an array as NumPy prints it."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from ..errors import EllerError, Unclear
from .readers import Request
from .sheet import Sheet, require_holdable
from .text.lines import LINES_NEARBY, Lines
from .values import is_symbol, number_of, sheet_of_values, tile_value

_SEPARATORS = ";\t|,"  # the comma is last, as it may be a decimal one
_BRACKETS = str.maketrans("'", '"', "[]{}()")
_AROUND_A_LIST = re.compile(r"^[^\[]*(?=\[\[)|dtype=.*")  # as in array([[1, ...]], dtype=int8)
_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))
_RUN_OF_TILES = re.compile(r"[01]{5,}")
# A row may have letters for its two ends, but "10x10" is a size.
_ROW_OF_DIGITS = re.compile(r"\d++|(?!\d+x\d+$)(?=.*\d.*\d)(?:\d*+[A-Za-z]){1,2}\d*+")
_FEWEST_ROWS = 2
_LONGEST_HEADER = 6  # numbers on one line: the size, the start and the finish
_CHARACTERS_TO_JUDGE, _FIELDS_TO_JUDGE = 200, 20  # of each line


def separator_of(text: str) -> str:
    return next((separator for separator in _SEPARATORS if separator in text), " ")


def split_fields(text: str) -> list[str]:
    """Return the fields of a line of a table, or of a list in a program."""
    text = _AROUND_A_LIST.sub("", text).translate(_BRACKETS).strip()
    if _ROW_OF_DIGITS.fullmatch(text.strip('"')):
        return list(text.strip('"'))
    text = text.rstrip(_SEPARATORS + " ")
    separator = separator_of(text)
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # a field is far too long to be a tile
        return [text]
    return ["." if field == " " else field for field in fields]  # a space in quotes is floor


def _is_row(text: str) -> bool:
    text = text[:_CHARACTERS_TO_JUDGE]
    fields = split_fields(text)[:_FIELDS_TO_JUDGE]
    # The first field may name the row.
    are_values = all(number_of(f) is not None or tile_value(f) is not None for f in fields[1:])
    # With only spaces or bars between them, "#" and "." are a drawing.
    initials = "0123456789tTfF" + ("#." if re.search(r"[,;\t]", text.strip()) else "")
    tiles = sum(field.strip()[:1] in initials for field in fields if field.strip())
    return len(fields) > 2 and are_values and 2 * tiles > len(fields)


def looks_like_a_table(lines: Lines) -> bool:
    rows = sum(_is_row(text) for _, text in lines.head)
    drawn = any(mark in text for _, text in lines.head for mark in ("###", "+-", "─"))
    return rows >= _FEWEST_ROWS and 3 * rows >= len(lines.head) and not drawn


def _plain_row(text: str) -> bytes:
    """Quickly read a line of single digits with one separator or none. Any other gives b""."""
    if text.isascii() and text.isdigit():
        return text.encode().translate(_DIGITS)
    digits, separators = text[::2], text[1::2]
    plain = text.isascii() and digits.isdigit() and len(text) % 2
    if plain and separators[0] in _SEPARATORS + " " and not separators.strip(separators[0]):
        return digits.encode().translate(_DIGITS)
    return b""


def _is_count(values: Sequence[int | None]) -> bool:
    """Return whether `values` number the columns or the rows, as pandas and R do."""
    counts = (enumerate(values, first) for first in (0, 1))
    return len(values) > 2 and any(all(n == value for n, value in count) for count in counts)


def _are_names(fields: list[str], walls: str | None) -> bool:
    """Return whether `fields` name or number the columns or the rows."""
    numbers, are_tiles = list(map(number_of, fields)), max(map(len, fields), default=0) == 1
    all_differ = len(set(fields)) == len(fields) > 3 and (fields == sorted(fields) or not are_tiles)
    if is_symbol(walls):  # then any word could be a tile
        return all_differ and walls not in fields
    are_words = {*numbers} == {None} and (all_differ or {*map(tile_value, fields)} == {None})
    return _is_count(numbers) or (are_words and len(fields) > 2)


def _not_a_tile(name: str, number: int, field: str) -> Unclear:
    what = f"'{field.strip():.20}'" if field.strip() else "an empty field"
    return Unclear(name, number, f"{what} is not the number of a tile")


def _rows(lines: Lines, request: Request, notes: deque[str]) -> Iterator[tuple[int, str, bytes]]:
    """Yield each row's line number, its first field, which may name it, and its other values.

    Lines above the first row and below the last are a title or a header, and are put in `notes`.
    """
    name, walls, begun, stray, runs_of_digits = request.name, request.walls, False, None, 0
    width = max(len(split_fields(t[:_CHARACTERS_TO_JUDGE])) * _is_row(t) for _, t in lines.head)
    for number, text in lines:
        first, rest = text[:1], b"" if is_symbol(walls) else _plain_row(text)[1:]
        if len(rest) < _LONGEST_HEADER:
            first, *fields = split_fields(text) or [""]
            if fields and _RUN_OF_TILES.fullmatch(first) and tile_value(fields[0]) not in (0, 1):
                raise Unclear(name, number, "something follows a row of 0 and 1")
            values = [tile_value(field, walls) for field in fields]
            if not (first or any(fields)) or (not begun and _are_names(fields, walls)):
                continue
            wrong = [field for field, value in zip(fields, values, strict=True) if value is None]
            is_cut = begun and text.isdigit()
            is_short = len(fields) < min(width - 1, _LONGEST_HEADER) and not is_cut
            gives_places = is_short and (len(fields) == 1 or not set(values) <= {0, 1})
            if gives_places or wrong or not fields:
                error = _not_a_tile(name, number, (wrong or [text if fields else first])[0])
                runs_of_digits += not (gives_places or text.strip("01 "))  # one may give the size
                if (2 * len(wrong) < len(fields) and not gives_places) or runs_of_digits > 1:
                    raise error
                stray = stray or (error if begun else None)
                notes.append(text)
                continue
            rest = bytes(value or 0 for value in values)
        if stray:
            raise stray
        if begun or not (_is_count(rest) or _is_count([number_of(first), *rest])):
            begun = True
            yield number, first, rest


def read_table(lines: Lines, request: Request) -> Sheet:
    name, notes, data = request.name, deque[str](maxlen=2 * LINES_NEARBY), bytearray()
    firsts: list[tuple[int, str]] = []
    for number, first, rest in _rows(lines, request, notes):
        if firsts and len(rest) != (width := len(data) // len(firsts)):
            problem = f"it has {len(rest) + 1} values, and the lines above have {width + 1}"
            raise Unclear(name, number, problem)
        is_apart = len(firsts) > 2 and number - firsts[-1][0] > firsts[1][0] - firsts[0][0]
        if is_apart and len({*data[:width], *data[-width:], *rest}) == 1:  # as borders are
            raise Unclear(name, number, "another maze seems to begin: put it in a file of its own")
        data += rest
        firsts.append((number, first))
        require_holdable(name, len(rest) + 1, len(firsts), "tiles or more")
    if not firsts:
        raise EllerError(f"{name} is a table, but not of tiles: a maze is made of 0 and 1")
    values = np.frombuffer(data, np.uint8).reshape(len(firsts), -1)
    if not _are_names([first for _, first in firsts], request.walls):
        if None in (left := [tile_value(first, request.walls) for _, first in firsts]):
            raise _not_a_tile(name, *firsts[left.index(None)])
        values = np.column_stack((np.array(left, np.uint8), values))
    return sheet_of_values(values, "a table", request, notes)
