"""A maze as the pieces that a stream is sent from: whole rows, or slices of a row.

Slices need only the sets to be kept, at two bits a column. A forced opening may then lie in a
slice that has gone, so each slice comes with a list of those late ones.
"""

from ..compat import const
from ..core import kernel
from ..core.recipe import Recipe
from ..core.rows import RowMaker, row_bytes, widest, widest_sliding
from .heap import Heap
from .protocol import COLUMN_SIZE, MAX_SLICE

_MAX_LATE = const(33)  # one for each set that can be open: the current one, and a full stack


class Feed(RowMaker):
    """`columns` is the width of a slice, or 0 for whole rows. A checkpoint is put in `sets`."""

    SLOTS = 1  # pieces that are held, if there is room
    STEP_CELLS = 16384  # between returns to bytecode: 10 ms on a Pico

    def __init__(
        self, size: tuple[int, int | None], recipe: Recipe, heap: Heap, columns: int
    ) -> None:
        if not 0 <= columns <= MAX_SLICE or columns % 4:
            raise ValueError(f"a slice must be a multiple of 4 columns, up to {MAX_SLICE}")
        self.columns = columns
        sets = self._allocate(size[0], heap)
        super().__init__(size, recipe, sets, columns or self.STEP_CELLS)
        self.piece = self._slots[0]
        self._rows = min(self.rows_per_step, len(self.piece) // self.row_bytes)
        if columns:
            kernel.slide(self.work)

    def next_piece(self) -> int:
        """Work for a few milliseconds on `piece`, and return its length once it is whole."""
        return self._fill(self.piece)

    def late(self) -> bytes | memoryview:
        """Return the late openings as a frame lists them, or nothing if the piece has none."""
        at = self.columns // 4
        if at and self.piece[at]:
            return self.piece[at : at + 1 + COLUMN_SIZE * self.piece[at]]
        return b""

    def pause(self) -> None:
        """Stop any work that goes on between calls. With one core there is none."""

    def _allocate(self, width: int, heap: Heap) -> memoryview:
        """Make the slots, and return the buffer for the sets."""
        size = row_bytes(width)
        most = widest_sliding(heap.size) if self.columns else widest(heap.size)
        if width > most:
            raise ValueError(f"too wide: the widest that fits is {most}")
        if self.columns:
            memory = heap.take(size)
            slot = self.columns // 4 + 1 + _MAX_LATE * COLUMN_SIZE
            self._slots = [memoryview(bytearray(slot)) for _ in range(self.SLOTS)]
        else:
            slot = max(size, self.STEP_CELLS // 4)  # Narrow rows share a piece.
            slots = self.SLOTS if size + self.SLOTS * slot <= heap.size else 1
            memory = heap.take(size + slots * slot)
            self._slots = [memory[size + n * slot : size + (n + 1) * slot] for n in range(slots)]
        return memory[:size]

    def _fill(self, slot: memoryview) -> int:
        """Work on a piece in `slot`. This allocates nothing, so the second core can run it."""
        if self.columns:
            return self._fill_slice(slot)
        return self.advance(slot, self._rows) * self.row_bytes

    def _fill_slice(self, slot: memoryview) -> int:
        work = self.work
        left = self.row_bytes - kernel.next_column(work) // 4
        self.advance(slot, 1)
        at, count = self.columns // 4, 0
        while (column := kernel.late(work, count)) >= 0:
            for byte in range(COLUMN_SIZE):
                slot[at + 1 + COLUMN_SIZE * count + byte] = column >> 8 * byte & 0xFF
            count += 1
        slot[at] = count
        return min(at, left)
