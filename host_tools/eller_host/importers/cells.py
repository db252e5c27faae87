"""Draws a maze that is given cell by cell, each with its four walls.

Every inner wall is given twice, so drawing the maze shows whether the cells were read right.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import Advice, EllerError, Unclear
from .sheet import WALL, Codes, Mask, Sheet, in_pieces
from .values import spelled

MOST_CELLS = 250_000


class Cell(NamedTuple):
    """One cell, as its file has it."""

    number: int  # of its line, or of the cell in a file that has no lines to speak of
    place: tuple[int, int]  # most likely its row and then its column
    sides: Sequence[object]  # north, east, south and west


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


def _two_values(cells: list[Cell], name: str, unit: str) -> tuple[list[str], Mask]:
    """Return the values that the sides have, and which of the four sides have the first."""
    values, is_first = [spelled(str(cells[0].sides[0]))], []
    for cell in cells:
        own = [spelled(str(side)) for side in cell.sides]
        values += sorted(set(own).difference(values))
        if len(values) > 2:
            problem = "a side is a wall or not, but the sides have {!r:.20}, {!r:.20} and {!r:.20}"
            raise Unclear(name, cell.number, problem.format(*values), unit=unit)
        is_first += [value == values[0] for value in own]
    return values, np.array(is_first).reshape(-1, 4).T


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
    values, is_first = _two_values(cells, name, unit)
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
    return tiles, wall


def sheet_of_cells(tiles: Codes, form: str) -> Sheet:
    rows = [max(0, line - 1) // 2 + 1 for line in range(len(tiles))]
    return Sheet(form, in_pieces(tiles, rows), unit="row")
