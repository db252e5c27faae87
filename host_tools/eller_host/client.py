"""A maze pulled from a board, which repairs itself from the last good row."""

from base64 import b64encode

from eller import protocol
from eller.maze import DROP, JOIN, MAX_HEIGHT

from .connection import TIMEOUT, Connection, Fault, new_tag
from .errors import EllerError
from .ports import BAUD, Connector
from .producer import Producer
from .verify import Frontier

_LOAD_BYTES = 192  # of a checkpoint in one request: with the hellos after it, under 511 in all


class Streamed(Producer):
    """`repairs` counts the times that the stream was taken up again."""

    def __init__(
        self,
        connection: Connection,
        width: int,
        height: int | None,
        seed: int | None,
        join: float,
        drop: float,
    ) -> None:
        super().__init__(width, height, seed, join, drop)
        self.repairs = self._faults = 0
        self._connection = connection
        self._reset(0, b"")

    def checkpoint(self) -> bytes:
        return self._frontier.checkpoint()

    def restore(self, y: int, state: bytes) -> None:
        self._reset(y, state)
        self._greet()

    def close(self) -> None:
        self._connection.close()

    def _reset(self, y: int, state: bytes) -> None:
        self.y = y
        self._frontier = Frontier(self, y, state)  # checks each row, and knows its sets
        self._received = bytearray()  # from row y on
        self._tag = new_tag()
        self._window = 0  # until the board is greeted
        self._asked: int | None = None  # up to this position, once the board has the maze
        self._most_loaded = (0, 0)

    def _make(self, most: int) -> bytes:
        self._connection.on_wait = self._check_finishing
        while len(self._received) < self.row_bytes:
            try:
                self._pull()
            except Fault:
                self._faults += 1
                self._window, self._asked = 0, None
        size = min(most, len(self._received) // self.row_bytes) * self.row_bytes
        band = bytes(self._received[:size])
        del self._received[:size]
        self._frontier.add(band)
        return band

    def _greet(self) -> None:
        facts = self._connection.greet()
        if self.width > int(facts["widest"]):
            raise EllerError(
                f"too wide for this board: the widest that fits is {facts['widest']}. "
                "`eller generate` makes wider ones"
            )
        self._window = int(facts["window"])

    def _open(self) -> None:
        connection = self._connection
        numbers = (self.width, self.height or 0, *self.recipe.numbers(), self.y)
        connection.request("open", self._tag, *numbers)
        state, loaded = b"", -1
        while loaded < self.row_bytes:
            frame = connection.reply(self._tag)
            if frame.kind != protocol.READY:
                raise Fault
            if loaded < frame.position < self.row_bytes:
                state = state or self.checkpoint()
                piece = b64encode(state[frame.position : frame.position + _LOAD_BYTES]).decode()
                connection.request("load", self._tag, self.y, frame.position, piece)
                if (self.y, frame.position) > self._most_loaded and frame.position:
                    self._most_loaded, connection.waited = (self.y, frame.position), 0
            loaded = max(loaded, frame.position)

    def _pull(self) -> None:
        """Keep two requests under way, and take in one frame."""
        position = self.y * self.row_bytes + len(self._received)
        if not self._window:
            self._greet()
        if self._asked is None:
            self._open()
            self._asked = position
        half = self._window // 2
        end = (self.height or MAX_HEIGHT) * self.row_bytes
        while self._asked - position <= half and self._asked < end:
            self._connection.request("send", self._tag, self._asked, half)
            self._asked += half
        frame = self._connection.reply(self._tag)
        if frame.kind == protocol.LOST or (
            frame.kind == protocol.DATA and frame.position > position
        ):
            raise Fault
        if frame.kind == protocol.DATA and (fresh := frame.payload[position - frame.position :]):
            self._received += fresh
            self.repairs = self._faults
            self._connection.waited = 0


def stream(
    width: int,
    height: int | None = None,
    seed: int | None = None,
    join: float = JOIN,
    drop: float = DROP,
    *,
    port: str | None = None,
    baud: int = BAUD,
    timeout: float = TIMEOUT,
) -> Streamed:
    """A maze from a board. `port` is a device, a pyserial URL or "sim"; None finds a Pico."""
    return Streamed(
        Connection(Connector(port, baud), timeout, baud), width, height, seed, join, drop
    )
