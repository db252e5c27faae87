"""How far every cell is from a start, by a breadth-first flood. Loops and sealed cells are fine.

A cell keeps only its distance modulo 3, in two bits. That is enough to tell which neighbour is
nearer, so the way back from any cell needs no further search.
"""

from array import array
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from eller.compat import ptr8, ptr32

from ..errors import EllerError, NoPath
from ..jit import compiled
from ..model import Cell, Source
from ..progress import SILENT, Meter, Reporter

LEVELS = 1024  # of distance in a map. Level 0 is a part that the flood never reached
WEST, SOUTH, EAST, NORTH = range(4)

_MOST_BLOCKS = 1 << 22
_MOST_BLOCKS_PER_SIDE = 8192  # any browser can draw a picture of this size
_CELLS_AT_ONCE = 1 << 20  # between reports of progress
_FIRST_QUEUE = 32  # places for each start, or more
# The words of `job`. The queue is a ring, and the first three are places in it, which only grow.
_HEAD, _TAIL, _WAVE_END, _WAVE, _LONGEST, _REACHED, _FARTHEST = range(7)
_WAY_BITS = 3  # the queue holds cells, each with the way back to the cell that put it there
_NO_WAY = 4


def _pair(bits: ptr8, cell: int) -> int:
    return bits[cell >> 2] >> 2 * (cell & 3) & 3


def _neighbour(grid: ptr8, cell: int, way: int, x: int, width: int, pitch: int, size: int) -> int:
    """Return the cell through the door on side `way`, or `cell` itself if there is a wall."""
    if way == WEST:
        return cell - (_pair(grid, cell) & 1) if x else cell
    if way == EAST:
        return cell + (_pair(grid, cell + 1) & 1) if x + 1 < width else cell
    if way == SOUTH:
        return cell + pitch * (_pair(grid, cell) >> 1) if cell + pitch < size else cell
    return cell - pitch * (_pair(grid, cell - pitch) >> 1) if cell >= pitch else cell


def _spread(
    job: ptr32, grid: ptr8, marks: ptr8, queue: ptr32, ring: int, width: int, pitch: int,
    size: int, nearest: ptr32, columns: int, shift_x: int, shift_y: int,
) -> None:  # fmt: skip
    """Flood some more cells. It stops early if the queue, of `ring` + 1 places, is nearly full."""
    head, tail, wave_end, wave = job[_HEAD], job[_TAIL], job[_WAVE_END], job[_WAVE]
    longest, reached, farthest = job[_LONGEST], job[_REACHED], job[_FARTHEST]
    stop, mark = head + _CELLS_AT_ONCE, wave % 3 + 1
    while head < tail and head < stop and tail - head + 4 < ring:
        if head == wave_end:
            wave_end, wave, mark = tail, wave + 1, mark % 3 + 1
        cell, back = queue[head & ring] >> _WAY_BITS, queue[head & ring] & (1 << _WAY_BITS) - 1
        head += 1
        if _pair(marks, cell):  # reached already, round a loop
            continue
        marks[cell >> 2] |= mark << 2 * (cell & 3)
        longest, reached, farthest = wave, reached + 1, cell
        y = cell // pitch
        x = cell - y * pitch
        block = (y >> shift_y) * columns + (x >> shift_x)
        if nearest[block] < 0:
            nearest[block] = wave
        for way in range(4):  # with no branch on the walls, which a processor cannot predict
            other = _neighbour(grid, cell, way, x, width, pitch, size)
            queue[tail & ring] = other << _WAY_BITS | way ^ 2
            tail += int(other != cell) & int(way != back)
    job[_HEAD], job[_TAIL], job[_WAVE_END], job[_WAVE] = head, tail, wave_end, wave
    job[_LONGEST], job[_REACHED], job[_FARTHEST] = longest, reached, farthest


def _go_back(
    place: ptr32, moves: ptr8, grid: ptr8, marks: ptr8, width: int, pitch: int, size: int
) -> int:
    """Step from `place[0]` towards a start. Put the steps in `moves`, and return how many."""
    cell = place[0]
    count = way = 0
    while way < 4 and count < _CELLS_AT_ONCE:  # only a start has no nearer cell on any side
        other = _neighbour(grid, cell, way, cell % pitch, width, pitch, size)
        if _pair(marks, other) == (_pair(marks, cell) + 1) % 3 + 1:
            cell, moves[count] = other, way ^ 2
            count, way = count + 1, 0
        else:
            way += 1
    place[0] = cell
    return count


def _open_doors(doors: ptr8, moves: ptr8, count: int, cell: int, pitch: int) -> int:
    """Open `doors` along the steps that `_go_back` took from `cell`. Return the last cell."""
    for index in range(count):
        way = moves[index] ^ 2
        step = pitch if way in (SOUTH, NORTH) else 1
        other = cell + step if way in (SOUTH, EAST) else cell - step
        door = 2 * min(cell, other) + 1 if way in (SOUTH, NORTH) else 2 * max(cell, other)
        doors[door >> 3] |= 1 << (door & 7)
        cell = other
    return cell


