"""Gives a Maze's rows together with their part of its solution, without holding the maze.

The rows are made several times, a band at a time, so memory grows as the square root of the height.
"""

from .compat import Any, Callable, Cell, Iterator, Rows, const
from .core.bands import BandSolver, bytes_needed
from .core.recipe import whole

SOLVED = const(100)  # per cent
_SMALL_BAND_BYTES = const(1024)  # A smaller band would spend most of its time in bytecode.


class Path:
    """One row's part of a solution. `x in path` says whether it goes through column x.

    `rows` has its passages in the row above and in this one, each packed like `Row.bits`.
    """

    def __init__(self, rows: memoryview, width: int, end_columns: list[int]) -> None:
        self.rows, self._width, self._end_columns = rows, width, end_columns

    @property
    def bits(self) -> memoryview:
        return self.rows[len(self.rows) // 2 :]

    def copy(self) -> "Path":
        return Path(memoryview(bytearray(self.rows)), self._width, self._end_columns)

    def __contains__(self, x: int) -> bool:
        if not 0 <= x < self._width:
            return False
        # Any cell but an end has two of its doors on the path, so the east one can be left out.
        north, west = 2 * x + 1, 4 * len(self.rows) + 2 * x
        doors = [self.rows[door >> 3] >> (door & 7) & 1 for door in (north, west, west + 1)]
        return any(doors) or x in self._end_columns


def solved_rows(
    maze: Rows,
    start: "Cell | None" = None,
    finish: "Cell | None" = None,
    memory: memoryview | None = None,
    attend: Callable[[int], object] = lambda percent: None,
    *,
    reuse: bool = False,
) -> Iterator[tuple[Any, Path]]:
    """Solve `maze`, and return an iterator over each Row with its Path, from the first row on.

    `start` and `finish` are cells as (x, y): by default the top left and the bottom right.
    `memory` lends a buffer to work in. `attend` is called every few milliseconds with the per cent
    of the solving that is done, which is SOLVED while the rows are being given.
    With `reuse`, no row is copied, and each pair is valid only until the next.
    """
    if maze.braid:
        raise ValueError("the board cannot solve a braid, which has loops: the PC tool can")
    size = memory_needed(maze.row_bytes, maze.height, None if memory is None else len(memory))
    memory = memory or memoryview(bytearray(size))
    memory[0] = 0  # This refuses a read-only buffer, which viper would write into.
    shape, percent = (maze.width, maze.height or 0), 0
    first = _checked("start", start or (0, 0), shape)
    last = _checked("finish", finish or (shape[0] - 1, shape[1] - 1), shape)
    band_rows = _band_rows(maze.row_bytes, shape[1])
    solver = BandSolver(shape, (first, last), band_rows, memory, lambda: attend(percent))

    maze.rewind()
    entries: list[int] = []
    for band in range(solver.bands):
        percent = SOLVED * band // (2 * solver.bands)
        maze.copy_sets(solver.sets(band))
        _make_rows(maze, solver, band)
        entries = solver.trace(band, entries)
    for band in range(solver.bands - 1, 0, -1):
        percent = SOLVED * (2 * solver.bands - band) // (2 * solver.bands)
        if solver.has_detours_below(band):
            _make_rows(maze, solver, band)
            solver.connect(band)
    percent = SOLVED
    maze.rewind()
    pairs = _rows_with_their_paths(maze, solver)
    return pairs if reuse else ((row.copy(), path.copy()) for row, path in pairs)


def memory_needed(row_bytes: int, height: int | None, room: int | None = None) -> int:
    """Return how many bytes it takes to solve a maze, or refuse it if that is more than `room`."""
    if height is None:
        raise ValueError("an endless maze has no solution")
    size = bytes_needed(row_bytes, height, _band_rows(row_bytes, height))
    if room is None or size <= room:
        return size
    fitting, too_many = 0, height
    while too_many - fitting > 1:
        middle = (fitting + too_many) // 2
        if memory_needed(row_bytes, middle) <= room:
            fitting = middle
        else:
            too_many = middle
    raise ValueError(f"too big to solve: {fitting} such rows fit")


def _band_rows(row_bytes: int, height: int) -> int:
    """A band and the checkpoints take the least memory when they are equal in size."""
    return min(height, max(round(height**0.5), _SMALL_BAND_BYTES // row_bytes))


def _checked(name: str, cell: Cell, shape: Cell) -> Cell:
    (x, y), (width, height) = cell, shape
    return whole(f"the {name}'s x", x, 0, width - 1), whole(f"the {name}'s y", y, 0, height - 1)


def _rows_with_their_paths(maze: Rows, solver: BandSolver) -> Iterator[tuple[Any, Path]]:
    entries: list[int] = []
    for band in range(solver.bands):
        _make_rows(maze, solver, band)
        entries, marks = solver.trace(band, entries), solver.path(band)
        maze.restore(solver.span(band)[0], solver.sets(band))
        rows = maze.reused_rows()
        for index, y in enumerate(solver.span(band)):
            ends_here = [end[0] for end in solver.ends if end[1] == y]
            two_rows = marks[index * maze.row_bytes : (index + 2) * maze.row_bytes]
            yield next(rows), Path(two_rows, maze.width, ends_here)


def _make_rows(maze: Rows, solver: BandSolver, band: int) -> None:
    """Put a band's rows in the solver, starting from its checkpoint."""
    if maze.height != solver.height:
        raise ValueError("the maze's height has changed since it was solved")
    maze.restore(solver.span(band)[0], solver.sets(band))
    rows, at = solver.rows(band), 0
    while at < len(rows):
        at += maze.step(rows[at:]) * maze.row_bytes
        solver.attend()
