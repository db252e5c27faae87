"""Reads a maze from a table of numbers in text, such as CSV or a list of lists."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from eller.tiles import FINISH, START

from ..errors import EllerError, Unclear
from .arrays import LARGEST_VALUE, sheet_of_values
from .sheet import OPEN, WALL, Sheet, require_holdable
from .text.lines import Line, Lines

_LETTERS = {"false": OPEN, "true": WALL, "#": WALL, ".": OPEN, "s": START, "e": FINISH}
_SEPARATORS = ";\t|,"  # the comma is last, as it may be a decimal one
_BRACKETS = str.maketrans("", "", "[]{}()\"'")
_AROUND_A_LIST = re.compile(r"^[^\[]*(?=\[\[)|dtype=.*")  # as in array([[1, ...]], dtype=int8)
_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))
_FEWEST_ROWS = 2


@lru_cache(1024)
def _value(field: str) -> int | None:
    field = field.strip().lower()
    try:
        number = float(field.replace(",", "."))
    except ValueError:
        return _LETTERS.get(field)
    return int(number) if number.is_integer() and number >= 0 else None


def _fields(text: str) -> list[str]:
    text = _AROUND_A_LIST.sub("", text).translate(_BRACKETS).strip()
    for separator in _SEPARATORS:
        if separator in text:
            return text.rstrip(_SEPARATORS + " ").split(separator)
    return list(text) if text.isdigit() else text.split()


def _is_row(text: str) -> bool:
    fields = _fields(text[:200])[:20]
    values = [_value(field) for field in fields[1:]]  # the first may name the row
    # With only spaces or bars between them, "#" and "." are a drawing.
    initials = "01tTfF#." if re.search(r"[,;\t]", text[:200].strip()) else "01tTfF"
    tiles = sum(field.strip()[:1] in initials for field in fields if field.strip())
    return len(values) > 0 and None not in values and 2 * tiles > len(fields)


def looks_like_a_table(head: list[Line]) -> bool:
    rows = sum(_is_row(text) for _, text in head)
    drawn = any(mark in text for _, text in head for mark in ("###", "+-", "─"))
    return rows >= _FEWEST_ROWS and 3 * rows >= len(head) and not drawn


def _plain_row(text: str) -> bytes:
    """Quickly read a line of single digits with one separator or none. Any other gives b""."""
    if text.isascii() and text.isdigit():
        return text.encode().translate(_DIGITS)
    digits, separators = text[::2], text[1::2]
    plain = text.isascii() and digits.isdigit() and len(text) % 2 and len(text) > 1
    if plain and separators[0] in _SEPARATORS + " " and not separators.strip(separators[0]):
        return digits.encode().translate(_DIGITS)
    return b""


def _is_count(values: Sequence[int | None]) -> bool:
    """Return whether `values` number the columns or the rows, as pandas and R do."""
    counts = (enumerate(values, first) for first in (0, 1))
    return len(values) > 2 and any(all(n == value for n, value in count) for count in counts)


def _rows(lines: Lines, name: str) -> Iterator[tuple[int, str, bytes]]:
    """Yield each row's line number, its first field, which may name it, and its other values.

    Lines above the first row and below the last are taken for a title, a header or a note.
    """
    begun, stray, runs_of_digits = False, None, 0
    for number, text in lines:
        first, rest = text[0], _plain_row(text)[1:]
        if not rest:
            first, *fields = _fields(text) or [""]
            values = [_value(field) for field in fields]
            if not (first or any(fields)) or (not begun and _is_count(values)):
                continue
            wrong = [
                field for field, value in zip(fields, values, strict=True) if not _is_tile(value)
            ]
            if wrong or not fields:
                error = _not_a_tile(name, number, (wrong or [first])[0])
                runs_of_digits += not text.strip("01 ")  # one such line may give the size
                if 2 * len(wrong) < len(fields) or runs_of_digits > 1:
                    raise error
                stray = stray or (error if begun else None)
                continue
            rest = bytes(value or 0 for value in values)
        if stray:
            raise stray
        is_size = len(rest) == 1 and any(len(_fields(below)) > 2 for _, below in lines.peek(1))
        if begun or not (is_size or _is_count(rest) or _is_count([_value(first), *rest])):
            begun = True
            yield number, first, rest


def _is_tile(value: int | None) -> bool:
    return value is not None and value <= LARGEST_VALUE


def _not_a_tile(name: str, number: int, field: str) -> Unclear:
    what = f"'{field.strip()[:20]}'" if field.strip() else "an empty field"
    return Unclear(name, number, f"{what} is not the number of a tile")


def read_table(lines: Lines, name: str) -> Sheet:
    data, numbers, firsts, width = bytearray(), list[int](), list[str](), 0
    for number, first, rest in _rows(lines, name):
        width = width or len(rest)
        if len(rest) != width:
            problem = f"it has {len(rest) + 1} values, and the lines above have {width + 1}"
            raise Unclear(name, number, problem)
        data += rest
        firsts.append(first)
        numbers.append(number)
        require_holdable(name, width, len(numbers), "tiles or more")
    if not numbers:
        raise EllerError(f"{name} is a table, but not of tiles: a maze is made of 0 and 1")

    values, left = np.frombuffer(data, np.uint8).reshape(-1, width), list(map(_value, firsts))
    if not (_is_count(left) or set(left) == {None}):  # else that column names the rows
        for number, first, value in zip(numbers, firsts, left, strict=True):
            if not _is_tile(value):
                raise _not_a_tile(name, number, first)
        values = np.column_stack((np.array(left, np.uint8), values))
    return sheet_of_values(values, numbers, "a table")
