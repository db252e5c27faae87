"""The tile grid for other programs: NumPy's .npy and CSV."""

from math import prod
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from eller.draw import tiles

from .corridors import shape, wide_tiles
from .format import Format, gigabytes_if_too_many
from .view import View


def write_npy(view: View, file: BinaryIO) -> None:
    """Write mazelib's grid, which has only walls (1) and the rest (0)."""
    if view.solution or (view.ends and not view.ends.gates):
        view.reporter.note("An .npy file holds only walls. A .csv file keeps the path and marks.")
    header = {"descr": "|i1", "fortran_order": False, "shape": shape(view)}
    np.lib.format.write_array_header_1_0(file, header)
    for codes in wide_tiles(view):
        file.write((codes == tiles.WALL).tobytes())


def wall_grid(view: View) -> NDArray[np.int8]:
    """Return the grid that `write_npy` would write."""
    grid, at = np.empty(view.lines * view.columns, np.int8), 0
    for block in view.tile_blocks():
        grid[at : at + len(block)] = np.frombuffer(block, np.uint8) == tiles.WALL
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
