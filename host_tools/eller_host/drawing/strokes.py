"""The lines of the vector formats: the longest straight strokes, their widths, and the marks."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import chain

from eller.compat import ptr8, ptr32
from eller.draw.tiles import FINISH, PATH, START, WALL

from ..jit import compiled
from .view import View

Stroke = tuple[int, int, int, int]  # x and y of one end, then of the other, in tiles
Line = tuple[float, float, float, float]

CROSS_WIDTH = 0.45  # of a mark's radius

_NONE = -1
_USUAL_WALL = 0.25  # tiles. The pixel defaults grow coarse on big mazes, where strokes need not
_CROSS_REACH = 0.8  # of a mark's radius, across and down


def _put(out: ptr32, size: int, x: int, y: int, other_x: int, other_y: int) -> int:
    out[size], out[size + 1], out[size + 2], out[size + 3] = x, y, other_x, other_y
    return size + 4


def _find(
    out: ptr32, tops: ptr32, block: ptr8, top: int, lines: int, count: int, least: int, most: int
) -> int:
    """Put in `out` the strokes of codes `least` to `most` that end here. Return the size used."""
    size = 0
    for y in range(top, top + lines):
        base, left = (y - top) * count, _NONE
        for x in range(count + 1):
            if x < count and least <= block[base + x] <= most:
                if left == _NONE:
                    left = x
            elif left != _NONE:
                if left < x - 1:
                    size = _put(out, size, left, y, x - 1, y)
                left = _NONE
        for x in range(count):
            if least <= block[base + x] <= most:
                if tops[x] == _NONE:
                    tops[x] = y
            elif tops[x] != _NONE:
                if tops[x] < y - 1:
                    size = _put(out, size, x, tops[x], x, y - 1)
                tops[x] = _NONE
    return size


def strokes(blocks: Iterable[ptr8], path: bool = False, effort: float = 0) -> Iterator[Stroke]:
    """Yield the strokes of the walls, or of the `path`, in the `blocks` of a View.

    Only the tops of unfinished vertical strokes are remembered.
    """
    blocks = iter(blocks)
    top_line = next(blocks)
    count, y = len(top_line), 0
    tops, find = array("i", [_NONE]) * count, compiled(_find, effort)
    codes = (PATH, FINISH) if path else (WALL, WALL)
    for block in chain([top_line], blocks, [bytearray(count)]):  # a blank line ends all strokes
        lines = len(block) // count
        out = array("i", [0]) * (4 * (len(block) + count))
        size = find(out, tops, block, y, lines, count, *codes)
        yield from zip(*(out[part:size:4] for part in range(4)), strict=True)
        y += lines


def real_pitch(view: View) -> float | None:
    """Return the millimetres from one cell to the next, or None if no length was given."""
    cell, wall = view.drawing.real_cell, view.drawing.real_wall
    if cell:
        return cell + wall if wall else cell / (1 - _USUAL_WALL / 2)
    return wall and wall / (_USUAL_WALL / 2)


def weights(view: View, pitch: float | None = None) -> tuple[float, float, float]:
    """Return the widths of a wall and the path, and a mark's radius, in halves of a `pitch`."""
    wall, pitch = _USUAL_WALL, pitch or real_pitch(view)
    if view.drawing.real_wall and pitch:
        wall = 2 * view.drawing.real_wall / pitch
    elif any(view.drawing.pixels):
        wall = 2 * view.painter.wall / (view.painter.cell + view.painter.wall)
    return wall, (2 - wall) / 3, (2 - wall) * 0.4


def cross(x: float, y: float, radius: float) -> list[Line]:
    """Return the two bars of the finish mark."""
    reach = _CROSS_REACH * radius
    return [(x - reach, y - rise, x + reach, y + rise) for rise in (reach, -reach)]


def marks(view: View) -> Iterator[tuple[int, int, int]]:
    """Yield the start and the finish, if they are in view, as x, y and tile code."""
    if view.ends:
        for (x, y), code in ((view.ends.finish, FINISH), (view.ends.start, START)):
            if 0 <= x - view.x < view.width and 0 <= y - view.y < view.height:
                yield 2 * (x - view.x) + 1, 2 * (y - view.y) + 1, code
