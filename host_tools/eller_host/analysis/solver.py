"""The path between two cells. The firmware's solver finds a perfect maze's, in 2 bits a cell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil

from eller import solver

from ..errors import Advice, EllerError, NoPath, NotPerfect
from ..jit import compiled
from ..model import BAND_BYTES, Cell, Ends, Source
from ..progress import SILENT, Meter, Reporter
from .ends import check_one_choice, chosen_ends, farthest_in
from .verifier import Verifier


@dataclass(frozen=True)
class Solution:
    """A path from the cell `start` to the cell `finish`, of `length` cells with both included.

    `doors` holds its passages as packed rows, each of `row_bytes` bytes.
    """

    start: Cell
    finish: Cell
    length: int
    doors: bytearray = field(repr=False)
    row_bytes: int = field(repr=False)

    def cells(self) -> Iterator[Cell]:
        """Yield the path's cells, from start to finish."""
        pitch = 8 * self.row_bytes
        before, at = -1, self.start[1] * pitch + 2 * self.start[0]
        for _ in range(self.length):
            yield at % pitch // 2, at // pitch
            for door, step in ((at, -2), (at + 1, pitch), (at + 2, 2), (at + 1 - pitch, -pitch)):
                inside = 0 <= door < 8 * len(self.doors)
                if inside and self.doors[door >> 3] >> (door & 7) & 1 and at + step != before:
                    before, at = at, at + step
                    break


def _new_grid(maze: Source) -> bytearray:
    size = maze.require_whole() * maze.row_bytes
    try:
        return bytearray(size)
    except (MemoryError, OverflowError):  # the second is from a 32-bit Python
        problem = f"this maze is too big to solve: that needs {ceil(size / 1e9):,} GB of memory"
        raise EllerError(problem) from None


def require_room(maze: Source) -> None:
    """Refuse a maze that could not be solved in this PC's memory, before any row is fetched."""
    _new_grid(maze)


def _load(maze: Source, reporter: Reporter, imperfect: bool) -> tuple[bytearray, bool]:
    """Return all the rows, and whether they are perfect."""
    grid, at = _new_grid(maze), 0
    verifier = None if imperfect and maze.cut else Verifier(maze)
    for band in maze.metered("verifying", reporter=reporter):
        try:
            if verifier:
                verifier.add(band)
        except NotPerfect:
            if not imperfect:
                raise
            verifier = None
        grid[at : at + len(band)] = band
        at += len(band)
    return grid, verifier is not None


def load(maze: Source, reporter: Reporter = SILENT) -> bytearray:
    """Return all the rows, and raise if they are not perfect, as a walk might never end."""
    return _load(maze, reporter, imperfect=False)[0]


def farthest_ends(maze: Source, reporter: Reporter = SILENT) -> Ends:
    return farthest_in(maze, load(maze, reporter), reporter)


def _shortest(
    maze: Source, grid: bytearray, start: Cell, goals: Sequence[Cell], reporter: Reporter
) -> tuple[Cell, bytearray]:
    from .distances import Distances  # not at the top: a perfect maze needs no NumPy

    from_goals = Distances(maze, grid, goals, reporter)
    if not from_goals.reaches(start):
        goal = "{},{}".format(*goals[0]) if len(goals) == 1 else f"any of the {len(goals)} goals"
        raise NoPath("there is no path from {},{} to {}".format(*start, goal))
    return from_goals.doors_from(start, reporter)


def solve(
    maze: Source,
    start: Cell | None = None,
    finish: Cell | None = None,
    farthest: bool = False,
    ends: bool = False,
    *,
    imperfect: bool = False,
    reporter: Reporter = SILENT,
) -> Solution:
    """Return the path between two cells of `maze`. By default they are its own ends.

    `start` and `finish` are cells as (x, y), and one that is left out is a corner. In their place,
    `farthest` takes the two cells with the longest path between them, and `ends` takes the top left
    and the bottom right. `reporter` hears of progress.

    A maze that is not perfect raises NotPerfect. With `imperfect` it gives a shortest path, or
    raises NoPath if there is none.
    """
    check_one_choice(ends, farthest, start, finish)
    maze.require_whole(reporter)
    own = not (farthest or ends or start is not None or finish is not None)
    try:
        if maze.cut and not imperfect:
            raise NotPerfect(f"not whole: {maze.cut}")  # which may be why its ends are unclear
        chosen = None if farthest else chosen_ends(maze, start, finish, ends)
        grid, perfect = _load(maze, reporter, imperfect)
    except NotPerfect as error:
        raise NotPerfect(error, None if farthest else Advice.IMPERFECT) from None
    if not (chosen or perfect):
        raise EllerError("the two farthest cells can be found only in a perfect maze")
    start, finish, _ = chosen or farthest_in(maze, grid, reporter)
    goals = maze.goals if own and len(maze.goals) > 1 else [finish]
    if perfect and len(goals) == 1:
        close = compiled(solver.close_dead_ends, maze.cells)
        meter = Meter("solving", int(maze.cells), 0, reporter)
        for rows in solver.keep_path(grid, maze.row_bytes, start, finish, close):
            meter.add(rows * maze.width)
    else:
        finish, grid = _shortest(maze, grid, start, goals, reporter)
    doors = sum(
        int.from_bytes(grid[at : at + BAND_BYTES]).bit_count()
        for at in range(0, len(grid), BAND_BYTES)
    )
    return Solution(start, finish, doors + 1, grid, maze.row_bytes)
