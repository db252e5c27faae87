"""Sources that make their maze as it is read, and can stop and go on at any row."""

from abc import abstractmethod
from collections.abc import Iterator

from eller import Maze, kernel
from eller.maze import DROP, JOIN

from .errors import EllerError
from .jit import compiled
from .source import Recipe, Source


class Finishing(Exception):
    """Ends a wait for rows that are no longer wanted."""


class Producer(Source):
    recipe: Recipe

    def __init__(
        self, width: int, height: int | None, seed: int | None, join: float, drop: float
    ) -> None:
        try:
            maze = Maze(width, height, seed, join, drop)
        except ValueError as error:
            raise EllerError(str(error)) from None
        super().__init__(width, height, Recipe(maze.seed, maze.join, maze.drop))
        self.y = 0
        self._finishing = False

    def finish(self) -> None:
        """Make the next row the last. Safe to call from a signal handler or another thread."""
        self._finishing = True

    def read(self, most: int) -> bytes:
        """The next rows: at least one, at most `most`."""
        try:
            self._check_finishing()
            band = self._make(most)
        except Finishing:
            # Made here, so that a maze can be closed even when its board has gone.
            last = Maze(self.width, self.y + 1, *self.recipe)
            last.advance = compiled(kernel.advance, self.width)
            last.restore(self.y, self.checkpoint())
            band = bytes(next(last).bits)
            self.height = self.y + 1
        self.y += len(band) // self.row_bytes
        return band

    def bands(self, first: int = 0, stop: int | None = None) -> Iterator[bytes]:
        self._finishing &= self.y == 0
        if self.y:
            self.restore(0, bytes(self.row_bytes))
        while self.y not in (stop, self.height):
            skipping = self.y < first
            until = first if skipping else stop or self.y + self.band_rows
            band = self.read(min(self.band_rows, until - self.y))
            if not skipping:
                yield band

    @abstractmethod
    def checkpoint(self) -> bytes:
        """The sets that row `y` starts from."""

    @abstractmethod
    def restore(self, y: int, state: bytes) -> None: ...

    @abstractmethod
    def _make(self, most: int) -> bytes: ...

    def _check_finishing(self) -> None:
        if self._finishing:
            raise Finishing


class _PcMaze(Maze):
    SLICE = 1 << 18  # there is no USB to serve, and calls cost more than cells


class Generated(Producer):
    """The firmware's kernel, run on the PC."""

    def __init__(
        self, width: int, height: int | None, seed: int | None, join: float, drop: float
    ) -> None:
        super().__init__(width, height, seed, join, drop)
        self._maze = _PcMaze(width, height, *self.recipe)
        self._band = memoryview(bytearray(self.band_rows * self.row_bytes))

    def checkpoint(self) -> bytes:
        return bytes(self._maze.state)

    def restore(self, y: int, state: bytes) -> None:
        self._maze.height = self.height
        self._maze.restore(y, state)
        self.y = y

    def close(self) -> None:
        """Nothing is held open."""

    def _make(self, most: int) -> bytes:
        self._maze.advance = compiled(kernel.advance, self.cells)
        size, limit = 0, min(most, self.band_rows) * self.row_bytes
        while size < limit and not self._maze.done:
            size += self._maze.step(self._band[size:limit]) * self.row_bytes
        return bytes(self._band[:size])


def generate(
    width: int,
    height: int | None = None,
    seed: int | None = None,
    join: float = JOIN,
    drop: float = DROP,
) -> Generated:
    """The maze that a board would make, made on the PC. With no height it is endless."""
    return Generated(width, height, seed, join, drop)
