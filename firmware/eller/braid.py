"""Opens some of a maze's dead ends, which makes loops. docs/algorithm.md gives the exact rule.

A cell's choice depends only on the plain maze within two cells of it. So this holds three rows,
and any window of a braid can be made from a slightly larger window of the plain maze.
"""

from array import array
from binascii import crc32

from .compat import Compiler, as_written, const, micropython, ptr8, ptr32
from .core.kernel import fill
from .core.recipe import STEPS
from .core.rows import RowMaker

REACH = const(2)  # cells. A row is given out once this many more have come in.
WORK_ROWS = const(9)  # Each of three rows is held as it came, as its dead ends, and as opened.

# The words of `job`.
_STRIDE = const(0)  # the bytes of a row in `work`, with one of zeros between it and the next
_WIDTH = const(1)
_LEFT = const(2)  # the maze's column that the first of these is
_CHANCE = const(3)
_KEY = const(4)  # of the middle row
_TAKEN = const(5)  # how many rows have come in, up to REACH
_OLDEST = const(6)  # This and the next two say where the three rows are in `work`.
_MIDDLE = const(7)
_NEWEST = const(8)

# The sides of a cell, as bits.
_WEST = const(1)
_SOUTH = const(2)
_EAST = const(4)
_NORTH = const(8)
_ALL_SIDES = const(15)

_EACH_CELL = const(0x55)  # one bit for each of a byte's four cells
_KEY_BITS = const(0x3FFFFFFF)
_MIX0 = const(0x278DDE6D)
_MIX1 = const(0x21F0AAAD)


@micropython.viper
def find_dead_ends(at: int, work: ptr8, above: int, stride: int):  # type: ignore[no-untyped-def]
    # Works on four cells at once.
    for _ in range(stride - 1):
        west = work[at]
        south = west >> 1
        east = west >> 2 | work[at + 1] << 6
        north = work[above] >> 1
        odd = west ^ south ^ east ^ north
        three = (west & south) | (east & north)
        work[at + stride] = odd & (255 - three) & _EACH_CELL
        work[at + 2 * stride] = west
        at += 1
        above += 1


@micropython.viper
def open_one_wall(at: int, work: ptr8, job: ptr32, closed: int, side: int):  # type: ignore[no-untyped-def]
    # `at` is the dead end's bit in the middle row, and `closed` has its sides that are no border.
    north = job[_OLDEST] - job[_MIDDLE]
    stride = job[_STRIDE] << 3
    doors = (work[at >> 3] >> (at & 7)) & (_WEST | _SOUTH)
    doors |= ((work[(at + 2) >> 3] >> ((at + 2) & 7)) & 1) << 2
    doors |= ((work[(at >> 3) + north] >> (at & 7)) & _SOUTH) << 2
    closed &= _ALL_SIDES - doors
    # A door to another dead end would remove that one too, so it is the last choice.
    at += stride
    crowded = (work[(at - 2) >> 3] >> ((at - 2) & 7)) & 1
    crowded |= ((work[(at >> 3) + job[_NEWEST] - job[_MIDDLE]] >> (at & 7)) & 1) << 1
    crowded |= ((work[(at + 2) >> 3] >> ((at + 2) & 7)) & 1) << 2
    crowded |= ((work[(at >> 3) + north] >> (at & 7)) & 1) << 3
    better = closed & (_ALL_SIDES - crowded)
    if better:
        closed = better
    if closed:
        while not (closed >> side) & 1:
            side = (side + 1) & 3
        at += stride + (8 * north + 1 if side == 3 else side)
        work[at >> 3] |= 1 << (at & 7)


@micropython.viper
def open_dead_ends(work: ptr8, job: ptr32, inner_sides: int):  # type: ignore[no-untyped-def]
    # Bits above the 32nd differ between runtimes, and are never looked at.
    key = (job[_KEY] * _MIX0) & _KEY_BITS
    key = ((key ^ (key >> 15)) * _MIX1) & _KEY_BITS
    for byte in range(job[_STRIDE] - 1):
        dead_ends = work[job[_MIDDLE] + job[_STRIDE] + byte]
        x = 4 * byte
        while dead_ends:
            if dead_ends & 1:
                dice = (key + job[_LEFT] + x) * _MIX0
                dice = ((dice ^ (0xFFFF & (dice >> 16))) + job[_KEY]) * _MIX1
                if ((dice >> 24) & 255) < job[_CHANCE]:
                    closed = inner_sides
                    if not x:
                        closed -= _WEST
                    if x + 1 == job[_WIDTH]:
                        closed -= _EAST
                    open_one_wall(8 * job[_MIDDLE] + 2 * x, work, job, closed, (dice >> 22) & 3)
            dead_ends >>= 2
            x += 1


