"""Mazes as text."""

import sys

from ..compat import TYPE_CHECKING, Any, Callable, Iterator, const, micropython, ptr8
from .tiles import Tiles, lay_walls

if TYPE_CHECKING:
    from ..solver import Path, Rows

# How each place shows the five tile codes: open, wall, path, start and finish.
_BLOCK = (" ", "#", "+", "S", "E")
STYLES = {
    "lines": {
        "post": ("+", "+", "+", "+", "+"),
        "floor": ("  ", "--", "**", "S ", "E "),
        "side": (" ", "|", "*", "S", "E"),
        "cell": ("  ", "||", "**", "S ", "E "),
    },
    "blocks": {"post": _BLOCK, "floor": _BLOCK, "side": _BLOCK, "cell": _BLOCK},
}

_CODES = const(5)
_CHUNK = const(128)  # tiles at a time, so that a line of any length needs no more memory


def alphabets(style: str) -> tuple[bytearray, bytearray, bool]:
    """Return the letters for lines of walls, those for lines of cells, and `wide`."""
    if style not in STYLES:
        raise ValueError("style must be lines, blocks or digits")
    places = STYLES[style]

    def letters(even: str, odd: str) -> bytearray:
        firsts = [text[:1] for text in places[even] + places[odd]]
        seconds = [text[1:] for text in places[odd]]
        return bytearray("".join(firsts + seconds).encode())

    return letters("post", "floor"), letters("side", "cell"), len(places["cell"][0]) > 1


@micropython.viper
def tiles_to_text(size: int, out: ptr8, letters: ptr8, tiles: ptr8, count: int, wide: bool) -> int:
    # Adds to the `size` letters in `out`, and returns their new number.
    # The first tile is in an even column. If `wide`, those in odd ones take two letters.
    index = 0
    while count - index:
        out[size] = letters[tiles[index]]
        size += 1
        index += 1
        if count - index:
            out[size] = letters[tiles[index] + _CODES]
            size += 1
            if wide:
                out[size] = letters[tiles[index] + 2 * _CODES]
                size += 1
            index += 1
    return size


def write_maze(
    maze: "Rows",
    text: memoryview,
    write: Callable[[memoryview], object],
    style: str,
    ends: bool,
    solved: "Iterator[tuple[Any, Path]] | None",
    newline: bytes,
) -> None:
    """Send the rows that `maze` has left to `write`, in pieces put together in `text`.

    `solved` is from `solved_rows`, to draw a solution. `newline` is one byte or two.
    The loop is hot, so it looks nothing up twice.
    """
    wall_letters, cell_letters, wide = alphabets(style)
    tiles = Tiles(maze, bytearray() if solved else None)
    marked = ends or solved
    if marked:
        tiles.mark_gates(0, maze.width - 1, style == "blocks")
    total = 2 * maze.width + 1
    codes = bytearray(_CHUNK)
    full = len(text) - 2 * _CHUNK
    size = 0
    line = 2 * maze.y + (maze.y > 0)
    lay, first_end, last_end, end_size = tiles.lay, newline[0], newline[-1], len(newline)
    for row in _with_path(solved, tiles) if solved else maze.reused_rows():
        bits = row.bits
        while True:
            letters = cell_letters if line & 1 else wall_letters
            first = 0
            while first < total:
                count = total - first if total - first < _CHUNK else _CHUNK
                if size > full:
                    write(text[:size])
                    size = 0
                if marked:
                    lay(codes, line, bits, first, count)
                else:  # This saves a call.
                    lay_walls(first, count, codes, bits, total - 1 if line else 0, line & 1)
                size = tiles_to_text(size, text, letters, codes, count, wide)
                first += count
            text[size] = first_end
            size += end_size
            text[size - 1] = last_end
            line += 1
            if line & 1 and line > 1:  # The row's south wall is done.
                break
    write(text[:size])


def _with_path(solved: "Iterator[tuple[Any, Path]]", tiles: Tiles) -> Iterator[Any]:
    for row, path in solved:
        tiles.path, tiles.path_top = path.rows, row.y - 1
        yield row


def print_maze(maze: Any, style: str, ends: bool, solution: bool) -> None:
    text, solved = memoryview(bytearray(4 * _CHUNK)), None
    if style == "digits":
        from .digits import write_digits

        if solution:
            raise ValueError("digits hold only walls, so they cannot show a solution")
        maze.rewind()
        write_digits(maze, text, _print, bytearray(maze.row_bytes), ends, b"\n")
        return
    if solution:
        from ..solver import solved_rows  # Until it is needed, its room is left for wider mazes.

        solved = solved_rows(maze, reuse=True)
    elif maze.done:
        maze.rewind()
    write_maze(maze, text, _print, style, ends, solved, b"\n")


def _print(piece: memoryview) -> None:
    sys.stdout.write(str(piece, "ascii"))
