"""Keeps a reader's tiles in a temporary file, at one bit each, so that memory stays flat."""

import tempfile
import threading
import weakref

import numpy as np

from eller.core.rows import row_bytes

from ..model import Cell
from .sheet import AT_ONCE, Codes, Mask

_WEST_BITS, _SOUTH_BITS = 0x55, 0xAA  # in a byte of a packed row


class TileStore:
    """Takes lines of tiles, and gives them back as they were or as packed rows."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(AT_ONCE)  # noqa: SIM115
        self.close = weakref.finalize(self, self._file.close)  # which also runs if it is dropped
        self._lock = threading.Lock()
        self.size = 0, 0  # in tiles, across and down

    def add(self, walls: Mask) -> None:
        self.size = walls.shape[1], self.size[1] + len(walls)
        self._file.write(np.packbits(~walls, 1, "little").tobytes())

    def solid(self, first: int, stop: int) -> Mask:
        """Return which tiles are walls, in the lines from `first` up to `stop`."""
        return ~np.unpackbits(self._read(first, stop), 1, self.size[0], "little").view(bool)

    def is_open(self, tile: Cell) -> bool:
        (x, y), (columns, lines) = tile, self.size
        return 0 <= x < columns and 0 <= y < lines and self._read(y, y + 1)[0, x // 8] >> x % 8 & 1

    def rows_of_cells(self, first: int, stop: int) -> Codes:
        """Return these packed rows of a maze of cells, with its border closed."""
        width, height = self.size[0] // 2, self.size[1] // 2
        # Tile t of a row's two lines is bit t of the packed row.
        lines = self._read(2 * first + 1, 2 * stop + 1)[:, : row_bytes(width)]
        rows: Codes = (lines[::2] & _WEST_BITS | lines[1::2] & _SOUTH_BITS).view(np.uint8)
        rows[:, 0] &= 0xFE  # the left border
        rows[:, -1] &= 0xFF >> -2 * width % 8  # the right border
        if stop == height:
            rows[-1] &= _WEST_BITS
        return rows

    def rows_of_tiles(self, first: int, stop: int) -> Codes:
        """Return these packed rows of a tile map, with a door between any two open neighbours."""
        free = ~self.solid(first, stop + 1)
        count = stop - first
        doors = np.zeros((count, 2 * self.size[0]), bool)
        doors[:, 2::2] = free[:count, 1:] & free[:count, :-1]
        doors[: len(free) - 1, 1::2] = free[:-1] & free[1:]
        return np.packbits(doors, 1, "little")

    def _read(self, first: int, stop: int) -> Codes:
        """Return these lines, with a bit set for each open tile."""
        size = (self.size[0] + 7) // 8
        with self._lock:
            self._file.seek(first * size)
            data = self._file.read((stop - first) * size)
        return np.frombuffer(data, np.uint8).reshape(-1, size)
