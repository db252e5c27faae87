"""Which two cells a path is to join."""

from array import array

from eller.compat import ptr8, ptr32
from eller.core.rows import MAX_HEIGHT

from ..errors import Advice, EllerError
from ..jit import compiled
from ..model import Cell, Ends, Source, whole_numbers
from ..progress import Meter, Reporter

_MOVES = 1 << 20  # between reports of progress


def as_cell(name: str, cell: Cell | None) -> Cell | None:
    if cell is None:
        return None
    x, y = whole_numbers(name, cell, 2)
    return x, y


def check_one_choice(ends: bool, farthest: bool, start: Cell | None, finish: Cell | None) -> None:
    if sum(map(bool, (ends, farthest, start is not None or finish is not None))) > 1:
        raise EllerError(advice=Advice.ONE_CHOICE)


def require_inside(maze: Source, *cells: Cell | None) -> None:
    """Refuse any of `cells` that is outside `maze`, or is a wall tile."""
    right, bottom = maze.width - 1, (maze.height or MAX_HEIGHT) - 1
    for x, y in filter(None, cells):
        if not (0 <= x <= right and 0 <= y <= bottom):
            raise EllerError(f"cell {x},{y} is outside the maze, which is 0,0 to {right},{bottom}")
        if maze.is_solid((x, y)):
            raise EllerError(f"tile {x},{y} is a wall")


def chosen_ends(maze: Source, start: Cell | None, finish: Cell | None, corner: bool) -> Ends:
    """Return the cells that were asked for, or the maze's own ends if none were.

    If only one of `start` and `finish` is given, the other is a corner. `corner` asks for both.
    """
    corners = maze.corners()
    if start is None and finish is None:
        return corners if corner else maze.own_ends()
    start, finish = as_cell("start", start), as_cell("finish", finish)
    require_inside(maze, start, finish)
    return Ends(start or corners.start, finish or corners.finish)


def _walk(job: ptr32, grid: ptr8, seen: bytearray, size: int, pitch: int, moves: int) -> None:
    """Follow one wall. That tours the whole tree, and a cell met before is always the parent."""
    at, heading, depth, deepest, farthest = job[0], job[1], job[2], job[3], job[4]
    while moves:
        # The headings are west, south, east and north.
        door = at + (1 - pitch if heading == 3 else heading)
        if 0 <= door < size and grid[door >> 3] >> (door & 7) & 1:
            seen[at >> 4] |= 1 << (at >> 1 & 7)
            at += (2 - heading) * pitch if heading & 1 else 2 * heading - 2
            depth += 1 - 2 * (seen[at >> 4] >> (at >> 1 & 7) & 1)
            if depth > deepest:
                deepest, farthest = depth, at
            heading += 2
            moves -= 1
        heading = (heading + 1) & 3
    job[0], job[1], job[2], job[3], job[4] = at, heading, depth, deepest, farthest


def _farthest_from(cell: Cell, maze: Source, grid: ptr8, reporter: Reporter) -> Cell:
    if maze.imported.tile_map:  # the walk below counts on every cell being in the tree
        from .distances import Distances  # only now, as it loads NumPy

        return Distances(maze, grid, [cell], reporter).farthest
    pitch, cells = 8 * maze.row_bytes, int(maze.cells)
    at = cell[1] * pitch + 2 * cell[0]
    job, seen = array("q", [at, 0, 0, 0, at]), bytearray(len(grid) // 2 + 1)
    meter = Meter("measuring", cells, 0, reporter)
    for left in range(2 * (cells - 1), 0, -_MOVES):
        compiled(_walk, cells)(job, grid, seen, 8 * len(grid), pitch, min(left, _MOVES))
        meter.add(min(left, _MOVES) // 2)
    return job[4] % pitch // 2, job[4] // pitch


def farthest_in(maze: Source, grid: ptr8, reporter: Reporter) -> Ends:
    """Return the ends of a longest path through `grid`, the rows of a perfect `maze`."""
    # In a tree, the cell farthest from any cell is one end of a longest path.
    one = _farthest_from(maze.corners().start, maze, grid, reporter)
    other = _farthest_from(one, maze, grid, reporter)
    start, finish = sorted((one, other), key=lambda cell: cell[::-1])
    return Ends(start, finish)
