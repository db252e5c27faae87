"""What the page is shown: a maze that stands still, a file, or what a board is sending."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from secrets import token_hex
from typing import BinaryIO, NamedTuple

from eller.core.rows import MAX_HEIGHT, row_bytes

from ..errors import Damaged, EllerError
from ..fileformat.reader import MazeFile, open_file
from ..link.streamed import Streamed
from ..model import Source
from ..progress import SILENT, Meter, Reporter
from .checking import Check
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


def _version_of(path: str) -> str:
    """Return text that changes when the file does, or "" if it cannot be opened again."""
    with suppress(OSError):
        if os.path.isfile(path):
            return f"{os.path.getsize(path)}-{os.path.getmtime(path)}"
    return ""


class Scene:
    """A `maze` that is shown under `name`.

    `explain` words an error for the page, and `reporter` gets a note if the maze's file is broken.
    """

    _version = ""  # of its file, if it has one

    def __init__(
        self, maze: Source, name: str, explain: Explain = str, reporter: Reporter = SILENT
    ) -> None:
        self.maze, self.name, self.explain, self._reporter = maze, name, explain, reporter
        # The browser keeps walks under this. It leaves out the height, which a stream learns late.
        self.identity = f"{maze.width} {maze.braid:g} {maze.recipe or self._version or token_hex()}"
        self._features = own_features(maze)
        self._check = Check(maze, self._report) if isinstance(maze, MazeFile) else None

    def facts(self) -> dict[str, object]:
        """Return what the page starts from."""
        return {
            "name": self.name,
            "identity": self.identity,
            "width": self.maze.width,
            "tileMap": self.maze.imported.tile_map,
            "state": self.state()._asdict(),
            **self._features,
        }

    def state(self) -> State:
        maze, check = self.maze, self._check
        problem = maze.imported.cut and f"{self.name} seems not to be whole: {maze.imported.cut}"
        state = State(str(maze), maze.height, _rows_in(maze), problem=problem)
        if not (check and isinstance(maze, MazeFile)):
            return state
        return state._replace(
            checking=not check.done,
            lost=check.lost,
            problem=self.explain(check.error) if check.error else "",
            whole=maze.complete and not check.error,
        )

    def renewed(self) -> "Scene":
        """Return the scene for a page that is being loaded: a new one, if the file has changed."""
        return self

    def whole(self) -> Source:
        """Return the maze, to be read from top to bottom, or raise if it is not whole."""
        if self._check and self._check.error:
            raise EllerError(self.explain(self._check.error))
        return self.maze

    def tile(self, column: int, row: int, reporter: Reporter) -> Tile:
        return self._tile_of(rows_to_show(self.maze), column, row, reporter)

    def close(self) -> None:
        if self._check:
            self._check.stop()
        self.maze.close()

    def _report(self, error: Exception) -> None:
        self._reporter.note(self.explain(error))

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


class FileScene(Scene):
    """The maze that `open_maze` gives from the file at `path`, which may be mended meanwhile."""

    def __init__(
        self,
        path: str,
        open_maze: Callable[[], Source],
        name: str,
        explain: Explain,
        reporter: Reporter,
    ) -> None:
        self._path, self._version = path, _version_of(path)
        self._reopen = partial(FileScene, path, open_maze, name, explain, reporter)
        self._successor: Scene | None = None
        super().__init__(open_maze(), name, explain, reporter)

    def state(self) -> State:
        return super().state()._replace(version=self._latest_version())

    def facts(self) -> dict[str, object]:
        state = self.state()._replace(version=self._version)
        return super().facts() | {"state": state._asdict()}

    def renewed(self) -> Scene:
        if self._has_changed():
            self._successor = self._reopen()  # this one stays open, as requests may be reading it
        return self._successor or self

    def close(self) -> None:
        super().close()
        if self._successor:
            self._successor.close()

    def _latest_version(self) -> str:
        return self._version and (_version_of(self._path) or self._version)

    def _has_changed(self) -> bool:
        return self._latest_version() != self._version

    def _report(self, error: Exception) -> None:
        if not self._has_changed():  # or else it may only have been read while it was written
            super()._report(error)


class LiveScene(Scene, Reporter):
    """Shows the file at `path` while `maze` is saved to it, with this as the reporter.

    What it hears is passed on to `reporter`.
    """

    maze: Streamed

    def __init__(
        self, maze: Streamed, path: str, name: str, explain: Explain, reporter: Reporter
    ) -> None:
        super().__init__(maze, name, explain, reporter)
        self._path = path
        self._problem = ""
        self._file: BinaryIO | None = None  # It is kept open, as the user may rename it.
        self._reading = threading.Lock()
        self._growing = True
        self._saved: FileScene | None = None

    def progress(self, meter: Meter) -> None:
        # Before the first rows, the path may hold the file that is to be replaced.
        self._file = self._file or open(self._path, "rb", buffering=0)  # noqa: SIM115
        self._reporter.progress(meter)

    def end(self, error: BaseException | None = None) -> None:
        """Note that the saving is over, because of `error` if there is one."""
        if error:
            self._problem = f"The board's stream has stopped: {self.explain(error)}"
        with self._reading:
            if self._file:
                self._saved = FileScene(self._path, self._open, self.name, self.explain, SILENT)
        self._growing = False

    def state(self) -> State:
        growing, problem, rows = self._growing, self._problem, 0
        with self._reading:
            if self._saved:
                saved = self._saved.state()
                return saved._replace(problem=problem or saved.problem)
            if self._file:
                rows = self._open().rows
        if growing and time.monotonic() - self.maze.heard > _QUIET_SECONDS:
            problem = "The board has stopped sending. Waiting for it to come back."
        return State(str(self.maze), self.maze.height, rows, growing, problem, whole=False)

    def renewed(self) -> Scene:
        renewed = self._saved and self._saved.renewed()
        return renewed if renewed and renewed is not self._saved else self

    def whole(self) -> Source:
        if self._problem:
            raise EllerError(self._problem)
        if not self._saved:
            raise EllerError("the maze is still arriving")
        return self._saved.whole()

    def tile(self, column: int, row: int, reporter: Reporter) -> Tile:
        if not self._file:
            raise EllerError("no rows have arrived")
        with self._reading:
            if not self._saved:
                return self._tile_of(self._open(), column, row, reporter)
        return self._saved.tile(column, row, reporter)

    def close(self) -> None:
        super().close()
        if opened := self._saved or self._file:
            opened.close()

    def _open(self) -> MazeFile:
        """Return the rows so far. Once they are saved, it is whatever has since taken the path."""
        assert self._file
        return open_file(self._path) if self._saved else MazeFile(self._file, self._path)
