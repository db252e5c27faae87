"""The start's disc and the finish's cross, stamped into lines of pixels as they go by."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from eller.draw.tiles import OPEN, PATH, START, WALL

from .strokes import marks
from .view import View

Codes = NDArray[np.uint8]
Scanlines = Iterable[tuple[Codes, int]]  # some lines of tile codes, and how often they repeat

_SMALLEST_SHAPE = 3  # pixels a side
_RIM = 10  # of a cell, one part in this many is left clear on each side
_BAR = 0.13  # from the middle of a cross's bar to its edge, along a line, of the cross's side


def _shape(code: int, side: int) -> NDArray[np.bool_]:
    y, x = np.abs(np.indices((side, side)) - (side - 1) / 2)
    if code == START:
        return np.asarray(np.hypot(x, y) <= side / 2)
    if side < _SMALLEST_SHAPE:
        return np.eye(side, dtype=bool)
    return np.asarray(np.abs(x - y) <= _BAR * side)


def _stamp(code: int, cell: int, wall: int, one_ink: bool) -> Codes:
    """Return a cell with its mark. With `one_ink` it keeps off the edge, or it would be a wall."""
    rim = max(1, cell // _RIM)
    if cell - 2 * rim < _SMALLEST_SHAPE:
        if not one_ink:
            rim = 0
        elif code != START or cell <= 2 * rim or cell < wall:  # or else the start is a dot
            return np.full((cell, cell), PATH, np.uint8)  # which is drawn as a checker
    shape = np.pad(_shape(code, cell - 2 * rim), rim)
    return np.where(shape, WALL if one_ink else code, OPEN).astype(np.uint8)


def stamped(view: View, scanlines: Scanlines, one_ink: bool = False) -> Iterator[tuple[int, Codes]]:
    """Yield each repeat of the `scanlines`, after the number of its first line.

    They are stamped in place. A line's repeats all cross the same cells, so each stamp covers the
    one before it.
    """
    cell = view.painter.cell
    wall = 0 if view.maze.imported.tile_map else view.painter.wall
    pitch = cell + wall
    stamps = [
        (x // 2 * pitch + wall, y // 2 * pitch + wall, _stamp(code, cell, wall, one_ink))
        for x, y, code in marks(view)
    ]
    y = 0
    for codes, repeat in scanlines:
        for _ in range(repeat):
            for left, top, stamp in stamps:
                for line in range(max(y, top), min(y + len(codes), top + cell)):
                    codes[line - y, left : left + cell] = stamp[line - top]
            yield y, codes
            y += len(codes)
