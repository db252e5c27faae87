"""A maze as one line for each row and one hex digit for each cell, which any program can read."""

from ..compat import TYPE_CHECKING, Callable, const, micropython, ptr8

if TYPE_CHECKING:
    from ..solver import Rows

# A digit is the sum of the cell's walls.
NORTH = const(1)
EAST = const(2)
SOUTH = const(4)
WEST = const(8)

_NEWLINE_ROOM = const(2)


@micropython.viper
def lay_digits(at: int, out: ptr8, bits: ptr8, above: ptr8, first: int, stop: int, end: int):  # type: ignore[no-untyped-def]
    # Writes the cells from `first` up to `stop`, of a row of `end` cells, from `out[at]` on.
    for x in range(first, stop):
        shift = (x & 3) << 1
        own = bits[x >> 2] >> shift
        doors = (own & 1) * WEST | (own & 2) << 1 | (above[x >> 2] >> (shift + 1)) & NORTH
        if x + 1 < end:
            doors |= ((bits[(x + 1) >> 2] >> ((shift + 2) & 7)) & 1) * EAST
        walls = 15 - doors
        out[at] = walls + 48 if walls < 10 else walls + 87  # as ASCII
        at += 1


def write_digits(
    maze: "Rows",
    text: memoryview,
    write: Callable[[memoryview], object],
    above: ptr8,
    ends: bool,
    newline: bytes,
) -> None:
    """Send all the rows to `write`, in pieces put together in `text`. `above` has room for a row.

    A piece ends with a whole line if one fits. `ends` opens the entrance and the exit.
    """
    width, room, size = maze.width, len(text) - _NEWLINE_ROOM, 0
    for byte in range(maze.row_bytes):
        above[byte] = 2 if ends and not byte else 0
    for row in maze.reused_rows():
        bits = row.bits
        if ends and row.last:
            bits[-1] |= 2 << 2 * ((width - 1) & 3)
        for first in range(0, width, room):
            count = min(room, width - first)
            if size + count > room:
                write(text[:size])
                size = 0
            lay_digits(size, text, bits, above, first, first + count, width)
            size += count
        text[size : size + len(newline)] = newline
        size += len(newline)
        above[:] = bits
    write(text[:size])
