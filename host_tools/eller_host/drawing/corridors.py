"""Tiles with passages that are several tiles wide, between walls of one, for tile games."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from eller.draw.tiles import OPEN, PATH, START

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
