"""Finds a cell's place and its four walls among named fields, in JSON or in a line of a table."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from ..errors import EllerError, Unclear
from .cells import Cell, read_cells, sheet_of_cells
from .sheet import Sheet
from .values import spelled

_SIDES = "north east south west", "top right bottom left", "up right down left"
_SIDE_NAMES = (*_SIDES, "n e s w", "t r b l", "u r d l")
_PLACE_NAMES = "y x", "row col", "row column", "r c", "i j", "cell", "position", "pos"
_AROUND_A_NAME = re.compile(r"[\W_]|^has|^is|walls?|open")  # as in "hasTopWall"
_WHOLE_NUMBER = re.compile(r"-?\d{1,9}")


class Record(NamedTuple):
    """The fields of one cell. `place` is its row and its column, if its position gives them."""

    number: int
    fields: Any
    place: tuple[int, int] | None = None


def _plain(key: str) -> str:
    return _AROUND_A_NAME.sub("", key.strip().lower())


def names_most_sides(keys: Iterable[str]) -> bool:
    """Return whether `keys` name at least three sides, so that a lost one can be reported."""
    named = set(map(_plain, keys))
    return any(len(named.intersection(names.split())) >= 3 for names in _SIDE_NAMES)


@lru_cache  # every cell has the same keys
def _keys_named(keys: tuple[str, ...], spellings: tuple[str, ...]) -> list[str]:
    """Return the `keys` that are the words of one of `spellings`, in its order, or else none."""
    named = {_plain(key): key for key in keys}
    names = next((names for names in spellings if named.keys() >= set(names.split())), "")
    return [named[name] for name in names.split()]


def sides_of(fields: Any, key: str = "") -> tuple[str, list[Any]] | None:
    """Return what a cell calls its sides, and their values clockwise from the top.

    They are among its `fields`, or together under a `key` such as "walls".
    """
    if isinstance(fields, list) and "wall" in key and len(fields) == 4:
        return (key, fields) if all(side in (0, 1) for side in fields) else None
    if not isinstance(fields, dict):
        return None
    if keys := _keys_named(tuple(fields), _SIDE_NAMES):
        return key + keys[0].lower(), [fields[side] for side in keys]
    inner = (sides_of(fields[name], name.lower()) for name in fields if name and not key)
    return next(filter(None, inner), None)


def place_of(fields: dict[str, Any]) -> tuple[int, int] | None:
    """Return the row and the column, from two fields or from one such as "(2, 1)"."""
    parts = [str(fields[key]) for key in _keys_named(tuple(fields), _PLACE_NAMES)]
    numbers = _WHOLE_NUMBER.findall(" ".join(map(spelled, parts) if parts[1:] else parts))
    return (int(numbers[0]), int(numbers[1])) if len(numbers) == 2 else None


def read_records(records: Iterator[Record], name: str, walls: str | None, unit: str) -> Sheet:
    """Read the maze whose cells are `records`. `unit` is what their numbers count."""
    if not (first := next(records, None)):
        raise EllerError(f"{name} lists no cells")

    def cells() -> Iterator[Cell]:
        for number, fields, place in chain([first], records):
            if not (sides := sides_of(fields)):
                raise Unclear(name, number, "it does not give a cell's four sides", unit=unit)
            if not (place := place or place_of(fields)):
                raise Unclear(name, number, "it gives no x and y, or row and column", unit=unit)
            yield Cell(number, place, sides[1])

    key, values = sides_of(first.fields) or ("", [])
    if walls is None and "wall" in key and spelled(str(values[0])) in ("0", "1"):
        walls = "1"  # even if the border is left out
    tiles, wall = read_cells(cells(), name, walls, unit)
    return sheet_of_cells(tiles, f"a list of cells with {wall} for walls")
