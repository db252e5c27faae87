"""Writes .eller files, so that whatever stops the writer leaves one that resumes."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

from ..errors import EllerError
from ..files import PathLike, replacing, require_disk_space, require_free, sole_writer
from ..model import Source
from ..progress import SILENT, Meter, Reporter
from ..sources.braided import Braided
from ..sources.producer import Cursor, Producer
from .layout import END, HEADER_SIZE, Layout
from .reader import MazeFile


class Writer:
    """Appends to a file from row `y` on. `pending` is the rows before `y` in its block."""

    def __init__(self, file: BinaryIO, layout: Layout, y: int = 0, pending: bytes = b"") -> None:
        self._file = file
        self._layout = layout
        self._block = y // layout.block_rows
        self._pending = pending

    def write_all(self, rows: Source | Cursor, reporter: Reporter) -> None:
        """Write the rest of the rows, and then the end mark."""
        maze = rows.maze if isinstance(rows, Cursor) else rows
        self._set_height(maze.height)
        try:
            if isinstance(rows, Cursor):
                self._append_made(rows, reporter)
            else:
                for band in rows.metered("writing", reporter=reporter):
                    self._append(band, self._no_sets)
            self._write_pending()
            os.fsync(self._file.fileno())  # the mark must not reach the disk before the rows
            self._write(END)
        except BaseException:
            with suppress(OSError):
                self._cut()
                self._write_pending()
            raise

    def _append_made(self, cursor: Cursor, reporter: Reporter) -> None:
        maze, group_rows = cursor.maze, self._layout.group_rows
        total = maze.height and maze.height * maze.width
        meter = Meter("making", total, cursor.y * maze.width, reporter)
        while band := cursor.read(group_rows - cursor.y % group_rows):
            if maze.height != self._height:
                self._set_height(maze.height)
            self._append(band, self._no_sets if cursor.done else cursor.checkpoint)
            meter.add(len(band) // maze.row_bytes * maze.width)

    def _no_sets(self) -> bytes:
        """Return the blank checkpoint that follows the last row, or any row with no recipe."""
        return bytes(self._layout.row_bytes)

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

    def _set_height(self, height: int | None) -> None:
        self._height = height
        self._file.seek(0)
        self._write(self._layout.header(height))
        self._cut()

    def _write_pending(self) -> None:
        if self._pending:
            self._write(self._layout.seal(self._block, self._pending))

    def _cut(self) -> None:
        """Drop all that follows the last whole block."""
        self._file.truncate(
            self._file.seek(self._layout.size(self._block * self._layout.block_rows))
        )

    def _write(self, data: bytes) -> None:
        while data:
            data = data[self._file.write(data) :]


def save(maze: Source, path: PathLike, force: bool = False, *, reporter: Reporter = SILENT) -> None:
    """Write `maze` to the .eller file at `path`.

    `force` replaces an existing file, and `reporter` hears of progress. If a generated or streamed
    maze is cut short, `resume` continues its file.
    """
    if isinstance(maze, MazeFile):
        raise EllerError(f"{maze.name} is an .eller file already: copy it")
    if maze.imported.tile_map:
        raise EllerError("an .eller file cannot hold a tile map: write it as text or an array")
    require_free(path, force)
    if maze.imported.gaps:
        reporter.note("an .eller file keeps no gaps, so the border is closed in it")
    if maze.imported.has_ends:
        reporter.note("an .eller file keeps no ends, so it will be solved from corner to corner")
    if os.path.exists(path):
        with sole_writer(path):  # raises if another program is writing it
            pass
    layout = Layout(maze.width, maze.recipe, maze.braid)
    require_disk_space(path, layout.size(maze.height or 0))
    if not isinstance(maze, Producer | Braided):
        # It could not be resumed, so it takes the name only once it is whole.
        with replacing(path, force) as file:
            Writer(file, layout).write_all(maze, reporter)
        return
    cursor = maze.cursor()  # finds the board, before any file is touched
    header = layout.header(maze.height)
    with replacing(path, force) as file:  # one step from the old file to one that resumes
        file.write(header)
    with sole_writer(path) as file:
        file.seek(0)
        if file.read(HEADER_SIZE) != header:
            raise EllerError(f"another program is writing {path}")
        Writer(file, layout).write_all(cursor, reporter)
