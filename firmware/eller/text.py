"""Mazes as text."""

import sys

from .compat import TYPE_CHECKING, const, micropython, ptr8
from .maze import Maze
from .tiles import Tiles

if TYPE_CHECKING:
    from collections.abc import Callable

# For wall lines, then cell lines: the letters for open, wall, path, start and finish in
# an even column, then in an odd one, then an odd one's second letter if it has two.
STYLES = {
    "lines": (b"+++++ -*SE -*  ", b" |*SE |*SE |*  "),
    "blocks": (b" #+SE #+SE", b" #+SE #+SE"),
}

_CHUNK = const(128)  # tiles at a time, so that a line of any length needs no more memory


@micropython.viper
def spell(size: int, out: ptr8, letters: ptr8, tiles: ptr8, count: int, wide: bool) -> int:
    # Adds to the `size` letters in `out`, and returns their new number.
    # The first tile is in an even column.
    index = 0
    while count - index:
        out[size] = letters[tiles[index]]
        size += 1
        index += 1
        if count - index:
            out[size] = letters[tiles[index] + 5]
            size += 1
            if wide:
                out[size] = letters[tiles[index] + 10]
                size += 1
            index += 1
    return size


def write_maze(
    maze: Maze,
    text: memoryview,
    write: "Callable[[memoryview], object]",
    style: str,
    ends: bool,
    path: ptr8 | None,
    newline: bytes,
) -> None:
    """Send the rows that `maze` has left to `write`, in pieces put together in `text`."""
    if style not in STYLES:
        raise ValueError("style must be lines or blocks")
    tiles = Tiles(maze, path)
    if ends or path is not None:
        tiles.mark_gates(0, maze.width - 1, style == "blocks")
    tables = [bytearray(table) for table in STYLES[style]]
    wide = len(tables[0]) > 10
    total = 2 * maze.width + 1
    codes = bytearray(_CHUNK)
    full = len(text) - 2 * _CHUNK
    size = 0
    line = 2 * maze.y + (maze.y > 0)
    for row in maze:
        for _ in range(2 if line else 3):
            first = 0
            while first < total:
                count = total - first if total - first < _CHUNK else _CHUNK
                if size > full:
                    write(text[:size])
                    size = 0
                tiles.lay(codes, line, row.bits, first, count)
                size = spell(size, text, tables[line & 1], codes, count, wide)
                first += count
            for letter in newline:
                text[size] = letter
                size += 1
            line += 1
    write(text[:size])


def print_maze(maze: Maze, style: str, ends: bool, solution: bool) -> None:
    path = None
    if solution:
        from .solver import solve

        path = solve(maze)
    if maze.done:
        maze.rewind()
    text = memoryview(bytearray(4 * _CHUNK))
    write_maze(
        maze, text, lambda piece: sys.stdout.write(str(piece, "ascii")), style, ends, path, b"\n"
    )
