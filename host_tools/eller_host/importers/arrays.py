"""Reads a maze from a NumPy array, in memory or in an .npy file."""

import io
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import Advice, EllerError, Question
from .readers import Request
from .sheet import AT_ONCE, Codes, Sheet, require_holdable
from .tiled import TiledMaze
from .values import LARGEST_VALUE, is_symbol, sheet_of_values


def _as_bytes(values: NDArray[Any], name: str) -> Codes:
    with np.errstate(invalid="ignore"):
        small = values.astype(np.uint8)
    if (odd := values[small != values]).size:
        raise EllerError(f"{name} holds {odd[0]}, and tiles are from 0 to {LARGEST_VALUE}")
    return small


def _require_a_grid(shape: tuple[int, ...], kind: np.dtype[Any], name: str) -> None:
    if kind.kind not in "biuf":
        what = "pickled objects, which eller never loads" if kind.hasobject else f"{kind} values"
        raise EllerError(f"{name} holds {what}: save the maze as an array of 0 and 1")
    if len(shape) != 2 or min(shape) < 1:
        raise EllerError(f"{name} is an array of shape {shape}, and a maze has lines and columns")
    require_holdable(name, shape[1], shape[0], "tiles")


def open_array(grid: object, name: str) -> TiledMaze:
    """Read `grid` as if it were in an .npy file called `name`. With no border, its walls are 1."""
    if not isinstance(grid, np.ndarray):
        kinds = "a source, an eller.Maze or a NumPy array"
        raise EllerError(f"a maze must be {kinds}, not {type(grid).__name__}")
    _require_a_grid(grid.shape, grid.dtype, name)
    values = _as_bytes(np.asarray(grid), name)
    try:
        sheet = sheet_of_values(values, "an array", Request(name))
    except Question:
        sheet = sheet_of_values(values, "an array", Request(name, walls="1"))
    return TiledMaze(sheet, name)


def read_npy(file: io.BufferedReader, request: Request) -> Sheet:
    """Read an .npy file. Its header is checked first, so nothing huge or pickled is loaded."""
    name, walls = request.name, request.walls
    if is_symbol(walls):
        problem = f"{name} is an array of numbers from 0 to {LARGEST_VALUE}, which {walls!r} is not"
        raise EllerError(problem, Advice.NAME_THE_WALLS)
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
    for at in range(0, len(values), AT_ONCE):
        part = values[at : at + AT_ONCE]
        data = file.read(len(part) * kind.itemsize)
        if len(data) < len(part) * kind.itemsize:
            raise EllerError(f"{name} is cut short: it has fewer values than its header says")
        part[:] = _as_bytes(np.frombuffer(data, kind), name)
    values = values.reshape(shape, order="F" if by_columns else "C")
    return sheet_of_values(values, "an array", request)
