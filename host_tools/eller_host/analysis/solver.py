"""The path between two cells: a band at a time if the maze is perfect, and else by a flood."""

from collections.abc import Sequence
from math import ceil

from eller.compat import ptr8

from ..errors import Advice, EllerError, NoPath, NotPerfect
from ..model import Cell, Ends, Source
from ..progress import SILENT, Reporter
from .banded import Window, memory_needed, solve_in_bands
from .ends import check_one_choice, chosen_ends, farthest_in
from .solution import MARK_BYTES, count_passages, marks_in
from .solution import Solution as Solution
from .verifier import Verifier

NO_CELLS = (0, 0, 0, 0)  # as the part of a path to keep, when only its length is wanted

_FARTHEST_COPIES = 1.5  # the maze, and one bit a cell
_FLOOD_COPIES = 3  # the maze, the distances and the path


def _require_bytes(size: float) -> None:
    try:
        bytes(int(size))  # which the system reserves, but need not fill
    except (MemoryError, OverflowError):  # the second is from a 32-bit Python
        problem = f"this maze is too big to solve: that needs {ceil(size / 1e9):,} GB of memory"
        raise EllerError(problem) from None


def _require_copies(maze: Source, copies: float) -> None:
    _require_bytes(copies * maze.require_whole() * maze.row_bytes)


def require_room(
    maze: Source, keep: Window | None = None, farthest: bool = False, flood: bool = False
) -> None:
    """Refuse a maze that could not be solved in this PC's memory, before any row is fetched.

    `keep` and `farthest` are as for `solve`. `flood` says that distances will be measured.
    """
    flood = flood or maze.braid > 0
    if farthest or flood:
        _require_copies(maze, _FLOOD_COPIES if flood else _FARTHEST_COPIES)
    path_rows = min(maze.require_whole(), keep[3]) if keep else maze.require_whole()
    _require_bytes(memory_needed(maze) + MARK_BYTES * path_rows)


def load(
    maze: Source, reporter: Reporter, copies: float = _FARTHEST_COPIES, imperfect: bool = False
) -> ptr8:
    """Return all the rows, if the PC has room for so many `copies` of them.

    Unless they may be `imperfect`, they are verified, as a walk round a loop might never end.
    """
    _require_copies(maze, copies)
    grid = bytearray(maze.require_whole() * maze.row_bytes)
    return maze.copy_into(grid, reporter, None if imperfect else Verifier(maze).add)


def farthest_ends(maze: Source, reporter: Reporter = SILENT) -> Ends:
    return farthest_in(maze, load(maze, reporter), reporter)


def _shortest(
    maze: Source, start: Cell, goals: Sequence[Cell], imperfect: bool, reporter: Reporter
) -> Solution:
    from .distances import Distances  # not at the top: a perfect maze needs no NumPy

    grid = load(maze, reporter, _FLOOD_COPIES, imperfect)
    from_goals = Distances(maze, grid, goals, reporter)
    if not from_goals.reaches(start):
        goal = "{},{}".format(*goals[0]) if len(goals) == 1 else f"any of the {len(goals)} goals"
        raise NoPath("there is no path from {},{} to {}".format(*start, goal))
    finish, doors = from_goals.doors_from(start, reporter)
    passages = count_passages(doors, maze.effort)
    marks = marks_in(doors, 0, passages, maze.effort)
    return Solution(start, finish, passages + 1, marks, maze.row_bytes)


def _path(
    maze: Source,
    start: Cell,
    goals: Sequence[Cell],
    imperfect: bool,
    keep: Window | None,
    reporter: Reporter,
) -> Solution:
    # A tile map's open part need not reach its last row, which the band solver walks to.
    if len(goals) == 1 and not (maze.imported.tile_map or maze.braid):
        try:
            return solve_in_bands(maze, start, goals[0], keep, reporter)
        except NotPerfect:
            if not imperfect:
                raise
    return _shortest(maze, start, goals, imperfect, reporter)


def solve(
    maze: Source,
    start: Cell | None = None,
    finish: Cell | None = None,
    farthest: bool = False,
    ends: bool = False,
    *,
    imperfect: bool = False,
    keep: Window | None = None,
    reporter: Reporter = SILENT,
) -> Solution:
    """Return the path between two cells of `maze`. By default they are its own ends.

    `start` and `finish` are cells as (x, y), and one that is left out is a corner. In their place,
    `farthest` takes the two cells with the longest path between them, and `ends` takes the top left
    and the bottom right. `reporter` hears of progress.

    A braid gives a shortest path. Any other maze that is not perfect raises NotPerfect. With
    `imperfect` it gives a shortest path too, or raises NoPath if there is none.

    `keep` saves memory: it is the x, y, width and height of the only cells that will be drawn.
    The solution then has its length, but cannot list its cells.
    """
    check_one_choice(ends, farthest, start, finish)
    maze.require_whole(reporter)
    require_room(maze, keep, farthest)
    imperfect = imperfect or maze.braid > 0
    own = not (farthest or ends or start is not None or finish is not None)
    try:
        if (cut := maze.imported.cut) and not imperfect:
            raise NotPerfect(f"not whole: {cut}")  # which may be why its ends are unclear
        chosen = (
            farthest_ends(maze, reporter) if farthest else chosen_ends(maze, start, finish, ends)
        )
        goals = maze.imported.goals if own and len(maze.imported.goals) > 1 else [chosen.finish]
        return _path(maze, chosen.start, goals, imperfect, keep, reporter)
    except NoPath:
        raise
    except NotPerfect as error:
        if farthest and imperfect:
            raise EllerError("the two farthest cells can be found only in a perfect maze") from None
        raise NotPerfect(error, None if farthest else Advice.IMPERFECT) from None
