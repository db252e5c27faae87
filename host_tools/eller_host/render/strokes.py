"""Merges tiles into the longest straight strokes, for the vector formats."""

from collections.abc import Iterable, Iterator

import numpy as np

from eller.compat import ptr8
from eller.tiles import FINISH, PATH, START, WALL

from .view import View

Stroke = tuple[int, int, int, int]  # x and y of one end, then of the other, in tiles


def strokes(lines: Iterable[ptr8], path: bool = False) -> Iterator[Stroke]:
    """The walls, or the path. Only the tops of unfinished vertical strokes are remembered."""
    tops = np.empty(0, np.int64)
    for y, line in enumerate(lines):
        codes = np.frombuffer(line, np.uint8)
        inked = codes >= PATH if path else codes == WALL
        if y == 0:
            tops = np.full(len(codes), -1)
        edges = np.flatnonzero(np.diff(inked, prepend=False, append=False)).reshape(-1, 2)
        for left, stop in edges[edges[:, 1] - edges[:, 0] > 1].tolist():
            yield left, y, stop - 1, y
        for x in np.flatnonzero(~inked & (tops >= 0) & (tops < y - 1)).tolist():
            yield x, int(tops[x]), x, y - 1
        tops = np.where(inked, np.where(tops < 0, y, tops), -1)
    for x in np.flatnonzero((tops >= 0) & (tops < y)).tolist():
        yield x, int(tops[x]), x, y


def weights(view: View) -> tuple[float, float, float]:
    """The width of a wall and of the path, and a mark's radius, in tiles."""
    wall = 0.25  # the pixel defaults grow coarse on big mazes, where strokes need not
    if view.drawing.cell or view.drawing.wall:
        wall = 2 * view.painter.wall / (view.painter.cell + view.painter.wall)
    return wall, (2 - wall) / 3, (2 - wall) * 0.4


def marks(view: View) -> Iterator[tuple[int, int, int]]:
    """The start and the finish that are in view, as x, y and code."""
    if view.ends:
        for (x, y), code in ((view.ends.finish, FINISH), (view.ends.start, START)):
            if 0 <= x - view.x < view.width and 0 <= y - view.y < view.height:
                yield 2 * (x - view.x) + 1, 2 * (y - view.y) + 1, code
