"""Solves a perfect maze while holding only one band of its rows. docs/algorithm.md explains how.

Any walk between two cells of a perfect maze takes the passages of their path an odd number of
times, and all others an even number. So each walk follows the wall on its right, and flips a mark
on every passage that it takes. The rows above the band are not needed, because its checkpoint says
where a walk that goes up into them comes down again.

A cell is named by the position of its west bit in `walls`. Its south bit is the next one.
"""

from ..compat import Callable, Cell, Compiler, Iterator, as_written, const, micropython, ptr8
from .kernel import fill

# The ways out of a cell, in the order that a walk tries them. All but north are the distance of
# the door's bit from the cell's.
_SOUTH = const(1)
_NORTH = const(3)
_WAYS = const(3)  # as a mask

_LEFT_MATE = const(1)  # the two bits of a column in a checkpoint
_RIGHT_MATE = const(2)
_ALL_OPEN_SOUTH = const(0xAA)
_STEPS = const(4096)  # between returns to bytecode: 5 ms on a Pico


@micropython.viper
def next_mate(at: int, sets: ptr8) -> int:
    # Returns the next member of a cell's set, or the first if it is the last.
    mates = sets[at >> 3] >> (at & 7)
    if mates & _RIGHT_MATE:
        depth = 1
        while depth:
            at += 2
            mates = sets[at >> 3] >> (at & 7)
            depth -= mates & _LEFT_MATE
            if depth and mates & _RIGHT_MATE:
                depth += 1
    else:
        depth = mates & _LEFT_MATE
        while depth:
            at -= 2
            mates = sets[at >> 3] >> (at & 7)
            depth += (mates & _LEFT_MATE) - ((mates >> 1) & 1)
    return at


@micropython.viper
def walk(
    door: int, way: int, at: int, walls: ptr8, marks: ptr8, sets: ptr8, pitch: int, end: int
) -> int:
    # Walks for one slice. Returns the cell and the way to try next, as `at << 2 | way`, or minus
    # the cell once it has left the band by an exit. `door` is an argument only to get a register.
    for _ in range(_STEPS):
        while True:
            door = at + way
            if way == _NORTH:
                door = at + 1 - pitch
            if (walls[door >> 3] >> (door & 7)) & 1:
                break
            way = (way + 1) & _WAYS
        marks[door >> 3] ^= 1 << (door & 7)
        if not way & 1:
            at += 2 * way - 2
        elif way == _SOUTH:
            at += pitch
            if at >= end and (marks[at >> 3] >> (at & 7)) & 2:
                return 0 - at
        else:
            at -= pitch
            if at < pitch:
                at = int(next_mate(at, sets))
                way = _SOUTH + 1
        way = (way + _WAYS) & _WAYS  # This turns right.
    return at << 2 | way


def bytes_needed(row_bytes: int, height: int, band_rows: int) -> int:
    """Return the size of a BandSolver's memory."""
    bands = (height + band_rows - 1) // band_rows
    return (2 * (band_rows + 2) + 2 * bands + 1) * row_bytes + 1


