"""Reads a maze from a NumPy array, in memory or in an .npy file."""

import io
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from eller.tiles import FINISH, PATH, START

from ..errors import EllerError, require_first
from .lattice import has_cells
from .sheet import FIRST_NAMED, OPEN, TRAILS, WALL, Codes, Sheet, in_pieces, require_holdable
from .tiled import TiledMaze

LARGEST_VALUE = _WHITE = 255
_VALUES_AT_ONCE = 1 << 20
_OUR_MARKS = {PATH: TRAILS[0], START: ord("S"), FINISH: ord("E")}


def sheet_of_values(values: Codes, numbers: Sequence[int], form: str) -> Sheet:
    """Turn `values` into tiles. `numbers` has each row's line, and `form` names the format.

    Walls are 1, or 0 beside 255, unless only the reverse makes a maze of cells.
    """
    present = np.zeros(256, bool)
    for piece in in_pieces(values, numbers):
        present[piece.tiles] = True
    high = _WHITE if present[_WHITE] and not present[1] else 1
    wall, floor = (0, high) if high == _WHITE else (high, 0)
    if _is_walled(values == floor) and not _is_walled(values == wall):
        wall, floor = floor, wall

    table, names = np.zeros(256, np.uint8), {}
    for value in np.flatnonzero(present).tolist():
        code = _OUR_MARKS.get(value, min(FIRST_NAMED + value, _WHITE))
        table[value], names[code] = code, f"the value {value}"
    table[wall], table[floor] = WALL, OPEN
    pieces = (piece._replace(tiles=table[piece.tiles]) for piece in in_pieces(values, numbers))
    return Sheet(f"{form} with {wall} for walls", pieces, names)


def _is_walled(walls: NDArray[np.bool_]) -> bool:
    return min(walls.shape) > 2 and has_cells(walls)


def _as_bytes(values: NDArray[Any], name: str) -> Codes:
    with np.errstate(invalid="ignore"):
        small = values.astype(np.uint8)
    if (odd := values[small != values]).size:
        raise EllerError(
            f"{name} is no maze: it holds {odd[0]}, and tiles are from 0 to {LARGEST_VALUE}"
        )
    return small


def _require_a_grid(shape: tuple[int, ...], kind: np.dtype[Any], name: str) -> None:
    if kind.kind not in "biuf":
        what = "pickled objects, which eller never loads" if kind.hasobject else f"{kind} values"
        raise EllerError(f"{name} holds {what}: save the maze as an array of 0 and 1")
    if len(shape) != 2 or min(shape) < 1:
        raise EllerError(f"{name} is an array of shape {shape}, and a maze has lines and columns")
    require_holdable(name, shape[1], shape[0], "tiles")


def _maze_of(values: Codes, name: str) -> TiledMaze:
    return TiledMaze(sheet_of_values(values, range(1, len(values) + 1), "an array"), name)


def open_array(grid: object, name: str) -> TiledMaze:
    """Read `grid` as if it were in an .npy file called `name`."""
    if not isinstance(grid, np.ndarray):
        kinds = "a source, an eller.Maze or a NumPy array"
        raise EllerError(f"a maze must be {kinds}, not {type(grid).__name__}")
    _require_a_grid(grid.shape, grid.dtype, name)
    return _maze_of(_as_bytes(np.asarray(grid), name), name)


def open_npy(file: io.BufferedReader, name: str, nth: int | None = None) -> TiledMaze:
    """Read an .npy file. Its header is checked first, so nothing huge or pickled is loaded."""
    require_first(name, nth)
    formats = np.lib.format
    try:
        with warnings.catch_warnings(action="ignore"):
            old = formats.read_magic(file) == (1, 0)
            read = formats.read_array_header_1_0 if old else formats.read_array_header_2_0
            shape, by_columns, kind = read(file)
    except Exception:  # the header is Python source, and fails in all of a parser's ways
        raise EllerError(f"{name} is a damaged .npy file: its header cannot be read") from None
    _require_a_grid(shape, kind, name)

    values = np.empty(shape[0] * shape[1], np.uint8)
    for at in range(0, len(values), _VALUES_AT_ONCE):
        part = values[at : at + _VALUES_AT_ONCE]
        data = file.read(len(part) * kind.itemsize)
        if len(data) < len(part) * kind.itemsize:
            raise EllerError(f"{name} is cut short: it has fewer values than its header says")
        part[:] = _as_bytes(np.frombuffer(data, kind), name)
    values = values.reshape(shape, order="F" if by_columns else "C")
    return _maze_of(values, name)
