"""A maze as one line for each row and one hex digit for each cell, which any program can read."""

from ..compat import Callable, Rows, const, micropython, ptr8
from ..core.kernel import fill
from .pieces import pieces

# A digit is the sum of the cell's walls.
NORTH = const(1)
EAST = const(2)
SOUTH = const(4)
WEST = const(8)

# The digit for each set of open doors, where west is 1, south 2, east 4 and north 8.
_DIGITS = const(b"f7b3d591e6a2c480")


@micropython.viper
def lay_digits(
    at: int, doors: int, north: int, out: ptr8, batch: ptr8, above: ptr8, digits: ptr8,
    x: int, count: int, width: int,
) -> int:  # fmt: skip
    # Writes `count` cells from the column x, a multiple of 4, and goes on into the next rows.
    # It returns their length, and leaves their bits in `above`.
    # The first three are arguments only to get registers.
    byte = x >> 2
    while count:
        doors = batch[byte]
        north = above[x >> 2] << 2
        above[x >> 2] = doors
        byte += 1
        cells = width - x
        if cells > 4:
            doors |= batch[byte] << 8  # A cell's east door is the next one's west.
            cells = 4
        count -= cells
        x += cells
        while cells:
            out[at] = digits[(doors & 7) | (north & 8)]
            doors >>= 2
            north >>= 2
            at += 1
            cells -= 1
        if x == width:
            out[at] = 13  # CR
            out[at + 1] = 10  # LF
            at += 2
            x = 0
    return at


def write_digits(
    maze: Rows, text: memoryview, write: Callable[[memoryview], object], above: ptr8, ends: bool
) -> None:
    """Send all the rows to `write`, in pieces put together in `text`. `above` has room for a row.

    A piece ends with a whole line if one fits. `ends` opens the entrance and the exit.
    """
    width, digits = maze.width, bytearray(_DIGITS)
    most = (len(text) - 2) * width // (width + 2) // 4 * 4  # cells, with room for each CR and LF
    fill(above, maze.row_bytes, 0)
    above[0] = 2 if ends else 0
    for batch, first, count in pieces(maze, most, 1):
        if ends and maze.done:
            batch[-1] |= 2 << 2 * ((width - 1) & 3)
        write(text[: lay_digits(0, 0, 0, text, batch, above, digits, first, count, width)])