class BandSolver:
    """Finds the path between two `ends`, which must be cells of a perfect maze.

    Before each use of a band, put its rows in `rows(band)`, and before the first its checkpoint in
    `sets(band)`. First `trace` each band from the top down. Then, from the bottom up, `connect`
    or `trace` each. From then on, `trace` gives a band's part of the path.

    Nothing is checked here. `memory` must have `bytes_needed`. `attend` is called every few ms.
    """

    def __init__(
        self,
        size: Cell,
        ends: tuple[Cell, Cell],
        band_rows: int,
        memory: memoryview,
        attend: Callable[[], object],
        compiler: Compiler = as_written,
    ) -> None:
        self._width, self.height = size
        self.ends, self.band_rows, self.attend = ends, band_rows, attend
        self.bands = (self.height + band_rows - 1) // band_rows
        self._walk, self._fill = compiler(walk), compiler(fill)
        self._row_bytes = row_bytes = (self._width + 3) >> 2
        # The band has a made-up row on each side. Every cell of the one above is open to the south.
        # In the one below, `walls` is closed, and `marks` says which cells are exits.
        padded = (band_rows + 2) * row_bytes
        self._marks, self._walls = memory[:padded], memory[padded : 2 * padded + 1]
        self._kept = memory[2 * padded + 1 :]  # for each band, its detours and then its checkpoint
        self._fill(self._walls, row_bytes, _ALL_OPEN_SOUTH)
        self._fill(self._kept, (2 * self.bands + 1) * row_bytes, 0)

    def span(self, band: int) -> range:
        """Return the numbers of a band's rows."""
        return range(band * self.band_rows, min((band + 1) * self.band_rows, self.height))

    def rows(self, band: int) -> memoryview:
        return self._slice(self._walls, 1, len(self.span(band)))

    def sets(self, band: int) -> memoryview:
        return self._slice(self._kept, 2 * band + 1)

    def path(self, band: int) -> memoryview:
        """Return the marks that `trace` has left, as packed rows: the row above, then the band."""
        return self._slice(self._marks, 0, len(self.span(band)) + 1)

    def has_detours_below(self, band: int) -> bool:
        """Return whether `connect` has anything to do."""
        return any(self._detours(band + 1))

    def connect(self, band: int) -> None:
        """Walk the detours that the band below has made into this one, and note this one's."""
        rows, row_bytes = len(self.span(band)), self._row_bytes
        self._fill(self._walls[(rows + 1) * row_bytes :], row_bytes + 1, 0)
        self._fill(self._marks, (rows + 1) * row_bytes, 0)
        above, bottom = self._slice(self._marks, 0), self._slice(self._marks, rows)
        above[:] = self._detours(band)
        self._slice(self._marks, rows + 1)[:] = self._detours(band + 1)
        for x in _open_south(self._detours(band + 1)):
            if not bottom[x >> 2] & _south_bit(x):  # No earlier walk has ended here.
                self._follow_wall(band, x, rows + 1, _NORTH)
        self._detours(band)[:] = above

    def trace(self, band: int, entries: list[int]) -> list[int]:
        """`connect` the band, and then walk down through it from each end that is in or above it.

        Those above come in at the columns `entries`. Return the entries of the next band.
        """
        span, walls = self.span(band), self.rows(band)
        self._fill(self._detours(band), self._row_bytes, 0)
        self.connect(band)
        exits = self._slice(self._marks, len(span) + 1)
        if span.stop == self.height:  # The two walks meet at a made-up exit in the corner.
            walls[-1] |= _south_bit(self._width - 1)
        exits[:] = walls[-self._row_bytes :]
        starts = [(x, span.start) for x in entries] + [end for end in self.ends if end[1] in span]
        left_by = [self._follow_wall(band, x, y - span.start + 1, _SOUTH) for x, y in starts]
        if span.stop == self.height:
            walls[-1] ^= _south_bit(self._width - 1)
        self._detours(band)[:] = self._slice(self._marks, 0)
        for x in entries:
            self._marks[x >> 2] ^= _south_bit(x)
        have_met = len(left_by) == 2 and left_by[0] == left_by[1]
        return [] if have_met else left_by

    def _follow_wall(self, band: int, x: int, row: int, way: int) -> int:
        """Walk from a cell of `walls` to an exit, and return the exit's column."""
        pitch, sets = 8 * self._row_bytes, self.sets(band)
        end = (len(self.span(band)) + 1) * pitch
        place = (row * pitch + 2 * x) << 2 | way
        while place >= 0:
            way, at = place & _WAYS, place >> 2
            place = self._walk(0, way, at, self._walls, self._marks, sets, pitch, end)
            self.attend()
        return (-place - end) >> 1

    def _detours(self, band: int) -> memoryview:
        """Return the row of doors by which this band's walks go up into the one above, or back."""
        return self._slice(self._kept, 2 * band)

    def _slice(self, buffer: memoryview, first: int, rows: int = 1) -> memoryview:
        return buffer[first * self._row_bytes : (first + rows) * self._row_bytes]


def _south_bit(x: int) -> int:
    """Return the bit, within its byte of a packed row, that says column `x` is open south."""
    return 2 << 2 * (x & 3)


def _open_south(row: memoryview) -> Iterator[int]:
    if any(row):
        for at, byte in enumerate(row):
            if byte:
                yield from [x for x in range(4 * at, 4 * at + 4) if byte & _south_bit(x)]
