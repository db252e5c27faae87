"""Sources that make their maze as it is read, and can stop and go on at any row."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self
from weakref import WeakSet

from eller import Maze
from eller.core.recipe import Recipe
from eller.core.rows import MAX_HEIGHT

from ..errors import EllerError
from ..jit import compiler
from ..model import Source
from ..progress import SILENT, Meter, Reporter


class PcMaze(Maze):
    SLICE = 1 << 18  # there is no USB to serve, and calls cost more than cells


def kernel_at(maze: "Producer", height: int | None, y: int, state: bytes) -> Maze:
    kernel = PcMaze(maze.width, height, *maze.recipe, compiler=compiler(maze.effort))
    kernel.restore(y, state)
    return kernel


def make_rows(kernel: Maze, most: int) -> bytes:
    band, size = memoryview(bytearray(most * kernel.row_bytes)), 0
    while size < len(band) and not kernel.done:
        size += kernel.step(band[size:]) * kernel.row_bytes
    return bytes(band[:size])


class Finishing(Exception):
    """Ends a wait for rows that may no longer be wanted."""


class Cursor(ABC):
    """One pass's place in a maze. `y` is the number of its next row."""

    def __init__(self, maze: "Producer", y: int) -> None:
        self.maze = maze
        self.y = y
        self.height = maze.height  # that `make` works towards; the maze may be closed sooner

    @property
    def done(self) -> bool:
        return self.y >= (self.maze.height or MAX_HEIGHT)

    def read(self, most: int) -> bytes:
        """Return the next rows: no more than `most`, and at least one unless it is done."""
        return self.maze.read_for(self, most)

    @abstractmethod
    def checkpoint(self) -> bytes:
        """Return the sets that row `y` starts from."""

    @abstractmethod
    def make(self, most: int) -> bytes:
        """Return up to `most` rows from `y` on. Only `Producer.read_for` calls it."""


class Producer(Source):
    """A source that makes its rows. Its arguments are those of a Maze."""

    recipe: Recipe

    def __init__(self, *arguments: Any, winding: bool | None = None) -> None:
        try:
            maze = Maze(*arguments, winding=winding)
        except ValueError as error:
            raise EllerError(str(error)) from None
        super().__init__(maze.width, maze.height, maze.recipe)
        self._finishing = False
        self._lock = threading.RLock()
        self._passes: WeakSet[Cursor] = WeakSet()
        self._latest: Cursor | None = None  # kept, so that a pass that was left still counts
        self._windowed = 0  # the rows above this have been given out without a pass

    @property
    def plain(self) -> Self:
        return self

    def finish(self) -> None:
        """Make the next row the last. Safe to call from a signal handler or another thread.

        With several passes under way, that is the next row of the furthest.
        """
        self._finishing = True

    def cursor(self, y: int = 0, state: bytes | None = None) -> Cursor:
        """Return a new pass, from the top or from the checkpoint `state` at row `y`."""
        with self._lock:
            cursor = self._new_cursor(y, bytes(self.row_bytes) if state is None else state)
            self._passes.add(cursor)
        return cursor

    def bands(self, first: int = 0, stop: int | None = None) -> Iterator[bytes]:
        return self.metered("", first, stop)

    def metered(
        self, label: str, first: int = 0, stop: int | None = None, reporter: Reporter = SILENT
    ) -> Iterator[bytes]:
        """Yield the bands with progress, counting the rows above `first`, which are made too."""
        first, stop = self.span(first, stop)
        if first == stop:
            return
        cursor, meter = self.cursor(), Meter(label, stop and stop * self.width, 0, reporter)
        while True:
            wanted = cursor.y >= first
            until = (stop or MAX_HEIGHT) if wanted else first
            if not (band := cursor.read(min(self.band_rows, until - cursor.y))):
                return
            if wanted:
                yield band
            meter.add(len(band) // self.row_bytes * self.width)

    def rows_again(self, span: range, state: bytes) -> bytes:
        """Make them on the PC, which is quicker than asking a board a second time."""
        kernel = kernel_at(self, self.height, span.start, state)
        return make_rows(kernel, len(span))

    def check_whole(self, reporter: object) -> None:
        with self._lock:
            self._settle_height()

    def window(
        self, x: int, y: int, width: int, height: int, *, reporter: Reporter = SILENT
    ) -> bytes:
        self.check_whole(reporter)  # `finish` may have given it a height
        return super().window(x, y, width, height, reporter=reporter)

    def read_for(self, cursor: Cursor, most: int) -> bytes:
        """Do `Cursor.read`. Passes take turns, so that each sees where the maze is closed."""
        with self._lock:
            band = None
            while band is None:
                self._settle_height()
                with suppress(Finishing):
                    band = self._next_rows(cursor, most)
            cursor.y += len(band) // self.row_bytes
            self._latest = cursor
        return band

    @abstractmethod
    def _new_cursor(self, y: int, state: bytes) -> Cursor: ...

    def _settle_height(self) -> None:
        if self._finishing:
            self._finishing = False
            furthest = max([self._windowed, *(cursor.y for cursor in self._passes)])
            self.height = min(furthest + 1, self.height or MAX_HEIGHT)

    def _next_rows(self, cursor: Cursor, most: int) -> bytes:
        if cursor.done or most <= 0:
            return b""
        if self.height is None or self.height == cursor.height:
            return cursor.make(most)
        if before_last := self.height - 1 - cursor.y:
            return cursor.make(min(most, before_last))
        # Made here, so that a maze can be closed even when its board has gone.
        last = Maze(self.width, self.height, *self.recipe, compiler=compiler(self.width))
        last.restore(cursor.y, cursor.checkpoint())
        return bytes(next(last).bits)