@micropython.viper
def braid_rows(out: ptr8, rows: ptr8, count: int, work: ptr8, job: ptr32, blank: bool) -> int:
    # Takes in `count` rows, or blank ones. Puts those that are ready in `out`, and counts them.
    size = job[_STRIDE] - 1
    made = 0
    for row in range(count):
        newest = job[_OLDEST]
        job[_OLDEST] = job[_MIDDLE]
        job[_MIDDLE] = job[_NEWEST]
        job[_NEWEST] = newest
        for byte in range(size):
            work[newest + byte] = 0 if blank else rows[row * size + byte]
        find_dead_ends(newest, work, job[_MIDDLE], job[_STRIDE])
        inner_sides = _WEST | _EAST if blank else _WEST | _EAST | _SOUTH
        if job[_TAKEN] < REACH:
            open_dead_ends(work, job, inner_sides)
            job[_TAKEN] += 1
        else:
            open_dead_ends(work, job, inner_sides | _NORTH)
            ready = job[_OLDEST] + 2 * job[_STRIDE]
            for byte in range(size):
                out[made * size + byte] = work[ready + byte]
            made += 1
        job[_KEY] = (job[_KEY] + 1) & _KEY_BITS
    return made


def bytes_needed(row_bytes: int) -> int:
    return WORK_ROWS * (row_bytes + 1) + 1


class Braider:
    """A filter over packed rows of `width` cells, whose first cell is the maze's `corner`.

    `share` is from 0 to 1. `memory` must have `bytes_needed`, and is not checked here.
    """

    def __init__(
        self,
        width: int,
        corner: tuple[int, int],
        seed: int,
        share: float,
        memory: ptr8,
        compiler: Compiler = as_written,
    ) -> None:
        self._row_bytes = (width + 3) >> 2
        self._work, self._braid_rows = memory, compiler(braid_rows)
        compiler(fill)(memory, bytes_needed(self._row_bytes), 0)
        stride, (left, top) = self._row_bytes + 1, corner
        key = (crc32(str(seed).encode()) + top - 1) & _KEY_BITS
        places = [1, 1 + 3 * stride, 1 + 6 * stride]
        self._job = array("i", [stride, width, left, int(share * STEPS), key, 0] + places)

    def add(self, rows: ptr8, blank: bool = False) -> int:
        """Replace `rows` by braided ones, which lag REACH behind, and return how many there are.

        After the last row, add REACH more that are `blank`, whatever `rows` then holds.
        """
        count = len(rows) // self._row_bytes
        return self._braid_rows(rows, rows, count, self._work, self._job, blank)


class Braid:
    """The rows of `plain`, with that `share` of their dead ends opened. It is used like a RowMaker.

    It works in `memory`, after the two rows that the Maze has, if that is given.
    """

    def __init__(self, plain: RowMaker, share: float, memory: ptr8 | None) -> None:
        self._plain, self._share = plain, share
        size = bytes_needed(plain.row_bytes)
        self._work = bytearray(size) if memory is None else memory[2 * plain.row_bytes :]
        if len(self._work) < size:
            raise ValueError("the memory is too small for a braid of this width")
        self.rewind()

    @property
    def done(self) -> bool:
        return self.y == self._plain.height

    def advance(self, out: ptr8, rows: int) -> int:
        """Make a row in `out`, which is one row long, and return 1. A wide one takes more calls."""
        while not self.done:
            blank = self._plain.done
            if not (blank or self._plain.advance(out, 1)):
                break
            if self._filter.add(out, blank):
                self.y += 1
                return 1
        return 0

    def rewind(self) -> None:
        plain = self._plain
        plain.rewind()
        self._filter = Braider(plain.width, (0, 0), plain.recipe.seed, self._share, self._work)
        self.y = 0
