"""Mazes that are given cell by cell, each with its four walls.

Every inner wall is given twice, so drawing the maze shows whether the cells were read right.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import Advice, EllerError, Unclear
from .sheet import WALL, Codes, Mask, Sheet, in_pieces
from .values import spelled

MOST_CELLS = 1_000_000

_SIDE_NAMES = "north east south west, top right bottom left, up right down left"
_SPELLINGS = [names.split() for names in _SIDE_NAMES.split(",")]
_SPELLINGS += [[name[0] for name in names] for names in _SPELLINGS]
_AROUND_A_SIDE = re.compile(r"[\W_]|^(has|is|can)|walls?|open|door|border|passage|go|move")
_PLACE_NAMES = ("y", "x"), ("row", "col"), ("row", "column"), ("r", "c"), ("i", "j")
# For four sides that have no names: where north, east, south and west may be among them.
_ORDERS = {"NESW": (0, 1, 2, 3), "NSEW": (0, 2, 1, 3), "NSWE": (0, 3, 1, 2)}


class Cell(NamedTuple):
    """One cell, as its file has it."""

    number: int  # of its line, or of the cell in a file that has no lines to speak of
    place: tuple[int, int]  # most likely its row and then its column
    sides: Sequence[object]  # north, east, south and west, unless they have no names
    mark: int = 0


def plain_key(key: str) -> str:
    return re.sub(r"[\W_]", "", key.lower())


def side_keys(keys: Iterable[str]) -> list[str] | None:
    """Return those of `keys` that name north, east, south and west, as "hasTopWall" might."""
    named = {_AROUND_A_SIDE.sub("", key.strip().lower()): key for key in keys}
    names = next((names for names in _SPELLINGS if named.keys() >= set(names)), None)
    return [named[name] for name in names] if names else None


def place_keys(keys: Iterable[str]) -> list[str] | None:
    """Return those of `keys` that name the row and the column."""
    named = {plain_key(key): key for key in keys}
    names = next((names for names in _PLACE_NAMES if named.keys() >= set(names)), None)
    return [named[name] for name in names] if names else None


def draw_cells(sides: Mask) -> tuple[Codes, Mask]:
    """Return the tiles for `sides`, and which cells differ from them about a wall.

    `sides` has four grids, which say whether each cell has a wall north, east, south and west.
    """
    north, east, south, west = sides
    tiles = np.zeros((2 * len(north) + 1, 2 * north.shape[1] + 1), np.uint8)
    tiles[::2, ::2] = WALL
    tiles[0, 1::2], tiles[2::2, 1::2] = north[0], south
    tiles[1::2, 0], tiles[1::2, 2::2] = west[:, 0], east
    return tiles, (tiles[:-1:2, 1::2] != north) | (tiles[1::2, :-1:2] != west)


def _grid_of(cells: list[Cell], name: str, unit: str) -> NDArray[np.intp]:
    """Return the index of the cell at each place. They must fill a rectangle, in even steps."""
    (rows, y), (columns, x) = (
        np.unique([cell.place[axis] for cell in cells], return_inverse=True) for axis in (0, 1)
    )
    at, firsts = np.unique(y * len(columns) + x, return_index=True)
    if len(at) < len(cells):
        again = cells[np.setdiff1d(range(len(cells)), firsts)[0]]
        raise Unclear(name, again.number, "an earlier cell has the same place", unit=unit)
    is_even = all(len(set(np.diff(places))) <= 1 for places in (rows, columns))
    if len(cells) < len(rows) * len(columns) or not is_even:
        raise EllerError(f"{name} lacks some cells: its {len(cells):,} do not fill a rectangle")
    return firsts.reshape(len(rows), len(columns))


def _border(sides: Mask) -> Mask:
    north, east, south, west = sides
    return np.concatenate((north[0], east[:, -1], south[-1], west[:, 0]))


def read_cells(
    listed: Iterable[Cell],
    name: str,
    walls: str | None,
    *,
    unit: str = "line",
    has_names: bool = True,
) -> tuple[Codes, str]:
    """Return the tiles of the `listed` cells, and in words how they were read.

    Of the ways to lay them out, the one in which all neighbours agree is taken. `walls` is the
    value of a side that is a wall, and by default the one that most of the border has.
    """
    cells = list(islice(listed, MOST_CELLS + 1))
    if not 0 < len(cells) <= MOST_CELLS:
        raise EllerError(f"{name} must list from 1 to {MOST_CELLS:,} cells")
    grid, values = _grid_of(cells, name, unit), [spelled(str(cells[0].sides[0]))]
    is_first = np.zeros((len(cells), 4), bool)
    for index, cell in enumerate(cells):
        own = [spelled(str(side)) for side in cell.sides]
        values += set(own).difference(values)
        if len(values) > 2:
            problem = "a side is a wall or not, but here are {!r:.20}, {!r:.20} and {!r:.20}"
            raise Unclear(name, cell.number, problem.format(*values), unit=unit)
        is_first[index] = [value == values[0] for value in own]
    if walls is not None and spelled(walls) not in values:
        raise EllerError(f"{name} has no side with the value {walls!r}", Advice.NAME_THE_WALLS)

    guesses = []
    layouts = grid, grid.T, grid[::-1], grid.T[::-1]  # the rows may be counted upwards
    for order, layout in product(["NESW"] if has_names else _ORDERS, layouts):
        sides = is_first.T[list(_ORDERS[order])][:, layout]
        first_is_wall = spelled(walls) == values[0] if walls else _border(sides).mean() >= 0.5
        tiles, differs = draw_cells(sides := sides == first_is_wall)
        faults = int(differs.sum()), int((~_border(sides)).sum())
        guesses.append((faults, tiles, layout, differs, order, values[not first_is_wall]))
    _, tiles, layout, differs, order, wall = min(guesses, key=lambda guess: guess[0])
    if differs.any():
        number = cells[layout[differs].min()].number
        raise Unclear(name, number, "this cell and its neighbour differ about a wall", unit=unit)
    tiles[1::2, 1::2] = np.array([cell.mark for cell in cells], np.uint8)[layout]
    return tiles, f"with {wall} for walls" + ("" if has_names else f", in the order {order}")


def sheet_of_cells(tiles: Codes, form: str, names: dict[int, str] | None = None) -> Sheet:
    rows = [max(0, line - 1) // 2 + 1 for line in range(len(tiles))]
    return Sheet(form, in_pieces(tiles, rows), names or {}, "row")
