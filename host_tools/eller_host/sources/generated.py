"""A maze made on the PC: whole, or a window of it."""

import os
from collections.abc import Iterator
from typing import Any

from eller.core.rows import MAX_HEIGHT, row_bytes

from ..errors import EllerError
from ..model import Strip, whole_numbers
from ..progress import Meter, Reporter
from . import windows
from .braided import Braided, braided
from .kernel import KernelCursor, ParallelCursor, cores_to_use
from .producer import Cursor, Producer
from .windows import Box

_CHEAP_CELLS = 100_000  # so few that making them all is quicker than loading a compiled loop
_MOST_CELLS_ABOVE = 10**11  # about half an hour
_BOX_COST = 4  # of a cell in a box, or a step along an outline, against a cell of the kernel
_TILE = 1024  # a large window is settled in squares of this side
_MOST_STRIP_CELLS = 1 << 26


class Generated(Producer):
    """A maze that is made on the PC. Its arguments are those of `generate`."""

    def __init__(self, *arguments: Any, winding: bool | None = None, jobs: int | None = 1) -> None:
        super().__init__(*arguments, winding=winding)
        (self.jobs,) = whole_numbers("jobs", [_cores() if jobs is None else jobs], 1)
        if self.jobs < 1:
            raise EllerError("jobs must be 1 or more")

    def close(self) -> None:
        for cursor in list(self._passes):
            if isinstance(cursor, ParallelCursor):
                cursor.close()

    def strips(
        self, x: int, width: int, first: int, stop: int | None, reporter: Reporter
    ) -> Iterator[Strip]:
        self.check_whole(reporter)
        first, stop = self.span(first, stop)
        width, x = width + x % 4, x - x % 4
        stop_at = stop or MAX_HEIGHT
        all_cells = self.width * stop_at
        if stop is not None and all_cells > max(_CHEAP_CELLS, _BOX_COST * width * (stop - first)):
            meter = Meter("drawing", width * (stop - first), 0, reporter)
            most = min(windows.MOST_WORK, all_cells // _BOX_COST)
            rows = min(_TILE * max(1, _TILE // width), max(1, _MOST_STRIP_CELLS // width))
            while first < stop:
                part = Box(x, first, width, min(rows, stop - first))
                if not (band := self._settle(part, most, meter)):
                    break
                first += part.height
                self._windowed = max(self._windowed, first)
                yield Strip(x, width, band)
            if first < stop and all_cells > _MOST_CELLS_ABOVE:
                raise EllerError(
                    f"with this join and drop, the window at row {first:,} depends on sets that "
                    f"take more than {most:,} steps to follow, and the {all_cells:,} cells above "
                    "it are too many to make"
                )
        yield from super().strips(x, width, first, stop, reporter)

    def _settle(self, part: Box, most: int, meter: Meter) -> bytes | None:
        columns = []
        for x in range(part.x, part.x + part.width, _TILE):
            tile = part._replace(x=x, width=min(_TILE, part.x + part.width - x))
            if not (rows := windows.settle(self, tile, most, meter)):
                return None
            size = row_bytes(tile.width)
            columns.append([rows[at : at + size] for at in range(0, len(rows), size)])
            meter.add(tile.cells)
        return b"".join(piece for row in zip(*columns, strict=True) for piece in row)

    def _new_cursor(self, y: int, state: bytes) -> Cursor:
        if (jobs := cores_to_use(self, self.jobs)) > 1:
            return ParallelCursor(self, y, state, jobs)
        return KernelCursor(self, y, state)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def generate(
    width: int,
    height: int | None = None,
    seed: int | str | None = None,
    join: float | None = None,
    drop: float | None = None,
    *,
    winding: bool | None = None,
    braid: float = 0,
    jobs: int | None = 1,
) -> Generated | Braided[Generated]:
    """Return the maze that a board would make, as a source that is made on the PC.

    `width` and `height` are in cells, and with no height the maze is endless. `seed` is a number
    or a word, and is drawn if it is None. `braid` is the share of dead ends to open, from 0 to 1.
    `join` and `drop` are the chances, from 0 to 1, of a sideways and of a downward
    passage. With neither, they are chosen so that solutions wander, unless `winding` is False.
    `jobs` is how many cores may be used, and None is all of them.
    """
    return braided(Generated(width, height, seed, join, drop, winding=winding, jobs=jobs), braid)
