"""The firmware's kernel as a cursor: on one core, or on all of them."""

import threading
import weakref
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from math import ceil
from typing import NamedTuple

from eller import Maze
from eller.core.rows import MAX_HEIGHT

from ..jit import has_numba
from ..model import group_rows
from .producer import Cursor, Producer, kernel_at, make_rows

_HEAD_START_CELLS = 1 << 22  # made before any worker is started, as a pass may stop early
_CHUNK_ROWS = 3072  # to begin with. That is many times the rows that a seam usually takes
_CHUNK_CELLS = 1 << 23  # at least, or a narrow maze's chunks would be too little work
_MOST_CHUNK_BYTES = 1 << 26
_MOST_BYTES = 1 << 30  # in all the chunks under way
_FEWEST_CHUNK_ROWS = 512  # under this, mending the seams would take all that was gained
_SEAM_SHARE = 8  # chunks grow while a seam takes more than one row in this many
_LEAST_SEAM_SHARE = 2  # chunks are not worth making if a seam takes more than one row in this many
_REST = 4  # after guesses have failed, the next trial waits this many times as long as they ran


class KernelCursor(Cursor):
    def __init__(self, maze: Producer, y: int, state: bytes) -> None:
        super().__init__(maze, y)
        self._kernel = kernel_at(maze, maze.height, y, state)

    def checkpoint(self) -> bytes:
        return self._kernel.checkpoint()[1]

    def make(self, most: int) -> bytes:
        return make_rows(self._kernel, min(most, self.maze.band_rows))


class _Piece(NamedTuple):
    """Some rows, between the sets that they start from and the sets that they leave."""

    before: bytes
    rows: bytes
    after: bytes


def _piece(kernel: Maze, rows: int) -> _Piece:
    return _Piece(kernel.checkpoint()[1], make_rows(kernel, rows), kernel.checkpoint()[1])


def _guess(kernel: Maze, pieces: int, rows: int, stopped: threading.Event) -> deque[_Piece]:
    made: deque[_Piece] = deque()
    while len(made) < pieces and not kernel.done and not stopped.is_set():
        made.append(_piece(kernel, rows))
    return made


