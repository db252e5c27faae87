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

_CHUNK = const(256)  # tiles at a time, so that a line of any length needs no more memory


@micropython.viper
def spell(out: ptr8, tiles: ptr8, count: int, letters: ptr8, letter_count: int) -> int:
    # Returns the length of the text. The first tile is in an even column.
    size = 0
    for index in range(count):
        code = tiles[index]
        if index & 1:
            if letter_count > 10:
                out[size] = letters[code + 5]
                size += 1
                code += 5
            code += 5
        out[size] = letters[code]
        size += 1
    return size


def write_maze(
    maze: Maze,
    write: "Callable[[memoryview], object]",
    style: str,
    ends: bool,
    path: ptr8 | None,
    newline: bytes,
) -> None:
    """Send the rows that `maze` has left to `write`, in pieces."""
    if style not in STYLES:
        raise ValueError("style must be lines or blocks")
    tiles = Tiles(maze, path)
    if ends or path is not None:
        tiles.mark_gates(0, maze.width - 1, style == "blocks")
    total = 2 * maze.width + 1
    codes = bytearray(_CHUNK)
    text = memoryview(bytearray(_CHUNK * 3 // 2 + len(newline)))
    for row in maze:
        y = row.y
        for line in range(1 if y else 0, 3):
            letters = memoryview(STYLES[style][line & 1])
            for first in range(0, total, _CHUNK):
                count = min(_CHUNK, total - first)
                tiles.lay(codes, 2 * y + line, row.bits, first, count)
                size = spell(text, codes, count, letters, len(letters))
                if first + count == total:
                    text[size : size + len(newline)] = newline
                    size += len(newline)
                write(text[:size])


def print_maze(maze: Maze, style: str, ends: bool, solution: bool) -> None:
    path = None
    if solution:
        from .solver import solve

        path = solve(maze)
    if maze.done:
        maze.rewind()
    write_maze(maze, lambda text: sys.stdout.write(str(text, "ascii")), style, ends, path, b"\n")
