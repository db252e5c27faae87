"""A part of a maze, exactly, without the rows above it. docs/algorithm.md has the proof and limit.

A box around the part is made twice with the maze's own random bytes: once as if nothing outside
were connected, and once as if all of it were. Where the two agree, that is the maze. The few
walls on which they differ are decided one by one, from the outlines of their sets.
"""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

from eller.compat import ptr8, ptr32
from eller.core.rows import MAX_HEIGHT, row_bytes

from ..jit import compiled
from ..progress import Meter
from .dice import four_bytes, row_keys
from .outlines import Outlines
from .producer import Producer

MOST_WORK = 4_000_000_000  # steps along outlines, for one part: a minute or two

_MARGIN = 64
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
    keys = row_keys(seed, y)
    for at in range(0, 2 * width, 4):
        value = four_bytes(keys, 2 * x + at)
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


def _make(maze: Producer, part: Box, box: Box, joined: bool, effort: int) -> bytearray:
    out = bytearray(row_bytes(part.width) * part.height)
    parent = array("i", range(box.width + 1))
    if joined and box.y:
        parent = array("i", [_RIM]) * len(parent)
    scratch = (bytearray(box.width), bytearray(2 * box.width + 2), parent, array("i", parent))
    rims = (joined and box.x > 0, joined and box.x + box.width < maze.width)
    last = (maze.height or MAX_HEIGHT) - 1
    span = (box.x, box.width, box.y, box.y + box.height)
    compiled(_run, effort)(out, *scratch, *maze.recipe.numbers(), last, *span, *rims, *part[:3])
    return out


def _differing_bits(one: bytearray, other: bytearray) -> Iterator[int]:
    differences = int.from_bytes(one, "little") ^ int.from_bytes(other, "little")
    while differences:
        bit = differences.bit_length() - 1
        yield bit
        differences ^= 1 << bit


def settle(maze: Producer, part: Box, most_steps: int, meter: Meter) -> bytearray | None:
    """Return the packed rows of `part`, or None if its outlines are longer than `most_steps`."""
    x, y = max(0, part.x - _MARGIN) & ~1, max(0, part.y - _MARGIN)
    right = min(maze.width, part.x + part.width + _MARGIN)
    box = Box(x, y, right - x, part.y + part.height - y)
    effort = 16 * box.cells  # it is likely to be the first of several
    rows, joined = (_make(maze, part, box, joined, effort) for joined in (False, True))
    outlines = Outlines(maze, most_steps, effort, meter)
    for at in _differing_bits(rows, joined):
        row, bit = divmod(at, 8 * row_bytes(part.width))
        is_open = outlines.is_open(part.y + row, 2 * part.x + bit)
        if is_open is None:
            return None
        if not is_open:  # Each is open in `rows`, as more connection only closes walls.
            rows[at // 8] ^= 1 << at % 8
    return rows
