"""Answers a program's requests with frames.

The host pulls: the board sends only the bytes asked for and is then at its prompt again.
So a slow host loses nothing, a vanished one needs no timeout, and a line needs no flow control.
"""

import sys
from binascii import a2b_base64

from .. import __version__
from ..compat import const
from ..core import kernel, recipe
from ..core.rows import MAX_HEIGHT, checked_size, widest, widest_sliding
from . import protocol
from .feed import Feed
from .heap import Heap
from .link import Link

_MAX_WORDS = const(10)
_STEPS_PER_KEEPALIVE = const(4)  # An empty frame tells the host that a wide row is being made.
_SIGNATURE_SIZE = const(9)


class Streamer:
    def __init__(self, heap: Heap, cores: int = 1) -> None:
        self.maze: Feed | None = None
        self._heap = heap
        heap.close_stream = self._close
        self._cores = cores
        self._maze_tag = 0  # of the request that opened the maze
        self._row = 0  # the row that the checkpoint is for
        self._loaded = 0  # bytes of the checkpoint so far
        self._start = self._end = 0  # the positions of the maze's current piece

    def pause(self) -> None:
        if self.maze:
            self.maze.pause()

    def answer(self, link: Link, line: bytes) -> bool:
        """Answer a request, and return whether it is part of a stream."""
        # This makes little garbage, as a collection scans the maze too and takes up to 15 ms.
        words = line.split(None, _MAX_WORDS)
        signature = protocol.signature(memoryview(line)[1:-_SIGNATURE_SIZE])
        if len(words) < 3 or not line.endswith(signature):
            raise ValueError("damaged request")
        words.pop()
        verb, tag = words[0][1:].decode(), int(words[1]) & 0xFFFFFFFF
        self._link, self._tag = link, tag
        try:
            data = a2b_base64(words.pop()) if verb == "load" else b""
            numbers = [int(word) for word in words[2:]]
            if verb == "hello":
                self._reply(protocol.HELLO, 0, self._greeting(link).encode())
                return False
            if (verb, len(numbers)) in (("open", 6), ("slide", 7)):
                self._open(*numbers)
            elif verb not in ("load", "send") or len(numbers) != 2:
                raise ValueError("unknown request")
            elif self.maze is None or tag != self._maze_tag:
                self._reply(protocol.LOST, 0, b"")
            elif verb == "load":
                self._load(self.maze, numbers[0], numbers[1], data)
            else:
                self._send(self.maze, numbers[0], min(numbers[1], link.window))
        except ValueError as error:
            self._close()
            self._reply(protocol.REFUSED, 0, str(error).encode())
        return True

    def _greeting(self, link: Link) -> str:
        firmware = f"protocol={protocol.VERSION} version={__version__} kernel={kernel.NAME}"
        size = self._heap.size
        limits = f"widest={widest(size)} window={link.window} slide={widest_sliding(size)}"
        board = getattr(sys.implementation, "_machine", "simulated board").replace(" ", "_")
        return f"{firmware} {limits} cores={self._cores} board={board}"

    def _close(self) -> None:
        self.pause()
        self.maze = None

    def _open(
        self, width: int, height: int, seed: int, join: int, drop: int, row: int, columns: int = 0
    ) -> None:
        if not 0 <= row < (height or MAX_HEIGHT):
            raise ValueError("the row is out of range")
        asked = recipe.from_numbers(seed, join, drop)
        size = checked_size(width, height or None)
        if not self._still_has(size, asked, columns, row):
            kind = Feed
            if self._cores > 1:
                from .cores import TwoCoreFeed as kind
            self.maze = kind(size, asked, self._heap, columns)
            self._maze_tag, self._row = self._tag, row
            self._loaded = 0 if row else self.maze.row_bytes
            self._start = self._end = row * self.maze.row_bytes
        self._reply(protocol.READY, self._loaded, b"")

    def _still_has(self, size: object, asked: recipe.Recipe, columns: int, row: int) -> bool:
        """After a fault the host opens the maze again, and may want a row that is still here."""
        maze = self.maze
        if not maze or self._tag != self._maze_tag:
            return False
        is_same = ((maze.width, maze.height), maze.recipe, maze.columns) == (size, asked, columns)
        return is_same and self._start // maze.row_bytes <= row <= self._end // maze.row_bytes

    def _load(self, maze: Feed, row: int, offset: int, data: bytes) -> None:
        if data and row == self._row and offset == self._loaded < maze.row_bytes:
            if offset + len(data) > maze.row_bytes:
                raise ValueError("the checkpoint is too long")
            maze.sets[offset : offset + len(data)] = data
            self._loaded += len(data)
            if self._loaded == maze.row_bytes:
                maze.restore(row, maze.sets)
        self._reply(protocol.READY, self._loaded, b"")

    def _send(self, maze: Feed, position: int, count: int) -> None:
        if (
            self._loaded < maze.row_bytes
            or not self._start <= position < self._end + maze.row_bytes
        ):
            if position < self._start and maze.columns:
                self._close()  # Otherwise `slide` would offer the rest of this row again.
            self._reply(protocol.LOST, 0, b"")
            return
        last = (maze.height or MAX_HEIGHT) * maze.row_bytes
        steps = 0
        while count > 0:
            if position < self._end:
                first = position - self._start
                size = min(count, self._end - position)
                piece, late = maze.piece[first : first + size], maze.late()
                self._reply(protocol.SLICE if late else protocol.DATA, position, piece, late)
                position += size
                count -= size
                steps = 0
            elif self._end == last:
                break
            else:
                self._start = self._end
                self._end += maze.next_piece()
                steps += 1
                if position >= self._end and (steps + 1) % _STEPS_PER_KEEPALIVE == 0:
                    self._reply(protocol.DATA, position, b"")

    def _reply(
        self, kind: int, at: int, data: bytes | memoryview, before: bytes | memoryview = b""
    ) -> None:
        protocol.write_frames(self._link.write, kind, self._tag, at, data, before)
