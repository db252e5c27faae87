"""Judges a maze: it is perfect if its border is shut, and it has no loop and one region."""

from ..errors import NotPerfect
from ..model import Cell, Source
from ..progress import SILENT, Reporter
from .sets import SetTracker

_BORDER = "the border is open at cell {},{}"
_LOOP = "a loop closes at cell {},{}"
_CUT_OFF = "the region around cell {},{} is cut off"

_WEST = 0x01
_EVERY_SOUTH = 0xAA


class Verifier:
    """Takes the rows of `maze` from `y` on, and raises NotPerfect at the first fault."""

    def __init__(self, maze: Source, y: int = 0, state: bytes = b"") -> None:
        if maze.imported.cut:
            raise NotPerfect(f"not whole: {maze.imported.cut}")
        self._maze = maze
        self._sets = SetTracker(maze.width, maze.effort, y, state)
        self.checkpoint = self._sets.checkpoint
        padding = 0xFF << 2 * ((maze.width - 1) % 4 + 1)
        self._west, self._east, self._south = map(_finder, (_WEST, padding, _EVERY_SOUTH))

    def add(self, band: bytes) -> None:
        sets, size, top = self._sets, self._maze.row_bytes, self._sets.y
        sets.add(band, self._maze.height)
        faults = [  # within a row, the first of these is named
            (_open_side(band[::size], self._west, 0, top), _BORDER),
            (_open_side(band[size - 1 :: size], self._east, self._maze.width - 1, top), _BORDER),
            (sets.loops.first, _LOOP),
            (self._open_bottom(band[-size:]) if sets.y == self._maze.height else None, _BORDER),
            (None if self._maze.imported.tile_map else sets.cut_off.first, _CUT_OFF),
        ]
        if found := [(cell, words) for cell, words in faults if cell]:
            cell, words = min(found, key=lambda fault: fault[0][1])
            raise NotPerfect("not perfect: " + words.format(*cell))
        # Solid tiles are cut off too, so only the count of regions tells anything.
        regions = sets.regions - self._maze.imported.solid_cells
        if self._maze.imported.tile_map and sets.y == self._maze.height and regions > 1:
            raise NotPerfect(f"not perfect: its open tiles form {regions:,} separate regions")

    def _open_bottom(self, row: bytes) -> Cell | None:
        byte = row.translate(self._south).find(1)
        if byte < 0:
            return None
        within = next(x for x in range(4) if row[byte] >> 2 * x & 2)
        return 4 * byte + within, self._sets.y - 1


def _finder(bits: int) -> bytes:
    """Return a table for `bytes.translate` that gives 1 for a byte with any of `bits`."""
    return bytes(bool(byte & bits) for byte in range(256))


def _open_side(edge: bytes, finder: bytes, x: int, top: int) -> Cell | None:
    row = edge.translate(finder).find(1)
    return None if row < 0 else (x, top + row)


def verify(maze: Source, *, reporter: Reporter = SILENT) -> None:
    """Raise a BadMaze unless `maze` has exactly one path between any two cells.

    `reporter` hears of progress.
    """
    maze.require_whole(reporter)
    verifier = Verifier(maze)
    for band in maze.metered("verifying", reporter=reporter):
        verifier.add(band)
