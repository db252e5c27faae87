"""What the values in somebody's array or table stand for."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from eller.draw.tiles import FINISH, PATH, START

from ..errors import Advice, EllerError
from .lattice import has_cells
from .sheet import FIRST_NAMED, OPEN, TRAILS, WALL, Codes, Mask, Sheet, in_pieces

LARGEST_VALUE = _WHITE = 255

_OUR_MARKS = {PATH: TRAILS[0], START: ord("S"), FINISH: ord("E")}
_ENDS = {"s": START, "e": FINISH}
_LETTERS = {"#": WALL, ".": OPEN, **_ENDS}


@lru_cache(1024)
def spelled(field: str) -> str:
    """Return one spelling for all the ways to write a value: "1" for "1.0", "1,0" and "True"."""
    field = field.strip().lower()
    try:
        number = float(field.replace(",", "."))
    except ValueError:
        return {"true": "1", "false": "0"}.get(field, field)
    return str(int(number)) if number.is_integer() else field


def number_of(field: str) -> int | None:
    """Return the whole number from 0 up that `field` spells, if it does."""
    return int(word) if (word := spelled(field)).isdecimal() else None


def is_symbol(walls: str | None) -> bool:
    """Return whether `walls` is given, and is not the number of a tile."""
    number = 0 if walls is None else number_of(walls)
    return number is None or number > LARGEST_VALUE


@lru_cache(1024)
def tile_value(field: str, walls: str | None = None) -> int | None:
    """Return the number of the tile that `field` names. Beside a symbol for `walls`, all do."""
    word, number = spelled(field), number_of(field)
    if walls and is_symbol(walls):
        return WALL if word == spelled(walls) else _ENDS.get(word, OPEN)
    if number is None:
        return _LETTERS.get(word)
    return number if number <= LARGEST_VALUE else None


def sheet_of_values(
    values: Codes, numbers: Sequence[int], form: str, name: str, walls: str | None = None
) -> Sheet:
    """Turn `values` into tiles. `numbers` has each row's line, and `form` names the format.

    Walls are 1, or 0 beside 255, unless only the reverse makes a maze of cells or `walls` says.
    """
    counts = sum(np.bincount(p.tiles.ravel(), minlength=256) for p in in_pieces(values, numbers))
    assert isinstance(counts, np.ndarray)
    high = _WHITE if counts[_WHITE] and not counts[1] else 1
    wall, floor = (0, high) if high == _WHITE else (high, 0)
    if walls is not None:
        wall = tile_value(walls, walls) or 0
        floor = 0 if wall else high
        if not counts[wall]:
            raise EllerError(f"{name} has no tile with the value {walls!r}", Advice.NAME_THE_WALLS)
    elif not _is_walled(values == wall):
        kinds = np.count_nonzero(counts)
        is_mostly_others = 2 * counts[[0, high]].sum() < values.size
        if _is_walled(values == floor):
            wall, floor = floor, wall
        elif kinds > FINISH + 1 and is_mostly_others:  # such as a bit for each side of a cell
            problem = f"{name} has {kinds} values, and none is clearly the walls'"
            raise EllerError(problem, Advice.NAME_THE_WALLS)

    table, names = np.zeros(256, np.uint8), {}
    for value in np.flatnonzero(counts).tolist():
        code = _OUR_MARKS.get(value, min(FIRST_NAMED + value, _WHITE))
        table[value], names[code] = code, f"the value {value}"
    table[wall], table[floor] = WALL, OPEN
    pieces = (piece._replace(tiles=table[piece.tiles]) for piece in in_pieces(values, numbers))
    return Sheet(f"{form} with {walls or wall} for walls", pieces, names)


def _is_walled(walls: Mask) -> bool:
    return min(walls.shape) > 2 and has_cells(walls)
