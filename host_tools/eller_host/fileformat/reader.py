"""Reads an .eller file, and says how much of a broken one is good."""

import os
import shutil
import stat
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from typing import BinaryIO

from eller.core.rows import MAX_HEIGHT

from ..errors import Advice, Damaged, Unfinished
from ..files import PathLike
from ..model import BAND_BYTES, Source
from ..progress import Reporter
from .layout import END, HEADER_SIZE, Layout, read_header


class MazeFile(Source):
    """An open .eller file. `height` is from its header, and `rows` is how many it holds."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file = file
        self._lock = threading.Lock()
        header = read_header(self._read(0, HEADER_SIZE), name)
        super().__init__(header.width, header.height, header.recipe)
        self.name, self.braid = name, header.braid
        self.layout = layout = Layout(header.width, header.recipe, header.braid)
        size = file.seek(0, os.SEEK_END)
        self.rows = min(layout.rows_within(size), self.height or MAX_HEIGHT)
        # A short block is whole only if its writer stopped there. Otherwise it was torn.
        last_block, short = divmod(self.rows, layout.block_rows)
        if short and self.rows != self.height and self.block(last_block) is None:
            self.rows -= short
        self._ending = None
        if self.rows == self.height:
            self._ending = self._read(layout.size(self.rows), len(END) + 1)
        self.complete = self._ending == END

    @property
    def cells(self) -> float:
        return self.width * self.rows

    def close(self) -> None:
        self._file.close()

    def block(self, index: int) -> tuple[bytes, bytes] | None:
        """Return a block's rows and any checkpoint, or None if it fails its checksum."""
        layout = self.layout
        first = index * layout.block_rows
        stop = min(first + layout.block_rows, self.rows)
        start = layout.size(first)
        body = layout.unseal(index, self._read(start, layout.size(stop) - start))
        if body is None:
            return None
        split = (stop - first) * self.row_bytes
        return body[:split], body[split:]

    def bands(self, first: int = 0, stop: int | None = None) -> Iterator[bytes]:
        """Yield the good rows, and then raise if those are not all that was asked for."""
        to_the_end = stop is None or (self.height is not None and stop > self.height)
        first, stop = self.span(first, stop)
        if first == stop:
            return
        end = min(stop or self.rows, self.rows)
        yield from self._good_bands(first, end)
        if self.complete or (end == stop and not to_the_end):
            return
        if self._ending is not None and not END.startswith(self._ending):
            raise self._damaged("its end mark is wrong or has bytes after it", first, end)
        goal = f"of {self.height:,} rows" if self.height else "rows of an endless maze"
        problem = f"{self.name} is unfinished: {end:,} {goal} are good"
        raise Unfinished(problem, Advice.RESUME if self.recipe else None, self.name)

    def check_whole(self, reporter: Reporter) -> None:
        if not self.complete:
            for _ in self.metered("checking", reporter=reporter):  # raises, saying what is good
                pass

    def _good_bands(self, first: int, end: int) -> Iterator[bytes]:
        block_rows, band = self.layout.block_rows, b""
        for y in range(first - first % block_rows, end, block_rows):
            block = self.block(y // block_rows)
            if block:
                band += block[0][max(0, first - y) * self.row_bytes : (end - y) * self.row_bytes]
            if band and (not block or len(band) >= BAND_BYTES or y + block_rows >= end):
                yield band
                band = b""
            if not block:
                raise self._damaged(f"the block at row {y:,} fails its checksum", first, y)

    def _read(self, at: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(at)
            return self._file.read(size)

    def _damaged(self, fault: str, first: int, y: int) -> Damaged:
        problem = f"{self.name} is damaged: {fault}"
        if not first:
            problem += f"; {y:,} rows are good"
        return Damaged(problem, Advice.REPAIR if self.recipe else None, self.name)


def _is_regular(file: BinaryIO) -> bool:
    # Not seekable(), which a pipe on Windows claims to be.
    try:
        return stat.S_ISREG(os.fstat(file.fileno()).st_mode)
    except OSError:
        return False


def open_stored(file: BinaryIO, name: str) -> MazeFile:
    """Read an .eller file from `file`, which may be a pipe. The maze will close it."""
    if _is_regular(file):
        return MazeFile(file, name)
    with file, ExitStack() as cleanup:
        copy = cleanup.enter_context(tempfile.TemporaryFile())
        header = file.read(HEADER_SIZE)
        read_header(header, name)  # before a device that never ends fills the disk
        copy.write(header)
        shutil.copyfileobj(file, copy)
        maze = MazeFile(copy, name)
        cleanup.pop_all()
        return maze


def open_file(path: PathLike) -> MazeFile:
    """Open the .eller file at `path`."""
    with ExitStack() as cleanup:
        maze = MazeFile(cleanup.enter_context(open(path, "rb")), os.fspath(path))
        cleanup.pop_all()  # the maze closes it
        return maze
