"""A generated or streamed maze with some of its dead ends opened, by the firmware's filter."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

from eller.braid import REACH, Braider, bytes_needed
from eller.core.recipe import chance
from eller.core.rows import row_bytes

from ..errors import EllerError
from ..jit import compiler
from ..model import Source, Strip, effort, group_rows
from ..progress import SILENT, Reporter
from .producer import Cursor, Producer, kernel_at, make_rows

_Plain = TypeVar("_Plain", bound=Producer)

_MARGIN = 4  # columns on each side of a strip: REACH, rounded up to whole bytes


def braided(maze: _Plain, share: float) -> "_Plain | Braided[_Plain]":
    """Return `maze` with that `share` of its dead ends opened, which for 0 is `maze` itself."""
    try:
        share = chance("braid", share)
    except ValueError as error:
        raise EllerError(str(error)) from None
    return Braided(maze, share) if share else maze


class Braided(Source, Generic[_Plain]):
    """The maze `plain`, less the share `braid` of its dead ends. `finish` closes an endless one."""

    def __init__(self, plain: _Plain, braid: float) -> None:
        self._plain, self.braid = plain, braid
        super().__init__(plain.width, plain.height, plain.recipe)
        self.finish = plain.finish

    @property
    def plain(self) -> _Plain:
        return self._plain

    @property
    def height(self) -> int | None:
        return self._plain.height

    @height.setter
    def height(self, height: int | None) -> None:
        self._plain.height = height

    def check_whole(self, reporter: Reporter) -> None:
        self._plain.check_whole(reporter)

    def close(self) -> None:
        self._plain.close()

    def cursor(self, y: int = 0, state: bytes | None = None) -> Cursor:
        """Return a new pass, from the top or from the checkpoint `state` at row `y`."""
        return _BraidCursor(self, y, state or bytes(self.row_bytes))

    def bands(self, first: int = 0, stop: int | None = None) -> Iterator[bytes]:
        return (strip.rows for strip in self.strips(0, self.width, first, stop, SILENT))

    def strips(
        self, x: int, width: int, first: int, stop: int | None, reporter: Reporter
    ) -> Iterator[Strip]:
        first, end = self.span(first, stop)
        if first == end:
            return
        left, top = max(0, x - x % 4 - _MARGIN), max(0, first - REACH)
        columns = min(self.width, 4 * row_bytes(x + width) + _MARGIN) - left
        around = self._plain.strips(left, columns, top, stop and stop + REACH, reporter)
        y, size = top, row_bytes(columns)
        for rows in self._filtered(around, left, columns, top, end):
            if wanted := rows[max(0, first - y) * size : end and max(0, end - y) * size]:
                yield Strip(left, columns, bytes(wanted))
            y += len(rows) // size

    def _filtered(
        self, strips: Iterable[Strip], left: int, columns: int, top: int, end: int | None
    ) -> Iterator[bytearray]:
        """Yield the braided rows from `top` on. Those near an edge that is no border are wrong."""
        size, work = row_bytes(columns), effort(columns, end - top) if end else self.effort
        memory, seed = bytearray(bytes_needed(size)), self._plain.recipe.seed
        braider = Braider(columns, (left, top), seed, self.braid, memory, compiler(work))
        for strip in strips:
            rows = _only_columns(strip, left, size)
            yield rows[: braider.add(rows) * size]
        rows = bytearray(REACH * size)
        yield rows[: braider.add(rows, blank=True) * size]


class _BraidCursor(Cursor):
    """A pass over a braid. Its checkpoint is that of the plain maze, REACH rows further up."""

    def __init__(self, maze: Braided[Any], y: int, state: bytes) -> None:
        super().__init__(maze.plain, y)
        top = max(0, y - REACH)
        self._plain = maze.plain.cursor(top, state)
        self._checkpoints = deque([(top, state)], maxlen=3)  # by row, up to a group ahead
        self._bands = maze._filtered(self._plain_strips(), 0, maze.width, top, None)
        self._ready = bytearray()
        self._unwanted = (y - top) * maze.row_bytes  # at the start of `_ready`

    def read(self, most: int) -> bytes:
        band = b"" if self.done else self.make(most)
        self.y += len(band) // self.maze.row_bytes
        return band

    def make(self, most: int) -> bytes:
        while len(self._ready) <= self._unwanted:
            self._ready += next(self._bands)
        end = self._unwanted + most * self.maze.row_bytes
        band = bytes(self._ready[self._unwanted : end])
        del self._ready[:end]
        self._unwanted = 0
        return band

    def checkpoint(self) -> bytes:
        wanted = max(0, self.y - REACH)
        y, state = max(known for known in self._checkpoints if known[0] <= wanted)
        kernel = kernel_at(self.maze, self.maze.height, y, state)
        make_rows(kernel, wanted - y)
        return kernel.checkpoint()[1]

    def _plain_strips(self) -> Iterator[Strip]:
        """Yield the plain rows, and keep the checkpoints that an .eller file will want."""
        plain, group = self._plain, group_rows(self.maze.width)
        while rows := plain.read(group - (plain.y + REACH) % group):
            if not ((plain.y + REACH) % group or plain.done):
                self._checkpoints.append((plain.y, plain.checkpoint()))
            yield Strip(0, self.maze.width, rows)


def _only_columns(strip: Strip, left: int, size: int) -> bytearray:
    """Return `size` bytes of each row from the column `left` on. A strip may have more."""
    stride = row_bytes(strip.width)
    if stride == size:
        return bytearray(strip.rows)
    starts = range((left - strip.x) // 4, len(strip.rows), stride)
    return bytearray().join(strip.rows[at : at + size] for at in starts)
