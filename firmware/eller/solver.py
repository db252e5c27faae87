"""Solves a maze in the two bits a cell that hold it, with no stack and no recursion.

Closing dead ends until none is left leaves only the path between the two ends. The
result has the layout of the maze, and the maze itself can be made again from its seed.
"""

from array import array

from .compat import TYPE_CHECKING, Callable, Iterator, const, micropython, ptr8, ptr32

if TYPE_CHECKING:
    from .tiles import Rows

# A cell is named by the position of its west bit in the grid.
_SCAN = const(0)  # the next cell to look at
_CELL = const(1)  # the cell that a dead end is being followed into
_PITCH = const(2)
_SIZE = const(3)
_START = const(4)
_FINISH = const(5)

_STEPS = const(8192)  # between returns to bytecode


@micropython.viper
def close_dead_ends(job: ptr32, grid: ptr8) -> bool:
    # Works for one slice, and returns whether there is more to do.
    scan = job[_SCAN]
    cell = job[_CELL]
    pitch = job[_PITCH]
    size = job[_SIZE]
    steps = _STEPS
    while steps and cell < size:
        steps -= 1
        own = (grid[cell >> 3] >> (cell & 7)) & 3
        # The cell after a row's last has no west opening, so east needs no column check.
        east = cell + 2
        north = cell + 1 - pitch
        ways = own
        if east < size:
            ways |= ((grid[east >> 3] >> (east & 7)) & 1) << 2
        if north > 0:
            ways |= ((grid[north >> 3] >> (north & 7)) & 1) << 3
        if ways and not ways & (ways - 1) and cell != job[_START] and cell != job[_FINISH]:
            if ways == 1:
                door = cell
                cell -= 2
            elif ways == 2:
                door = cell + 1
                cell += pitch
            elif ways == 4:
                door = east
                cell = east
            else:
                door = north
                cell -= pitch
            grid[door >> 3] ^= 1 << (door & 7)
            if cell < scan:
                continue  # The scan has passed this cell, which may be a dead end now.
        cell = scan
        scan += 2
    job[_SCAN] = scan
    job[_CELL] = cell
    return cell < size


def keep_path(
    grid: ptr8,
    row_bytes: int,
    start: tuple[int, int],
    finish: tuple[int, int],
    close: Callable[[ptr32, ptr8], bool] = close_dead_ends,
) -> Iterator[int]:
    """Reduce the packed rows of a perfect maze to the path between two of its cells.

    Yields after each slice how many more rows the scan has passed.
    """
    pitch, size = 8 * row_bytes, 8 * len(grid)
    grid[0] &= 0xFE  # No door may lead out of the buffer. This also refuses a read-only one.
    ends = [y * pitch + 2 * x for x, y in (start, finish)]
    # Only a PC has a grid that needs more than 32 bits, and there any array will do.
    job = array("i" if size < 1 << 29 else "q", [2, 0, pitch, size] + ends)
    passed = 0
    while close(job, grid):
        rows = job[_SCAN] // pitch
        yield rows - passed
        passed = rows


def load_rows(maze: "Rows", grid: memoryview, attend: Callable[[], None] = lambda: None) -> None:
    """Pack the whole maze into `grid`, calling `attend` every few milliseconds."""
    maze.rewind()
    while not maze.done:
        maze.step(grid[maze.y * maze.row_bytes :])
        attend()


def solve(
    maze: "Rows", memory: memoryview | None = None, attend: Callable[[], None] | None = None
) -> memoryview:
    """Return the path from the top left to the bottom right as packed rows, and rewind the maze.

    `attend` is called every few milliseconds.
    """
    if maze.height is None:
        raise ValueError("an endless maze has no solution")
    size = maze.row_bytes * maze.height
    if memory is None:
        memory = memoryview(bytearray(size))
    if len(memory) < size:
        raise ValueError(f"too big to solve: {len(memory) // maze.row_bytes} such rows fit")
    grid, attend = memory[:size], attend or (lambda: None)
    load_rows(maze, grid, attend)
    maze.rewind()
    for _ in keep_path(grid, maze.row_bytes, (0, 0), (maze.width - 1, maze.height - 1)):
        attend()
    return grid
