"""Runs the kernel over one maze. A `Maze` and a stream's `Feed` both stand on this."""

from ..compat import Any, Compiler, as_written, const, ptr8
from . import kernel
from .recipe import Recipe, whole

MAX_WIDTH = const(4_000_000)
MAX_HEIGHT = 1 << 40
SLICE = const(8192)  # cells between returns to bytecode: 16 ms in viper on a Pico

_ROW_COST = const(16)  # Starting a row takes about as long as this many cells.


def row_bytes(width: int) -> int:
    return (width + 3) >> 2


def widest(size: int) -> int:
    """Return how many columns fit in `size` bytes, at four bits each."""
    return size // 2 * 4


def widest_sliding(size: int) -> int:
    """The same for a stream in slices, which takes two bits a column."""
    return 4 * size


def checked_size(width: int, height: int | None) -> tuple[int, int | None]:
    width = whole("width", width, 1, MAX_WIDTH)
    return width, None if height is None else whole("height", height, 1, MAX_HEIGHT)


class RowMaker:
    """Makes a maze's rows, in steps of `cells`. All that it remembers of them is in `sets`.

    The kernel checks no bounds. So the size must come from `checked_size`, and `sets` must be as
    long as a row.
    """

    def __init__(
        self,
        size: tuple[int, int | None],
        recipe: Recipe,
        sets: memoryview,
        cells: int,
        compiler: Compiler = as_written,
    ) -> None:
        self.width, self.height = size
        self.recipe, self.sets, self.row_bytes = recipe, sets, len(sets)
        self.rows_per_step = cells // (self.width + _ROW_COST) or 1
        self.work = kernel.new_work(self.width, recipe.seed, cells)
        self._compiler = compiler
        self._advance = compiler(kernel.advance)
        self.rewind()

    @property
    def y(self) -> int:
        return kernel.next_row(self.work)

    @property
    def done(self) -> bool:
        return kernel.is_done(self.work)

    def advance(self, out: ptr8, rows: int) -> int:
        """Put up to `rows` rows in `out`, which must have room for them, and return how many.

        A row that is longer than a step takes several calls, all with the same `out`.
        """
        return self._advance(self.work, self.sets, out, rows)

    def least_height(self) -> int:
        """Return the height at which the first row that is not yet begun would be the last."""
        return self.y + 1 + (kernel.next_column(self.work) > 0)

    def set_height(self, height: int | None) -> None:
        if self.least_height() > (self.height or MAX_HEIGHT):
            raise ValueError("the maze is closed: rewind it first")
        if height is not None:
            height = whole("height", height, self.least_height(), MAX_HEIGHT)
        self.height = height
        kernel.set_rows(self.work, self.y, (height or MAX_HEIGHT) - 1)

    def sets_between_rows(self) -> memoryview:
        if kernel.next_column(self.work):
            raise ValueError("no checkpoint in the middle of a row")
        return self.sets

    def restore(self, y: int, state: bytes | ptr8) -> None:
        y = whole("the checkpoint's row", y, 0, (self.height or MAX_HEIGHT) - 1)
        if len(state) != self.row_bytes:
            raise ValueError(f"a checkpoint of this width has {self.row_bytes} bytes")
        nesting: Any = self._compiler(kernel.nesting)  # It only reads, so bytes are safe.
        depth = first = 0
        while depth >= 0 and first < self.width:
            depth = nesting(state, first, min(first + SLICE, self.width), depth)
            first += SLICE
        padding = state[-1] >> 2 * ((self.width - 1) % 4 + 1)
        if depth or padding or (y == 0 and any(state)):
            raise ValueError("not a checkpoint: its sets do not pair up")
        self.sets[:] = state
        self._start_at(y)

    def rewind(self) -> None:
        self._compiler(kernel.fill)(self.sets, self.row_bytes, 0)
        self._start_at(0)

    def _start_at(self, y: int) -> None:
        _, join, drop = self.recipe.numbers()
        kernel.restart(self.work, join, drop)
        kernel.set_rows(self.work, y, (self.height or MAX_HEIGHT) - 1)
