"""Mazes as text."""

import sys

from ..compat import Any, Callable, Iterator, Rows, const, micropython, ptr8
from .pieces import pieces
from .tiles import OPEN, WALL, Tiles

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


@micropython.viper
def walls_to_text(
    at: int, bit: int, out: ptr8, batch: ptr8, letters: ptr8, size: int,
    first: int, count: int, width: int,
) -> int:  # fmt: skip
    # Writes `count` cells of the batch's lines, from the cell `first` on, and returns their length.
    # A row has a line of west walls, then one of south walls. A cell has `size` letters in each:
    # an edge, then a filling. `letters` has both for a west wall, none, a south wall and none.
    # `at` and `bit` are arguments only to get registers.
    line = first // width
    x = first % width
    while count:
        cells = count if count < width - x else width - x
        bit = (line >> 1) * ((width + 3) >> 2 << 3) + 2 * x + (line & 1)
        stop = bit + 2 * cells
        kind = 4 * (line & 1)
        wall_edge, wall_filling = letters[kind], letters[kind + 1]
        open_edge, open_filling = letters[kind + 2], letters[kind + 3]
        while stop - bit:
            if (batch[bit >> 3] >> (bit & 7)) & 1:
                out[at] = open_edge
                out[at + 1] = open_filling
                out[at + 2] = open_filling
            else:
                out[at] = wall_edge
                out[at + 1] = wall_filling
                out[at + 2] = wall_filling
            at += size
            bit += 2
        if x + cells == width:
            out[at] = wall_edge
            out[at + 1] = 13  # CR
            out[at + 2] = 10  # LF
            at += 3
        count -= cells
        line += 1
        x = 0
    return at


def write_maze(
    maze: Rows,
    text: memoryview,
    write: Callable[[memoryview], object],
    style: str,
    ends: bool,
    solved: "Iterator[Any] | None",
) -> None:
    """Send the rows that `maze` has left to `write`, in pieces put together in `text`.

    `solved` is from `solved_rows`, to draw a solution. Lines end with CR and LF.
    """
    wall_letters, cell_letters, wide = alphabets(style)
    if not (ends or solved):
        return _write_walls(maze, text, write, style)
    tiles = Tiles(maze, bytearray() if solved else None)
    tiles.mark_gates(0, maze.width - 1, style == "blocks")
    total, codes, size = 2 * maze.width + 1, bytearray(_CHUNK), 0
    full = len(text) - 2 * _CHUNK
    line = 2 * maze.y + (maze.y > 0)
    for row in tiles.following(solved) if solved else maze.reused_rows():
        while True:
            letters = cell_letters if line & 1 else wall_letters
            for first in range(0, total, _CHUNK):
                count = min(total - first, _CHUNK)
                if size > full:
                    write(text[:size])
                    size = 0
                tiles.lay(codes, line, row.bits, first, count)
                size = tiles_to_text(size, text, letters, codes, count, wide)
            text[size], text[size + 1] = b"\r\n"
            size += 2
            line += 1
            if line & 1 and line > 1:  # The row's south wall is done.
                break
    write(text[:size])


def _write_walls(
    maze: Rows, text: memoryview, write: Callable[[memoryview], object], style: str
) -> None:
    """With nothing to mark, the text comes straight from the rows, which is much faster."""
    places, width = STYLES[style], maze.width
    west = [places["side"][tile] + places["cell"][OPEN][0] for tile in (WALL, OPEN)]
    south = [places["post"][WALL] + places["floor"][tile][0] for tile in (WALL, OPEN)]
    floor = (places["post"][WALL] + places["floor"][WALL]).encode()
    letters, size = bytearray("".join(west + south).encode()), len(floor)
    most = (len(text) - 3) * width // (size * width + 3)  # cells, with room for each line's end
    if maze.y == 0:
        text[: size * _CHUNK] = floor * _CHUNK
        for first in range(0, width, _CHUNK):
            write(text[: size * min(_CHUNK, width - first)])
        write(memoryview(floor[:1] + b"\r\n"))
    for batch, first, count in pieces(maze, most, 2):
        write(text[: walls_to_text(0, 0, text, batch, letters, size, first, count, width)])


def print_maze(maze: Any, style: str, ends: bool, solution: bool) -> None:
    text, solved = memoryview(bytearray(4 * _CHUNK)), None
    if style == "digits":
        from .digits import write_digits

        if solution:
            raise ValueError("digits hold only walls, so they cannot show a solution")
        maze.rewind()
        write_digits(maze, text, _print, bytearray(maze.row_bytes), ends)
        return
    if solution:
        from ..solver import solved_rows  # Until it is needed, its room is left for wider mazes.

        solved = solved_rows(maze, reuse=True)
    elif maze.done:
        maze.rewind()
    write_maze(maze, text, _print, style, ends, solved)


def _print(piece: memoryview) -> None:
    sys.stdout.write(str(piece, "ascii").replace("\r", ""))