def cores_to_use(maze: Producer, jobs: int) -> int:
    """Return how many of `jobs` cores would make `maze` sooner than one core does."""
    if not has_numba():  # plain Python runs on one core at a time
        return 1
    chunk_bytes = min(_MOST_CHUNK_BYTES, _CHUNK_ROWS * maze.row_bytes)
    if chunk_bytes // maze.row_bytes < min(_FEWEST_CHUNK_ROWS, _CHUNK_ROWS):
        return 1
    return min(jobs, _MOST_BYTES // chunk_bytes) if maze.cells > 2 * _HEAD_START_CELLS else 1


class ParallelCursor(Cursor):
    """Workers make the chunks ahead, each guessing that no two cells of its first row are joined.

    The kernel soon forgets where it began. So the first rows of a chunk are made again here,
    until the true sets equal the worker's, which proves that all its later rows are right.

    With some settings that takes longer than a chunk, and guessing would only lose time. So chunks
    are handed out only after a trial, in which a worker guesses the rows that are being made here.
    After that, one goes out only when a seam has closed, which leaves a core free for the mending.
    """

    def __init__(self, maze: Producer, y: int, state: bytes, jobs: int) -> None:
        super().__init__(maze, y)
        self.remade = 0  # rows, at the seams
        self._jobs = jobs
        self._kernel = kernel_at(maze, self.height, y, state)
        # Pieces end where a file wants its checkpoints.
        self._piece_rows = group_rows(maze.width)
        self._piece, self._top, self._taken = _Piece(state, b"", state), y, 0

        self._trial_top = y + ceil(_HEAD_START_CELLS / maze.width)  # where the next trial starts
        self._trial: Maze | None = None
        self._most_rows = min(_MOST_CHUNK_BYTES, _MOST_BYTES // jobs) // maze.row_bytes
        self._chunk_rows = 0
        self._planned = 0  # the row up to which chunks have been handed out
        self._chunks: deque[tuple[int, Future[deque[_Piece]]]] = deque()
        self._guessed: deque[_Piece] = deque()  # what is left of the current chunk
        self._seam_rows = 0
        self._workers = ThreadPoolExecutor(jobs)
        self._stopped = threading.Event()
        weakref.finalize(self, self._stopped.set)

    def close(self) -> None:
        self._stopped.set()
        self._workers.shutdown(wait=False)

    def checkpoint(self) -> bytes:
        if self._taken == len(self._piece.rows):
            return self._piece.after
        kernel = kernel_at(self.maze, self.height, self._top, self._piece.before)
        return _piece(kernel, self._taken // self.maze.row_bytes).after

    def make(self, most: int) -> bytes:
        row_bytes, parts = self.maze.row_bytes, []
        wanted = min(most, self.maze.band_rows, (self.height or MAX_HEIGHT) - self.y) * row_bytes
        while wanted:
            if self._taken == len(self._piece.rows):
                y = self._top + self._taken // row_bytes
                self._piece, self._top, self._taken = self._next_piece(y, self._piece.after), y, 0
            parts.append(self._piece.rows[self._taken : self._taken + wanted])
            self._taken += len(parts[-1])
            wanted -= len(parts[-1])
        return b"".join(parts)

    def _next_piece(self, y: int, state: bytes) -> _Piece:
        if self._chunks and self._chunks[0][0] == y:
            self._guessed, self._seam_rows = self._chunks.popleft()[1].result(), 0
        if self._guessed:
            guess = self._guessed.popleft()
            if guess.before == state:
                self._hand_out(None)
                return guess
            self.remade += self._piece_rows
            self._seam_rows += self._piece_rows
            self._chunk_rows = max(self._chunk_rows, _SEAM_SHARE * self._seam_rows)
            self._trial_top = y + _REST * self._seam_rows  # in case the chunks run out
        elif y >= self._trial_top and not y % self._piece_rows and not self._stopped.is_set():
            return self._try_guessing(y, state)
        return self._true_piece(y, state)

    def _true_piece(self, y: int, state: bytes) -> _Piece:
        if self._kernel.y != y:
            self._kernel.restore(y, state)
        return _piece(self._kernel, self._piece_rows - y % self._piece_rows)

    def _try_guessing(self, y: int, state: bytes) -> _Piece:
        """Return the true piece, and start the chunks if the trial has come to the same sets."""
        if not self._trial:
            self._trial = kernel_at(self.maze, self.height, y, bytes(self.maze.row_bytes))
            self._trial_top = y
        guess = self._workers.submit(_piece, self._trial, self._piece_rows)
        piece, y = self._true_piece(y, state), y + self._piece_rows
        seam_rows, rows_left = y - self._trial_top, (self.height or MAX_HEIGHT) - y
        longest_chunk = min(self._most_rows, rows_left // 2)
        if guess.result().after == piece.after:
            self._trial, self._planned = None, y
            self._chunk_rows = self._first_chunk_rows(seam_rows, rows_left)
            self._hand_out(piece.after)
        elif _LEAST_SEAM_SHARE * seam_rows >= longest_chunk:
            self._trial, self._trial_top = None, y + _REST * seam_rows
        return piece

    def _first_chunk_rows(self, seam_rows: int, rows_left: int) -> int:
        """Return a size that is long beside a seam, and gives each worker an equal share."""
        wanted = max(_CHUNK_ROWS, _CHUNK_CELLS // self.maze.width, _SEAM_SHARE * seam_rows)
        turns = max(1, ceil(rows_left / (self._jobs * min(wanted, self._most_rows))))
        return max(ceil(rows_left / (self._jobs * turns)), _LEAST_SEAM_SHARE * seam_rows)

    def _hand_out(self, true_state: bytes | None) -> None:
        """Give each idle worker a chunk. The first starts from `true_state`, if that is known."""
        pieces = ceil(min(self._chunk_rows, self._most_rows) / self._piece_rows)
        while len(self._chunks) < self._jobs and self._planned < (self.height or MAX_HEIGHT):
            if self._stopped.is_set():
                return
            state, true_state = true_state or bytes(self.maze.row_bytes), None
            kernel = kernel_at(self.maze, self.height, self._planned, state)
            chunk = self._workers.submit(_guess, kernel, pieces, self._piece_rows, self._stopped)
            self._chunks.append((self._planned, chunk))
            self._planned += pieces * self._piece_rows
