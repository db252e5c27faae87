"""A maze pulled from a board, which repairs itself from the last good row."""

import time
from base64 import b64encode
from datetime import timedelta
from typing import Any

from eller.core.rows import MAX_HEIGHT
from eller.server import protocol

from ..analysis.verifier import Verifier
from ..errors import EllerError, NotPerfect
from ..progress import SILENT, Reporter
from ..sources.braided import Braided, braided
from ..sources.producer import Cursor, Finishing, Producer
from .connection import TIMEOUT, Connection, Fault, connect, new_tag
from .frames import Frame
from .ports import BAUD

_SOUTH = 2
_MINUTE = 60
_SHORTEST_SECONDS = 0.001  # Some clocks do not move during a small maze.
_LOAD_BYTES = 192  # of a checkpoint in one request: with the hellos after it, under 511 in all


def widest(greeting: dict[str, str]) -> int:
    """Return the width of the widest maze that a board with this `greeting` can stream."""
    return max(int(greeting["widest"]), int(greeting.get("slide", 0)))


class Streamed(Producer):
    """A maze from the board on `connection`. The other arguments are those of `stream`.

    `repairs` counts its recoveries, and `heard` is the `time.monotonic()` of its newest frame.
    `slice_columns` makes the board work in slices of that size even where whole rows would fit.
    """

    slice_columns = 0

    def __init__(self, connection: Connection, *recipe: Any, winding: bool | None = None) -> None:
        super().__init__(*recipe, winding=winding)
        self.repairs = 0
        self.heard = time.monotonic()
        self._board = "board"  # as its greeting names it
        self._began: float | None = None  # when it was first asked for the maze
        self._cells_received = 0
        self._is_proved = False  # Every row that the board has to send has been checked.
        self._connection = connection
        self._served: int | None = None  # the tag of the pass whose maze the board holds

    def close(self) -> None:
        self._connection.close()

    def summary(self) -> list[str]:
        """Return sentences on what the board has done, if it has sent any rows."""
        if self._began is None or not self._cells_received:
            return []
        cells, seconds = self._cells_received, max(self.heard - self._began, _SHORTEST_SECONDS)
        taken = f"{seconds:.3g} s" if seconds < _MINUTE else timedelta(seconds=round(seconds))
        lines = [
            f"The {self._board} sent {cells:,} cells in {taken}: {cells / seconds:,.0f} a second.",
            f"It remembered only the sets of one row, in {self.row_bytes:,} bytes.",
        ]
        if self._is_proved and self.height:
            lines.append("Its rows make a perfect maze, as was proved while they arrived.")
        return lines

    def _new_cursor(self, y: int, state: bytes) -> Cursor:
        return _BoardCursor(self, y, state)

    def _stop_waiting_if_finished(self) -> None:
        if self._finishing:
            self._served = None  # it stops in mid-conversation
            raise Finishing


