"""Writes .eller files, so that whatever stops the writer leaves one that resumes."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

from .errors import Damaged, EllerError, Unfinished
from .files import PathLike, require_free, sole_writer
from .mazefile import END, Layout, MazeFile
from .producer import Generated, Producer
from .progress import Meter
from .source import Source


class _Writer:
    """Appends to a file from row `y` on. `pending` is the rows before `y` in its block."""

    def __init__(self, file: BinaryIO, maze: Source, y: int = 0, pending: bytes = b"") -> None:
        self._file = file
        self._maze = maze
        self._layout = Layout(maze.width, maze.recipe)
        self._block = y // self._layout.block_rows
        self._pending = pending
        self._height = maze.height

    def write_all(self) -> None:
        self._cut()
        try:
            self._append_rows()
            self._write_pending()
            os.fsync(self._file.fileno())  # the mark must not reach the disk before the rows
            self._write(END)
        except BaseException:
            with suppress(OSError):
                self._cut()
                self._write_pending()
            raise

    def _append_rows(self) -> None:
        maze, layout = self._maze, self._layout
        if not isinstance(maze, Producer):
            for band in maze.metered("writing"):
                self._append(band, lambda: bytes(maze.row_bytes))
            return
        meter = Meter("making", maze.height and maze.height * maze.width, maze.y * maze.width)
        while maze.y != maze.height:
            band = maze.read(layout.group_rows - maze.y % layout.group_rows)
            if maze.height != self._height:
                self._height = maze.height
                self._file.seek(0)
                self._write(layout.header(maze.height))
                self._cut()
            # No set goes on below the last row.
            ended = maze.y == maze.height
            self._append(band, (lambda: bytes(maze.row_bytes)) if ended else maze.checkpoint)
            meter.add(len(band) // maze.row_bytes * maze.width)

    def _append(self, band: bytes, checkpoint: Callable[[], bytes]) -> None:
        layout = self._layout
        size = layout.block_rows * layout.row_bytes
        rows = self._pending + band
        whole = len(rows) - len(rows) % size
        blocks = []
        for index, start in enumerate(range(0, whole, size), self._block):
            body = rows[start : start + size]
            if (index + 1) % layout.group_blocks == 0:
                body += checkpoint()
            blocks.append(layout.seal(index, body))
        self._write(b"".join(blocks))
        self._block, self._pending = self._block + len(blocks), rows[whole:]

    def _write_pending(self) -> None:
        if self._pending:
            self._write(self._layout.seal(self._block, self._pending))

    def _cut(self) -> None:
        self._file.truncate(
            self._file.seek(self._layout.size(self._block * self._layout.block_rows))
        )

    def _write(self, data: bytes) -> None:
        while data:
            data = data[self._file.write(data) :]


def save(maze: Source, path: PathLike, force: bool = False) -> None:
    """Write an .eller file. If a generated or streamed maze is cut short, `resume` continues it."""
    if isinstance(maze, MazeFile):
        raise EllerError(f"{maze.name} is an .eller file already: copy it")
    require_free(path, force)
    if isinstance(maze, Producer):
        maze.restore(0, bytes(maze.row_bytes))  # finds the board, before any file is touched
    with sole_writer(path, os.O_CREAT | (0 if force else os.O_EXCL)) as file:
        file.truncate(0)
        file.seek(0)
        file.write(Layout(maze.width, maze.recipe).header(maze.height))
        _Writer(file, maze).write_all()


def _last_good_rows(stored: MazeFile, stop: int) -> tuple[int, bytes, list[bytes]]:
    """The last good checkpoint at or before row `stop`: its row, its state, the blocks after it."""
    layout = stored.layout
    group, state = stop // layout.group_rows, bytes(layout.row_bytes)
    while group:
        if block := stored.block(group * layout.group_blocks - 1):
            state = block[1]
            break
        group -= 1
    blocks = []
    for y in range(group * layout.group_rows, stop, layout.block_rows):
        block = stored.block(y // layout.block_rows)
        if not block:
            break
        blocks.append(block[0][: (stop - y) * layout.row_bytes])
    return group * layout.group_rows, state, blocks


def resume(
    path: PathLike,
    make: Callable[[int, int | None, int, float, float], Producer] = Generated,
    finish: bool = False,
    repair: bool = False,
) -> Source:
    """Continue an unfinished file with rows from `make(width, height, seed, join, drop)`.

    `finish` closes it where it stands. `repair` reads it all, and goes on from any damage.
    """
    with sole_writer(path) as file:
        stored = MazeFile(file, os.fspath(path))
        good = stored.rows
        if stored.complete or repair:
            good = 0
            try:
                for band in stored.metered("checking"):
                    good += len(band) // stored.row_bytes
                return stored
            except (Damaged, Unfinished):
                if not repair:
                    raise
        if stored.recipe is None:
            raise EllerError(f"{path} was read from text, so it has no seed to continue from")

        # The last row is always made again: there is then at least one row to write.
        y, state, blocks = _last_good_rows(stored, min(good, (stored.height or good + 1) - 1))
        replay = Generated(stored.width, stored.height, *stored.recipe)
        try:
            replay.restore(y, state)
        except ValueError as error:
            raise Damaged(f"{path} is damaged at row {y:,}: {error}") from None
        for rows in blocks:
            if replay.read(len(rows) // stored.row_bytes) != rows:
                raise Damaged(f"{path} is damaged: rows after {y:,} are not those of its seed")
        pending = blocks[-1] if replay.y % stored.layout.block_rows else b""

        with (Generated if finish else make)(stored.width, stored.height, *stored.recipe) as maze:
            maze.restore(replay.y, replay.checkpoint())
            if finish:
                maze.finish()
            _Writer(file, maze, maze.y, pending).write_all()
        return maze
