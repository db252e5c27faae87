"""The tile grid for other programs, whose passages may be several tiles wide: .npy and CSV."""

from collections.abc import Iterator
from math import prod
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from eller.draw.tiles import OPEN, PATH, START, WALL

from .format import Format, gigabytes_if_too_many
from .view import View


def shape(view: View) -> tuple[int, int]:
    """Return how many lines and columns `wide_tiles` gives."""
    more = view.drawing.corridor - 1
    return view.lines + more * view.height, view.columns + more * view.width


def wide_tiles(view: View, marks_in_border: bool = False) -> Iterator[NDArray[np.uint8]]:
    """Yield some lines of tiles at a time. The start and the finish stay one tile each."""
    corridor, top = view.drawing.corridor, 0
    across = _repeats(0, view.columns, corridor)
    for block in view.tile_blocks(marks_in_border=marks_in_border):
        tiles = np.frombuffer(block, np.uint8).reshape(-1, view.columns)
        if corridor == 1:
            yield tiles
            continue
        for line, repeat in zip(tiles, _repeats(top, len(tiles), corridor), strict=True):
            is_mark = line >= START
            wide = np.where(is_mark, PATH if view.solution else OPEN, line).astype(np.uint8)
            wide = wide.repeat(across)[None]
            marked = wide.copy()
            marked[0, (across.cumsum() - (across + 1) // 2)[is_mark]] = line[is_mark]
            yield from (marked if copy == repeat // 2 else wide for copy in range(repeat))
        top += len(tiles)


def _repeats(first: int, count: int, corridor: int) -> NDArray[np.int64]:
    """Return how often each tile is repeated. The odd ones are cells."""
    return np.where(np.arange(first, first + count) % 2, corridor, 1)


def write_npy(view: View, file: BinaryIO) -> None:
    """Write mazelib's grid, which has only walls (1) and the rest (0)."""
    if view.solution or (view.ends and not view.ends.gates):
        view.reporter.note("An .npy file holds only walls. A .csv file keeps the path and marks.")
    header = {"descr": "|i1", "fortran_order": False, "shape": shape(view)}
    np.lib.format.write_array_header_1_0(file, header)
    for codes in wide_tiles(view):
        file.write((codes == WALL).tobytes())


def wall_grid(view: View) -> NDArray[np.int8]:
    """Return the grid that `write_npy` would write."""
    grid, at = np.empty(view.lines * view.columns, np.int8), 0
    for block in view.tile_blocks():
        grid[at : at + len(block)] = np.frombuffer(block, np.uint8) == WALL
        at += len(block)
    return grid.reshape(view.lines, view.columns)


def write_csv(view: View, file: BinaryIO) -> None:
    for codes in wide_tiles(view):
        text = np.full((len(codes), 2 * codes.shape[1]), ord(","), np.uint8)
        text[:, ::2] = codes + ord("0")
        text[:, -1] = ord("\n")
        file.write(text.tobytes())


NPY = Format(write_npy, lambda view: gigabytes_if_too_many(prod(shape(view))), options={"corridor"})
CSV = Format(
    write_csv, lambda view: gigabytes_if_too_many(2 * prod(shape(view))), options={"corridor"}
)