def _block_shifts(width: int, height: int) -> tuple[int, int]:
    """Return the sides of a map's blocks as powers of two, as small and square as can be."""
    across, down = (((side - 1) // _MOST_BLOCKS_PER_SIDE).bit_length() for side in (width, height))
    while -(-width >> across) * -(-height >> down) > _MOST_BLOCKS:
        across, down = (across + 1, down) if across <= down else (across, down + 1)
    return across, down


def _room_for(maze: Source) -> memoryview:
    """Allocate two bits a cell. NumPy asks for large pages, which suit a flood's reads."""
    size = maze.require_whole() * maze.row_bytes
    try:
        return np.zeros(size, np.uint8).data
    except (MemoryError, ValueError):  # the second is from a 32-bit Python
        raise EllerError(f"measuring distances needs {2 * size / 1e9:,.1f} GB of memory") from None


def read_grid(maze: Source, reporter: Reporter = SILENT) -> ptr8:
    """Return all the packed rows of `maze`, whether it is perfect or not."""
    return maze.copy_into(_room_for(maze), reporter)


def too_many_steps(most: int) -> EllerError:
    return EllerError(f"the path has over {most:,} steps, which is too many to show")


class Distances:
    """Each cell's distance from the nearest of `starts`. `grid` holds the rows of `maze`.

    The `farthest` cell is `longest` steps away. `block` is the map's unit: cells across and down.
    """

    def __init__(
        self, maze: Source, grid: ptr8, starts: Sequence[Cell], reporter: Reporter = SILENT
    ) -> None:
        self.starts = starts
        self._maze, self._grid, self._marks = maze, grid, _room_for(maze)
        self._pitch, height = 4 * maze.row_bytes, maze.require_whole()
        self._shape = (maze.width, self._pitch, height * self._pitch)
        shifts = _block_shifts(maze.width, height)
        self.block = (1 << shifts[0], 1 << shifts[1])
        self._columns = -(-maze.width // self.block[0])
        self._nearest = array("q", [-1]) * (self._columns * -(-height // self.block[1]))

        job = array("q", [0, len(starts), len(starts), 0, 0, 0, 0])
        queue = array("q", [0]) * (_FIRST_QUEUE << len(starts).bit_length())
        for at, start in enumerate(starts):
            queue[at] = self._index(start) << _WAY_BITS | _NO_WAY
        spread = compiled(_spread, maze.cells)
        rest = (*self._shape, self._nearest, self._columns, *shifts)
        meter = Meter("measuring", int(maze.cells), 0, reporter)
        while job[_HEAD] < job[_TAIL]:
            if 2 * (job[_TAIL] - job[_HEAD]) > len(queue):
                queue *= 2  # with two copies, each cell is in its place in the longer ring too
            spread(job, grid, self._marks, queue, len(queue) - 1, *rest)
            meter.add(job[_REACHED] - meter.done)
        self.longest, self.farthest = job[_LONGEST], self._cell(job[_FARTHEST])

    def levels(self) -> NDArray[np.uint16]:
        """Return the map: how far each block's nearest cell is, from 1 to LEVELS - 1."""
        nearest = np.frombuffer(self._nearest, np.int64).reshape(-1, self._columns)
        levels = nearest * (LEVELS - 2)
        levels //= max(1, self.longest)
        levels += 1
        levels[nearest < 0] = 0
        return levels.astype(np.uint16)

    def reaches(self, cell: Cell) -> bool:
        return bool(_pair(self._marks, self._index(cell)))

    def moves_to(self, finish: Cell, most: int, reporter: Reporter = SILENT) -> bytearray:
        """Return a shortest path to `finish`, with WEST, SOUTH, EAST or NORTH for each step."""
        if not self.reaches(finish):
            raise NoPath("there is no path from {},{} to {},{}".format(*self.starts[0], *finish))
        moves = bytearray()
        for some in self._way_back(finish, reporter):
            moves += some
            if len(moves) > most:
                raise too_many_steps(most)
        moves.reverse()
        return moves

    def doors_from(self, cell: Cell, reporter: Reporter = SILENT) -> tuple[Cell, bytearray]:
        """Return the start that is nearest to `cell`, and the path to it as packed rows."""
        doors, at = bytearray(len(self._grid)), self._index(cell)
        for some in self._way_back(cell, reporter):
            at = compiled(_open_doors, self._maze.cells)(doors, some, len(some), at, self._pitch)
        return self._cell(at), doors

    def _way_back(self, cell: Cell, reporter: Reporter) -> Iterator[bytearray]:
        place, moves = array("q", [self._index(cell)]), bytearray(_CELLS_AT_ONCE)
        go_back, meter = compiled(_go_back, self._maze.cells), Meter("tracing", None, 0, reporter)
        while count := go_back(place, moves, self._grid, self._marks, *self._shape):
            yield moves[:count]
            meter.add(count)

    def _index(self, cell: Cell) -> int:
        return cell[1] * self._pitch + cell[0]

    def _cell(self, index: int) -> Cell:
        return index % self._pitch, index // self._pitch
