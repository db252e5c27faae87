"""Reads all the checksums of an .eller file, while the page is already showing it."""

import threading
from collections.abc import Callable

from ..errors import BadMaze
from ..fileformat.reader import MazeFile

# It rests for most of the time, so that the page's own requests come first.
_BANDS_BETWEEN_RESTS = 16  # about a megabyte
_REST_SECONDS = 0.03
_FIRST_REST_SECONDS = 2.0  # while the page opens


class Check:
    """Starts at once, in a thread, and passes to `found` any error that it finds.

    Once it is `done`, `error` is what `verify` would raise about the file's rows, and `lost` has
    the first row and the stop of each damaged run.
    """

    def __init__(self, maze: MazeFile, found: Callable[[Exception], None]) -> None:
        self.error: Exception | None = None
        self.lost: tuple[tuple[int, int], ...] = ()
        self.done = False
        self._maze, self._found = maze, found
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Return once the file is no longer being read."""
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        good_rows = 0
        try:
            for count, band in enumerate(self._maze.bands(), 1):
                good_rows += len(band) // self._maze.row_bytes
                rest = _FIRST_REST_SECONDS if count == _BANDS_BETWEEN_RESTS else _REST_SECONDS
                if count % _BANDS_BETWEEN_RESTS == 0 and self._stopping.wait(rest):
                    return
        except (BadMaze, OSError) as error:
            self.error = error
            self._found(error)
            self.lost = self._lost_from(good_rows)
        finally:
            self.done = True

    def _lost_from(self, top: int) -> tuple[tuple[int, int], ...]:
        rows, block_rows = self._maze.rows, self._maze.layout.block_rows
        runs: list[tuple[int, int]] = []
        for y in range(top, rows, block_rows):
            if self._stopping.is_set():
                break
            if not self._is_good(y // block_rows):
                first = runs.pop()[0] if runs and runs[-1][1] == y else y
                runs.append((first, min(y + block_rows, rows)))
        return tuple(runs)

    def _is_good(self, block: int) -> bool:
        try:
            return self._maze.block(block) is not None
        except OSError:  # a bad part of the disk
            return False
