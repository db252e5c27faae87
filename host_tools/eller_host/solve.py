"""The path between two cells, found by the firmware's solver in two bits a cell."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field

from eller import solver
from eller.compat import ptr32

from .errors import EllerError
from .jit import compiled
from .progress import Meter
from .source import BAND_BYTES, Cell, Ends, Source
from .verify import Frontier


@dataclass(frozen=True)
class Solution:
    """`length` counts cells, both ends included. `doors` is the path, laid out like the maze."""

    start: Cell
    finish: Cell
    length: int
    doors: bytearray = field(repr=False)
    row_bytes: int = field(repr=False)

    def cells(self) -> Iterator[Cell]:
        """The path's cells, from start to finish."""
        pitch = 8 * self.row_bytes
        before, at = -1, self.start[1] * pitch + 2 * self.start[0]
        for _ in range(self.length):
            yield at % pitch // 2, at // pitch
            for door, step in ((at, -2), (at + 1, pitch), (at + 2, 2), (at + 1 - pitch, -pitch)):
                inside = 0 <= door < 8 * len(self.doors)
                if inside and self.doors[door >> 3] >> (door & 7) & 1 and at + step != before:
                    before, at = at, at + step
                    break


def _load(maze: Source) -> bytearray:
    """All the rows, checked on the way: the walks below would not end in a maze with a loop."""
    size = maze.require_whole() * maze.row_bytes
    try:
        grid = bytearray(size)
    except MemoryError:
        raise EllerError(f"solving needs {size / 1e9:,.1f} GB of memory") from None
    frontier, at = Frontier(maze), 0
    for band in maze.metered("verifying"):
        frontier.add(band)
        grid[at : at + len(band)] = band
        at += len(band)
    return grid


def _walk(job: ptr32, grid: bytearray, seen: bytearray, size: int, pitch: int, moves: int) -> None:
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


def _farthest_from(cell: Cell, maze: Source, grid: bytearray) -> Cell:
    pitch, cells = 8 * maze.row_bytes, int(maze.cells)
    at = cell[1] * pitch + 2 * cell[0]
    job, seen = array("q", [at, 0, 0, 0, at]), bytearray(len(grid) // 2 + 1)
    meter = Meter("measuring", cells)
    for left in range(2 * (cells - 1), 0, -1 << 20):
        compiled(_walk, cells)(job, grid, seen, 8 * len(grid), pitch, min(left, 1 << 20))
        meter.add(min(left, 1 << 20) // 2)
    return job[4] % pitch // 2, job[4] // pitch


def _farthest(maze: Source, grid: bytearray) -> Ends:
    # In a tree, the cell farthest from any cell is one end of a longest path.
    one = _farthest_from((0, 0), maze, grid)
    start, finish = sorted((one, _farthest_from(one, maze, grid)), key=lambda cell: cell[::-1])
    return Ends(start, finish)


def farthest_ends(maze: Source) -> Ends:
    return _farthest(maze, _load(maze))


def check_one_choice(ends: bool, farthest: bool, start: Cell | None, finish: Cell | None) -> None:
    if ends + farthest + bool(start or finish) > 1:
        raise EllerError("choose one of --ends, --farthest, and --start with --finish")


def chosen_ends(maze: Source, start: Cell | None, finish: Cell | None, corner: bool) -> Ends:
    """The cells asked for, a missing one being a corner. With no wish, the maze's own ends."""
    corners = maze.corners()
    if start is None and finish is None:
        return corners if corner else maze.own_ends()
    ends = Ends(start or corners.start, finish or corners.finish)
    right, bottom = corners.finish
    for x, y in (ends.start, ends.finish):
        if not (0 <= x <= right and 0 <= y <= bottom):
            raise EllerError(f"cell {x},{y} is outside the maze, which is 0,0 to {right},{bottom}")
    return ends


def solve(
    maze: Source,
    start: Cell | None = None,
    finish: Cell | None = None,
    farthest: bool = False,
    ends: bool = False,
) -> Solution:
    """The path between the given cells, the `farthest`, the corners (`ends`), or the maze's own."""
    check_one_choice(ends, farthest, start, finish)
    chosen = None if farthest else chosen_ends(maze, start, finish, ends)
    grid = _load(maze)
    start, finish, _ = chosen or _farthest(maze, grid)
    close = compiled(solver.close_dead_ends, maze.cells)
    meter = Meter("solving", int(maze.cells))
    for rows in solver.keep_path(grid, maze.row_bytes, start, finish, close):
        meter.add(rows * maze.width)
    doors = sum(
        int.from_bytes(grid[at : at + BAND_BYTES]).bit_count()
        for at in range(0, len(grid), BAND_BYTES)
    )
    return Solution(start, finish, doors + 1, grid, maze.row_bytes)
