"""What the page is shown: a maze that stands still, or one that a board is still sending."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from eller.maze import MAX_HEIGHT, row_bytes

from ..errors import BadMaze, Damaged, EllerError
from ..fileformat.reader import MazeFile, open_file
from ..link.streamed import Streamed
from ..model import Source
from ..progress import Meter, Reporter
from .shown import State, own_features, rows_to_show

TILE = 256  # cells a side. The page asks for walls a tile at a time
_QUIET_SECONDS = 3.0  # without a frame from the board, before the page is told

Explain = Callable[[BaseException], str]


class Tile(NamedTuple):
    """Packed rows. Those numbered in `lost` are blank, and `problem` says why."""

    rows: bytes
    lost: tuple[int, ...] = ()
    problem: str = ""


def _rows_in(maze: Source) -> int:
    return maze.rows if isinstance(maze, MazeFile) else maze.height or MAX_HEIGHT


class Scene:
    """A `maze` that is shown under `name`. `explain` words an error for the page."""

    def __init__(self, maze: Source, name: str, explain: Explain = str) -> None:
        self.maze, self.name, self.explain = maze, name, explain
        self._features = own_features(maze)
        self._problem = ""
        if isinstance(maze, MazeFile) and not maze.complete:
            try:
                list(maze.bands(max(0, maze.rows - 1)))
            except BadMaze as error:
                self._problem = explain(error)

    def facts(self) -> dict[str, object]:
        """Return what the page starts from."""
        return {
            "name": self.name,
            "width": self.maze.width,
            "tileMap": self.maze.tile_map,
            "state": self.state()._asdict(),
            **self._features,
        }

    def state(self) -> State:
        maze = self.maze
        problem = self._problem or (maze.cut and f"{self.name} seems not to be whole: {maze.cut}")
        return State(str(maze), maze.height, _rows_in(maze), problem=problem)

    def whole(self) -> Source:
        """Return the maze, to be read from top to bottom, or raise if it is not whole."""
        if self._problem:
            raise EllerError(self._problem)
        return self.maze

    def tile(self, column: int, row: int, reporter: Reporter) -> Tile:
        return self._tile_of(rows_to_show(self.maze), column, row, reporter)

    def close(self) -> None:
        self.maze.close()

    def _tile_of(self, maze: Source, column: int, row: int, reporter: Reporter) -> Tile:
        x, y = column * TILE, row * TILE
        width, height = min(TILE, maze.width - x), min(TILE, _rows_in(maze) - y)
        with suppress(Damaged):
            return Tile(maze.window(x, y, width, height, reporter=reporter))
        rows, lost, problem = [], [], ""
        for number in range(height):  # one bad block should not hide its neighbours
            try:
                rows.append(maze.window(x, y + number, width, 1, reporter=reporter))
            except Damaged as error:
                rows.append(bytes(row_bytes(width)))
                lost.append(number)
                problem = problem or self.explain(error)
        return Tile(b"".join(rows), tuple(lost), problem)


class LiveScene(Scene, Reporter):
    """Shows the file at `path` while `maze` is saved to it, with this as the reporter.

    What it hears is passed on to `reporter`.
    """

    maze: Streamed

    def __init__(
        self, maze: Streamed, path: str, name: str, explain: Explain, reporter: Reporter
    ) -> None:
        super().__init__(maze, name, explain)
        self._path, self._reporter = path, reporter
        self._begun = False  # until then, the path may hold the file that is to be replaced
        self._growing = True
        self._saved: Source | None = None

    def progress(self, meter: Meter) -> None:
        self._begun = True
        self._reporter.progress(meter)

    def end(self, error: BaseException | None = None) -> None:
        """Note that the saving is over, because of `error` if there is one."""
        if error:
            self._problem = f"The board's stream has stopped: {self.explain(error)}"
        if self._begun:
            self._saved = open_file(self._path)
        self._growing = False

    def state(self) -> State:
        growing, problem, rows = self._growing, self._problem, 0
        if self._saved:
            rows = _rows_in(self._saved)
        elif self._begun:
            with open_file(self._path) as so_far:
                rows = _rows_in(so_far)
        if growing and time.monotonic() - self.maze.heard > _QUIET_SECONDS:
            problem = "The board has stopped sending. Waiting for it to come back."
        return State(str(self.maze), self.maze.height, rows, growing, problem)

    def whole(self) -> Source:
        super().whole()
        if not self._saved:
            raise EllerError("the maze is still arriving")
        return self._saved

    def tile(self, column: int, row: int, reporter: Reporter) -> Tile:
        if self._saved:
            return self._tile_of(self._saved, column, row, reporter)
        if not self._begun:
            raise EllerError("no rows have arrived")
        with open_file(self._path) as so_far:
            return self._tile_of(so_far, column, row, reporter)

    def close(self) -> None:
        super().close()
        if self._saved:
            self._saved.close()
