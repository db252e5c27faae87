"""A receipt for a thermal printer: the very bytes that the firmware sends to its own."""

from collections.abc import Iterator
from typing import BinaryIO

from eller.printer import receipt

from ..errors import EllerError
from ..jit import compiler
from .format import Format, gigabytes_if_too_many
from .view import View

_DOTS_PER_ROW = receipt.DOTS**2  # if the row were the only cell


def _refuse_what_it_cannot_show(view: View) -> None:
    maze, drawing = view.maze, view.drawing
    if drawing.crop or maze.imported.tile_map:
        raise EllerError("a receipt shows a whole maze of thin walls, not a crop or a tile map")
    if maze.width > receipt.MAX_WIDTH:
        raise EllerError(f"a receipt has room for {receipt.MAX_WIDTH} columns, not {maze.width:,}")
    other_ends = view.ends and view.ends[:2] != maze.corners()[:2]
    other_gaps = set(maze.imported.gaps) - {(1, 0), (view.columns - 2, view.lines - 1)}
    if drawing.farthest or drawing.start or drawing.finish or other_ends or other_gaps:
        raise EllerError("a receipt can have no ends but the top left and the bottom right")


def write_escpos(view: View, file: BinaryIO) -> None:
    _refuse_what_it_cannot_show(view)  # again, now that its ends are known
    maze = view.maze

    def rows() -> Iterator[bytearray]:
        for band in maze.metered("drawing", reporter=view.reporter):
            for at in range(0, len(band), maze.row_bytes):
                yield bytearray(band[at : at + maze.row_bytes])

    def caption() -> str:
        return " ".join([f"{maze.width}x{maze.height}", *maze.words()])

    path = view.solution.window(0, 0, maze.width, view.height) if view.solution else None
    dots = view.height * _DOTS_PER_ROW / maze.width
    for piece, _ in receipt.pieces(maze, rows(), caption, path, compiler(dots), view.drawing.band):
        file.write(piece)


def _size_if_too_large(view: View) -> str | None:
    lines_of_dots = view.height * receipt.pitch_of(view.width)
    return gigabytes_if_too_many(lines_of_dots * receipt.LINE_BYTES)


ESCPOS = Format(
    write_escpos, _size_if_too_large, check=_refuse_what_it_cannot_show, options={"band"}
)
