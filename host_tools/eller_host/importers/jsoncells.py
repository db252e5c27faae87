"""Finds each cell's place and four walls in JSON, as the usual programs spell them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..errors import EllerError, Unclear
from .cells import Cell, place_keys, plain_key, read_cells, sheet_of_cells, side_keys
from .sheet import Sheet

_MARKS = {"start": ord("S"), "end": ord("E"), "finish": ord("E"), "goal": ord("E")}
_WIDTH_KEYS = "width", "cols", "columns"
_PAIR = re.compile(r"\D*?(-?\d{1,9})\D+?(-?\d{1,9})\D*")

# Every cell has the same keys, so they are worked out once.
_side_keys, _place_keys = lru_cache(side_keys), lru_cache(place_keys)
_plain_key = lru_cache(plain_key)


def _sides(cell: Any, key: str = "") -> tuple[str, list[Any], bool] | None:
    """Return what the cell calls its sides, their four values, and whether each has a name."""
    if isinstance(cell, list):
        is_four = len(cell) == 4 and all(side in (0, 1) for side in cell)
        return (key, cell, False) if is_four else None
    if not isinstance(cell, dict):
        return None
    if names := _side_keys(tuple(cell)):
        return key + names[0], [cell[name] for name in names], True
    inner = [] if key else sorted(cell, key=lambda key: "wall" not in key.lower())
    return next((sides for key in inner if key and (sides := _sides(cell[key], key))), None)


def _first(value: Any) -> Any:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return next(iter(items), None)


def _is_cell(value: Any) -> bool:
    return isinstance(value, dict) and _sides(value) is not None


def are_cells(value: Any) -> bool:
    """Return whether `value` is rows of cells, a list of them, or an object of them by place."""
    first = _first(value)
    if isinstance(value, dict):
        return bool(_sides(first) and _PAIR.fullmatch(next(iter(value))))
    return _sides(_first(first)) is not None if isinstance(first, list) else _is_cell(first)


def _place(cell: Any) -> tuple[int, int] | None:
    """Return the row and the column that the cell gives, by themselves or under some key."""
    if not isinstance(cell, dict):
        return None
    for key, holder in (("", cell), *cell.items()):
        if isinstance(holder, dict) and (names := _place_keys(tuple(holder))):
            holder = [holder[name] for name in names]
        elif not _plain_key(key).startswith(("pos", "loc", "coord")):
            continue
        if pair := _PAIR.fullmatch(str(holder).replace(".0", "")):
            return int(pair[1]), int(pair[2])
    return None


def _placed(maze: Any, owner: dict[str, Any], name: str) -> Iterator[tuple[tuple[int, int], Any]]:
    """Yield each cell with the place that it has, first of all by where it is in `maze`."""
    if isinstance(maze, dict):
        for key, cell in maze.items():
            if pair := _PAIR.fullmatch(key):
                yield (int(pair[1]), int(pair[2])), cell
    elif all(isinstance(row, list) for row in maze):
        yield from (((y, x), cell) for y, row in enumerate(maze) for x, cell in enumerate(row))
    else:
        width = next((owner[key] for key in owner if key.lower() in _WIDTH_KEYS), None)
        for index, cell in enumerate(maze):
            if place := _place(cell):
                yield place, cell
            elif isinstance(width, int) and width > 0:
                yield divmod(index, width), cell
            else:
                raise EllerError(f"{name} gives no x and y for cell {index + 1}, and no width")


def _mark(cell: Any) -> int:
    flags = [key for key in cell if cell[key] is True] if isinstance(cell, dict) else []
    return max((_MARKS.get(_plain_key(key).removeprefix("is"), 0) for key in flags), default=0)


def read_json_cells(maze: Any, owner: dict[str, Any], name: str, walls: str | None) -> Sheet:
    """Read `maze`, which `are_cells` has accepted. `owner` is the object that it is in."""
    first = _first(maze)
    if isinstance(maze, list) and isinstance(first, list):
        first = first[0]
    key, values, has_names = _sides(first) or ("", [], False)

    def cells() -> Iterator[Cell]:
        for number, (place, cell) in enumerate(_placed(maze, owner, name), 1):
            if not (sides := _sides(cell)):
                raise Unclear(name, number, "it does not give four walls", unit="cell")
            yield Cell(number, place, sides[1], _mark(cell))

    if walls is None and "wall" in key.lower() and values[0] in (0, 1):
        walls = "1"
    tiles, how = read_cells(cells(), name, walls, unit="cell", has_names=has_names)
    return sheet_of_cells(tiles, f"cells {how}")
