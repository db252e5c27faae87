"""Any part of a maze, exactly, without the rows above it. docs/algorithm.md says why it works.

A box around the part is made twice with the maze's own random bytes: once as if nothing outside
were connected, and once as if all of it were. Where the two agree, that is the maze.
"""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

from eller.compat import ptr8, ptr32
from eller.kernel import _MIX0, _MIX1, _MIX2
from eller.maze import MAX_HEIGHT, row_bytes

from ..jit import compiled
from ..progress import Meter
from .producer import Producer

MOST_WORK = 300_000_000  # cells in one box: some ten seconds

_FIRST_MARGIN = 64
_CELLS_AT_ONCE = 1 << 21  # between looks at the reporter, which may stop the work
_RIM = 0  # the set of all that is outside the box. Its columns are 1 and up
_NOBODY = (1 << 31) - 1


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def cells(self) -> int:
        return self.width * self.height


def _roll(dice: ptr8, seed: int, y: int, x: int, width: int) -> None:
    """Fill `dice` with the kernel's join and drop bytes, from the even column `x` on."""
    left, right = _MIX1, _MIX2
    for turn in range(8):
        if turn & 3 == 0:
            word = y & 0xFFFFFF
        elif turn & 3 == 3:
            word = y >> 24
        else:
            word = seed & 0xFFFF if turn & 3 == 1 else seed >> 16
        mixed = (left + word) * _MIX0 & 0x3FFFFFFF
        left, right = mixed ^ mixed >> 15 ^ right, left
    for at in range(0, 2 * width, 4):
        value = (left + 2 * x + at) * _MIX0 & 0xFFFFFFFF
        value = (right + (value ^ value >> 16)) * _MIX1 & 0xFFFFFFFF
        value = (value ^ value >> 16) * _MIX2 & 0xFFFFFFFF
        value ^= value >> 16
        for byte in range(4):
            dice[at + byte] = value >> 8 * byte & 0xFF


def _root(parent: ptr32, node: int) -> int:
    while parent[node] != node:
        parent[node] = parent[parent[node]]
        node = parent[node]
    return node


def _row(
    walls: ptr8, dice: ptr8, parent: ptr32, best: ptr32, width: int, join: int, drop: int
) -> None:
    """Make one row by the plain rules. `parent` leads leftwards to each cell's set."""
    current = _root(parent, 1)
    walls[0] = 0
    for cell in range(2, width + 1):
        own = _root(parent, cell)
        joins = int(dice[2 * cell - 2] < join) & int(own != current)
        walls[cell - 1] = joins
        low = min(own, current) if joins else own
        parent[max(own, current) if joins else own] = low
        current = low

    # A set's best way down is its first drawn one, or else has the least drop byte.
    # That rank goes above the column's 22 bits, so that the least number wins.
    best[_RIM] = -1
    for cell in range(1, width + 1):
        best[cell] = _NOBODY
        root = parent[parent[cell]]
        parent[cell] = root
        rank = dice[2 * cell - 1]
        best[root] = min(best[root], (0 if rank < drop else rank + 1) << 22 | cell)
    for cell in range(1, width + 1):
        first = best[parent[cell]]
        drawn = int(dice[2 * cell - 1] < drop)
        walls[cell - 1] |= (drawn | int(first & 0x3FFFFF == cell and first >= 0)) << 1
        parent[cell] = (first if first >= 0 else _RIM) if drawn else cell


def _run(
    out: ptr8, walls: ptr8, dice: ptr8, parent: ptr32, best: ptr32, seed: int, join: int,
    drop: int, last: int, x: int, width: int, first: int, stop: int, rim_left: int, rim_right: int,
    out_x: int, out_y: int, out_width: int,
) -> None:  # fmt: skip
    """Make rows `first` to `stop` of a box, and pack those from `out_y` on into `out`."""
    for y in range(first, stop):
        _roll(dice, seed, y, x, width)
        if rim_left:
            parent[_root(parent, 1)] = _RIM
        if rim_right:
            parent[_root(parent, width)] = _RIM
        _row(walls, dice, parent, best, width, 256 if y == last else join, drop)
        if y >= out_y:
            base, keep = (y - out_y) * ((out_width + 3) >> 2), 1 if y == last else 3
            for index in range(out_width):
                out[base + (index >> 2)] |= (walls[out_x - x + index] & keep) << 2 * (index & 3)


def _make(maze: Producer, part: Box, box: Box, joined: bool, meter: Meter) -> bytearray:
    out = bytearray(row_bytes(part.width) * part.height)
    parent = array("i", range(box.width + 1))
    if joined and box.y:
        parent = array("i", [_RIM]) * len(parent)
    scratch = (bytearray(box.width), bytearray(2 * box.width + 2), parent, array("i", parent))
    rims = (joined and box.x > 0, joined and box.x + box.width < maze.width)
    last = (maze.height or MAX_HEIGHT) - 1
    run = compiled(_run, 16 * box.cells)  # it is likely to be the first of several
    rows, bottom = max(1, _CELLS_AT_ONCE // box.width), box.y + box.height
    for y in range(box.y, bottom, rows):
        span = (box.x, box.width, y, min(y + rows, bottom))
        run(out, *scratch, *maze.recipe.numbers(), last, *span, *rims, *part[:3])
        meter.add(0)
    return out


def _boxes(maze: Producer, part: Box, most: int) -> Iterator[Box]:
    """Yield ever larger boxes around `part`, of up to `most` cells."""

    def around(side: int, above: int) -> Box:
        x, y = max(0, part.x - side) & ~1, max(0, part.y - above)
        right = min(maze.width, part.x + part.width + side)
        return Box(x, y, right - x, part.y + part.height - y)

    margin = _FIRST_MARGIN
    while (box := around(margin, margin)).cells <= most:
        yield box
        margin *= 2
    # With nearly no joins or nearly no drops, sets reach far, but only one way.
    tall_side = (most // (part.y + part.height) - part.width) // 2 - 1
    wide_above = most // maze.width - part.height
    if tall_side > 0:
        yield around(min(tall_side, _FIRST_MARGIN), part.y)
    if wide_above > 0:
        yield around(maze.width, min(wide_above, _FIRST_MARGIN))


def settle(maze: Producer, part: Box, most: int, meter: Meter) -> bytearray | None:
    """Return the packed rows of `part`, or None if no box of up to `most` cells decides them."""
    for box in _boxes(maze, part, most):
        apart = _make(maze, part, box, False, meter)
        if box[:3] == (0, 0, maze.width) or apart == _make(maze, part, box, True, meter):
            return apart
    return None
