"""The tile grid for other programs: NumPy's .npy and CSV."""

from typing import BinaryIO

import numpy as np

from eller import tiles

from .view import View


def write_npy(view: View, file: BinaryIO) -> None:
    """mazelib's grid, which has only walls (1) and the rest (0)."""
    header = {"descr": "|i1", "fortran_order": False, "shape": (view.lines, view.columns)}
    np.lib.format.write_array_header_1_0(file, header)
    for line in view.tile_lines():
        file.write((np.frombuffer(line, np.uint8) == tiles.WALL).tobytes())


def write_csv(view: View, file: BinaryIO) -> None:
    text = np.full(2 * view.columns, ord(","), np.uint8)
    text[-1] = ord("\n")
    for line in view.tile_lines():
        text[::2] = np.frombuffer(line, np.uint8) + ord("0")
        file.write(text.tobytes())
