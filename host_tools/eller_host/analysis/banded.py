"""Feeds a source to the firmware's solver, which holds one band of it at a time."""

from array import array
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from math import isqrt
from zlib import crc32

from eller.core.bands import BandSolver, bytes_needed

from ..errors import EllerError
from ..jit import compiler
from ..model import Cell, Source
from ..progress import Meter, Reporter
from .solution import Solution, count_passages, marks_in
from .verifier import Verifier

Window = tuple[int, int, int, int]  # x, y, width and height, in cells

_SMALL_BAND_BYTES = 1 << 19  # A smaller band would spend much of its time in Python.
_MOST_BANDS_AHEAD = 4


def band_rows(maze: Source) -> int:
    """A band and the checkpoints take the least memory when they are equal in size."""
    height = maze.require_whole()
    return min(height, max(isqrt(height), _SMALL_BAND_BYTES // maze.row_bytes))


def memory_needed(maze: Source) -> int:
    """Return the bytes that `solve_in_bands` takes, apart from the path that it keeps."""
    rows = band_rows(maze)
    read_ahead = (min(maze.jobs, _MOST_BANDS_AHEAD) + 1) * rows * maze.row_bytes
    return bytes_needed(maze.row_bytes, maze.require_whole(), rows) + read_ahead


def solve_in_bands(
    maze: Source, start: Cell, finish: Cell, keep: Window | None, reporter: Reporter
) -> Solution:
    """Return the path through a maze of thin walls, or raise NotPerfect.

    Of its passages, only those that a drawing of the window `keep` needs are kept. None is all.
    """
    height, rows = maze.require_whole(), band_rows(maze)
    memory = memoryview(bytearray(bytes_needed(maze.row_bytes, height, rows)))
    size, ends = (maze.width, height), (start, finish)
    solver = BandSolver(size, ends, rows, memory, lambda: None, compiler(maze.effort))
    entries, checksums = _go_down(maze, solver, reporter)

    marks, length = array("q"), 1
    for band in _go_up(maze, solver, checksums, reporter):
        solver.trace(band, entries[band])
        span, path = solver.span(band), solver.path(band)[maze.row_bytes :]
        passages = count_passages(path, maze.effort)
        length += passages
        if passages and (not keep or (keep[1] <= span.stop and span.start < keep[1] + keep[3])):
            found = marks_in(path, span.start * maze.row_bytes, passages, maze.effort)
            found.reverse()  # The bands come from the last to the first.
            marks.extend(_within(keep, found, maze.row_bytes) if keep else found)
    marks.reverse()
    return Solution(start, finish, length, marks, maze.row_bytes, is_whole=not keep)


def _go_down(
    maze: Source, solver: BandSolver, reporter: Reporter
) -> tuple[list[list[int]], list[int]]:
    """Verify each band, as a walk might otherwise never end, and then trace it.

    Return each band's entries, and the checksums of all but the last, which is left in the solver.
    """
    verifier, band, filled = Verifier(maze), 0, 0
    entries: list[list[int]] = [[]]
    checksums = []
    for piece in maze.metered("verifying", reporter=reporter):
        while piece:
            rows = solver.rows(band)
            taken, piece = piece[: len(rows) - filled], piece[len(rows) - filled :]
            verifier.add(taken)
            rows[filled : filled + len(taken)] = taken
            filled += len(taken)
            if filled == len(rows) and band + 1 < solver.bands:
                checksums.append(crc32(rows))
                entries.append(solver.trace(band, entries[band]))
                band, filled = band + 1, 0
                solver.sets(band)[:] = verifier.checkpoint()
    return entries, checksums


def _go_up(
    maze: Source, solver: BandSolver, checksums: list[int], reporter: Reporter
) -> Iterator[int]:
    """Yield each band's number once its rows are in the solver, from the last to the first."""
    meter = Meter("solving", int(maze.cells), 0, reporter)
    yield solver.bands - 1
    meter.add(len(solver.span(solver.bands - 1)) * maze.width)
    bands = range(solver.bands - 2, -1, -1)
    for band, rows in zip(bands, _read_again(maze, solver, bands), strict=True):
        if crc32(rows) != checksums[band]:
            raise EllerError(
                "the maze was not the same when it was read again, so it is not solved"
            )
        solver.rows(band)[:] = rows
        yield band
        meter.add(len(solver.span(band)) * maze.width)


def _read_again(maze: Source, solver: BandSolver, bands: range) -> Iterator[bytes]:
    """Yield the rows of each band. Those to come are read or made on other cores meanwhile."""

    def read(band: int) -> bytes:
        return maze.rows_again(solver.span(band), bytes(solver.sets(band)))

    jobs = min(maze.jobs, _MOST_BANDS_AHEAD)
    if jobs == 1:
        yield from map(read, bands)
        return
    with ThreadPoolExecutor(jobs) as workers:
        coming: deque[Future[bytes]] = deque()
        for band in bands:
            coming.append(workers.submit(read, band))
            if len(coming) > jobs:
                yield coming.popleft().result()
        while coming:
            yield coming.popleft().result()


def _within(window: Window, marks: "array[int]", row_bytes: int) -> "array[int]":
    """Return the marks in `window`, in the row above it, and in the column to its right."""
    x, y, width, height = window
    rows, columns = range(y - 1, y + height), range(x // 4, (x + width) // 4 + 1)
    places = ((mark, *divmod(mark >> 8, row_bytes)) for mark in marks)
    return array("q", [mark for mark, row, byte in places if row in rows and byte in columns])
