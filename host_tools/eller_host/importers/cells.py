"""Draws a maze that is given cell by cell, each with its four walls.

Every inner wall is given twice, so drawing the maze shows whether the cells were read right.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eller.draw.digits import EAST, NORTH, SOUTH, WEST

from ..errors import Advice, EllerError, Unclear
from .sheet import WALL, Codes, Mask

MOST_CELLS = 250_000


class Cell(NamedTuple):
    """One cell, as its file has it."""

    number: int  # of its line, or of the cell in a file that has no lines to speak of
    place: tuple[int, int]  # most likely its row and then its column
    sides: Sequence[object]  # north, east, south and west
    mark: int = 0  # the code of its tile, if it is an end


@lru_cache(1024)
def spelled(field: str) -> str:
    """Return one spelling for all the ways to write a value: "1" for "1.0", "1,0" and "True"."""
    field = field.strip().lower()
    try:
        number = float(field.replace(",", "."))
    except ValueError:
        return {"true": "1", "false": "0"}.get(field, field)
    return str(int(number)) if number.is_integer() else field


def sides_of_digits(digits: Codes) -> Mask:
    """Return the sides, as `draw_cells` takes them, of cells that are the sums of their walls."""
    return np.array([digits & side > 0 for side in (NORTH, EAST, SOUTH, WEST)])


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
    """Return the index of the cell at each place. They must fill a rectangle."""
    rows, y = np.unique([cell.place[0] for cell in cells], return_inverse=True)
    columns, x = np.unique([cell.place[1] for cell in cells], return_inverse=True)
    at, firsts = np.unique(y * len(columns) + x, return_index=True)
    if len(at) < len(cells):
        again = cells[np.setdiff1d(range(len(cells)), firsts)[0]]
        raise Unclear(name, again.number, "an earlier cell has the same place", unit=unit)
    is_even = all(len(set(np.diff(places))) <= 1 for places in (rows, columns))
    if len(cells) < len(rows) * len(columns) or not is_even:
        raise EllerError(f"{name} lacks some cells: its {len(cells):,} do not fill a rectangle")
    return firsts.reshape(len(rows), len(columns))


def read_cells(
    listed: Iterable[Cell], name: str, walls: str | None, unit: str = "line"
) -> tuple[Codes, str]:
    """Return the tiles of the `listed` cells, and the value that was taken for a wall.

    That is `walls`, or by default the value that most of the border has.
    """
    cells = list(islice(listed, MOST_CELLS + 1))
    if not 0 < len(cells) <= MOST_CELLS:
        raise EllerError(f"{name} must list from 1 to {MOST_CELLS:,} cells")
    grid = _grid_of(cells, name, unit)
    words = [spelled(str(side)) for cell in cells for side in cell.sides]
    if (values := list(dict.fromkeys(words)))[2:]:
        problem = "a side is a wall or not, but the sides have {!r:.20}, {!r:.20} and {!r:.20}"
        number = cells[words.index(values[2]) // 4].number
        raise Unclear(name, number, problem.format(*values), unit=unit)
    is_first = np.array([word == values[0] for word in words]).reshape(-1, 4).T
    if walls is not None and spelled(walls) not in values:
        raise EllerError(f"{name} has no side with the value {walls!r}", Advice.NAME_THE_WALLS)

    # A place may give its column first, and its row may be counted upwards.
    layouts = grid, grid.T, grid[::-1], grid.T[::-1]
    layout = min(layouts, key=lambda layout: int(draw_cells(is_first[:, layout])[1].sum()))
    north, east, south, west = sides = is_first[:, layout]
    border = np.concatenate((north[0], east[:, -1], south[-1], west[:, 0]))
    wall = spelled(walls) if walls else values[int(2 * border.sum() < len(border))]
    tiles, differs = draw_cells(sides == (wall == values[0]))
    if differs.any():
        number = cells[layout[differs].min()].number
        raise Unclear(name, number, "this cell and its neighbour differ about a wall", unit=unit)
    tiles[1::2, 1::2] = np.array([cell.mark for cell in cells])[layout]
    return tiles, wall