class _BoardCursor(Cursor):
    """A pass over a board's maze. A board holds only one, so passes take turns to open it."""

    maze: Streamed

    def __init__(self, maze: Streamed, y: int, state: bytes) -> None:
        super().__init__(maze, y)
        self._connection = maze._connection
        self._verifier = Verifier(maze, y, state)  # checks each row, and knows its sets
        self._received = bytearray()  # from row y on
        self._tag = new_tag()
        self._asked: int | None = None  # up to this position, once the board has the maze
        self._most_loaded = (0, 0)
        self._faults = 0  # since the last progress
        self._connection.on_wait = lambda: None
        self._greet()  # now, so that a missing board is known before any file is touched

    def checkpoint(self) -> bytes:
        return self._verifier.checkpoint()

    def make(self, most: int) -> bytes:
        row_bytes = self.maze.row_bytes
        self._connection.on_wait = self.maze._stop_waiting_if_finished
        while len(self._received) < row_bytes:
            try:
                self._pull()
            except Fault:
                self._faults += 1
                self._connection.count_loss()
                self.maze._served = None
        size = min(most, len(self._received) // row_bytes) * row_bytes
        band = bytes(self._received[:size])
        del self._received[:size]
        self._verifier.add(band)
        rows = size // row_bytes
        self.maze._cells_received += rows * self.maze.width
        self.maze._is_proved |= self.height in (None, self.y + rows)
        return band

    def _greet(self) -> None:
        self.maze._served = None
        facts = self._connection.greet()
        if self.maze.width > widest(facts):
            raise EllerError(
                f"too wide for this board: the widest that fits is {widest(facts)}. "
                "`eller generate` makes wider ones"
            )
        # Whole rows where they fit, as the board can then repeat more after a fault.
        self._slice = self.maze.slice_columns
        if self.maze.width > int(facts["widest"]):
            self._slice = self._slice or protocol.MAX_SLICE
        self.maze._board = facts.get("board", "board").replace("_", " ")
        self._window = min(int(facts["window"]), self._connection.window)
        self.maze._served, self._asked = self._tag, None

    def _reply(self) -> Frame:
        frame = self._connection.reply(self._tag)
        self.maze.heard = time.monotonic()
        return frame

    def _open(self) -> None:
        connection, maze = self._connection, self.maze
        maze._began = maze._began or time.monotonic()
        numbers = (maze.width, self.height or 0, *maze.recipe.numbers(), self.y)
        if self._slice:
            connection.request("slide", self._tag, *numbers, self._slice)
        else:
            connection.request("open", self._tag, *numbers)
        state, loaded = b"", -1
        while loaded < maze.row_bytes:
            frame = self._reply()
            if frame.kind != protocol.READY:
                raise Fault
            if loaded < frame.position < maze.row_bytes:
                state = state or self.checkpoint()
                piece = b64encode(state[frame.position : frame.position + _LOAD_BYTES]).decode()
                connection.request("load", self._tag, self.y, frame.position, piece)
                if (self.y, frame.position) > self._most_loaded and frame.position:
                    self._most_loaded, connection.waited = (self.y, frame.position), 0
            loaded = max(loaded, frame.position)

    def _pull(self) -> None:
        """Keep two requests under way, and take in one frame."""
        position = self.y * self.maze.row_bytes + len(self._received)
        if self.maze._served != self._tag:
            self._greet()
        if self._asked is None:
            self._open()
            self._asked = position
        half = self._window // 2
        end = (self.height or MAX_HEIGHT) * self.maze.row_bytes
        while self._asked - position <= half and self._asked < end:
            self._connection.request("send", self._tag, self._asked, half)
            self._asked += half
        frame = self._reply()
        has_data = frame.kind in (protocol.DATA, protocol.SLICE)
        if frame.kind == protocol.LOST or (has_data and frame.position > position):
            raise Fault
        late, data = frame.late_and_data()
        if has_data and (fresh := data[position - frame.position :]):
            # A slice lies within a row, and rows are handed on as soon as they are whole.
            for x in late:
                if x // 4 >= len(self._received):
                    raise NotPerfect(f"not perfect: the board opens cell {x},{self.y} out of turn")
                self._received[x // 4] |= _SOUTH << 2 * (x % 4)
            self._received += fresh
            self.maze.repairs += self._faults
            self._faults = 0
            self._connection.waited = 0


def stream(
    width: int | None,
    height: int | None = None,
    seed: int | str | None = None,
    join: float | None = None,
    drop: float | None = None,
    *,
    winding: bool | None = None,
    braid: float = 0,
    port: str | None = None,
    baud: int = BAUD,
    timeout: float = TIMEOUT,
    reporter: Reporter = SILENT,
) -> Streamed | Braided[Streamed]:
    """Return a source whose rows come from a board.

    `width` and `height` are in cells. A width of None is the widest that the board can make, and
    with no height the maze is endless. `seed` is a number or a word, and is drawn if it is None.
    `braid` is the share of dead ends to open, from 0 to 1.
    `join` and `drop` are the chances, from 0 to 1, of a sideways and of a downward
    passage. With neither, they are chosen so that solutions wander, unless `winding` is False.

    `port` is a device, a pyserial URL or "sim", and None finds a Pico. `baud` is for a UART. It
    gives up after `timeout` seconds without progress. `reporter` hears about the link.
    """
    connection = connect(port, baud, timeout, reporter)
    if width is None:
        width = widest(connection.greet())
    return braided(Streamed(connection, width, height, seed, join, drop, winding=winding), braid)
