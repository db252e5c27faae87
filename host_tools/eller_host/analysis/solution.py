"""A path through a maze, held in memory that grows with the path and not with the maze."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field

from eller.compat import ptr8, ptr32
from eller.core.rows import row_bytes

from ..errors import EllerError
from ..jit import compiled
from ..model import Cell

MARK_BYTES = 8  # the size of one of a Solution's `marks`
_CELLS_AT_ONCE = 1 << 16
_SEARCH_EFFORT = 8  # looking a cell up takes a loop as long as this many cells


def _count_bits(rows: ptr8, size: int) -> int:
    count = 0
    for at in range(size):
        byte = int(rows[at])
        while byte:
            byte &= byte - 1
            count += 1
    return count


def _gather(marks: ptr32, rows: ptr8, size: int, offset: int) -> int:
    count = 0
    for at in range(size):
        if rows[at]:
            marks[count] = (offset + at) << 8 | rows[at]
            count += 1
    return count


def count_passages(rows: ptr8, effort: float) -> int:
    return compiled(_count_bits, effort)(rows, len(rows))


def marks_in(rows: ptr8, offset: int, passages: int, effort: float) -> "array[int]":
    """Return the marks for packed `rows` of a path, which lie `offset` bytes into the maze."""
    marks = array("q", [0]) * (min(passages, len(rows)) + 1)
    del marks[compiled(_gather, effort)(marks, rows, len(rows), offset) :]
    return marks


def _is_marked(marks: ptr32, count: int, bit: int) -> int:
    low, high, byte = 0, count, bit >> 3
    while low < high:
        middle = (low + high) >> 1
        if marks[middle] >> 8 < byte:
            low = middle + 1
        else:
            high = middle
    return marks[low] >> (bit & 7) & 1 if low < count and marks[low] >> 8 == byte else 0


def _follow(cells: ptr32, steps: int, marks: ptr32, count: int, pitch: int) -> None:
    """Add `steps` cells to the first two of `cells`. Each is the number of its west door's bit."""
    for index in range(2, steps + 2):
        before, at = cells[index - 2], cells[index - 1]
        if before != at + pitch and _is_marked(marks, count, at + 1):
            cells[index] = at + pitch
        elif before != at - 2 and _is_marked(marks, count, at):
            cells[index] = at - 2
        elif before != at + 2 and _is_marked(marks, count, at + 2):
            cells[index] = at + 2
        else:
            cells[index] = at - pitch


@dataclass(frozen=True)
class Solution:
    """A path from the cell `start` to the cell `finish`, of `length` cells with both included.

    Its passages are packed like the maze, in rows of `row_bytes` bytes. `marks` lists the bytes
    that are not zero, in order, each as its offset << 8 | its value. Unless it `is_whole`, it lists
    only those that one crop needs.
    """

    start: Cell
    finish: Cell
    length: int
    marks: "array[int]" = field(repr=False)
    row_bytes: int = field(repr=False)
    is_whole: bool = field(default=True, repr=False)

    def cells(self) -> Iterator[Cell]:
        """Yield the path's cells, from start to finish."""
        pitch = 8 * self.row_bytes
        for part in self.parts():
            for bit in part:
                yield bit % pitch >> 1, bit // pitch

    def parts(self) -> "Iterator[array[int]]":
        """Yield the same cells many at a time, each as 2x + y * 8 * row_bytes."""
        if not self.is_whole:
            raise EllerError("only a part of this path was kept, so its cells cannot be listed")
        follow, pitch = compiled(_follow, _SEARCH_EFFORT * self.length), 8 * self.row_bytes
        cells = array("q", [self.start[1] * pitch + 2 * self.start[0]])
        cells *= min(self.length, _CELLS_AT_ONCE) + 2
        marks = self.marks or array("q", [0])  # A compiled loop cannot take an empty array.
        for first in range(0, self.length, _CELLS_AT_ONCE):
            count = min(_CELLS_AT_ONCE, self.length - first)
            follow(cells, count, marks, len(marks), pitch)
            yield cells[1 : count + 1]
            cells[:2] = cells[count : count + 2]

    def window(self, x: int, y: int, width: int, height: int) -> bytearray:
        """Return the path in `width` by `height` cells from `x`, `y` on, as packed rows.

        `x` must be a multiple of 4.
        """
        size, left = row_bytes(width), x // 4
        first, stop = (
            bisect_left(self.marks, row * self.row_bytes << 8) for row in (y, y + height)
        )
        rows = bytearray(size * height)
        for mark in self.marks[first:stop]:
            row, byte = divmod(mark >> 8, self.row_bytes)
            if 0 <= byte - left < size:
                rows[(row - y) * size + byte - left] = mark & 255
        return rows
