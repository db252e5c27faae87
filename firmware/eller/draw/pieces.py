"""Narrow rows are drawn many at a time, because a call takes longer than drawing one of them."""

from ..compat import Iterator, Rows, ptr8


def pieces(maze: Rows, most: int, lines: int) -> Iterator[tuple[ptr8, int, int]]:
    """Cut the rows that `maze` has left, each drawn as `lines` lines, into at most `most` cells.

    Yield a batch of packed rows, the piece's first cell in the batch's lines, and its cells.
    """
    row_cells, size = lines * maze.width, maze.row_bytes
    if most < 2 * row_cells:  # A wide maze has no memory for a copy of its row.
        for row in maze.reused_rows():
            for first in range(0, row_cells, most):
                yield row.bits, first, min(most, row_cells - first)
        return
    batch = memoryview(bytearray(most // row_cells * size))
    while not maze.done:
        rows = 0
        while rows * size < len(batch) and not maze.done:
            rows += maze.step(batch[rows * size :])
        yield batch[: rows * size], 0, rows * row_cells
