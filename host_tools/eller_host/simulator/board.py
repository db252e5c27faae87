"""The firmware's own server under CPython: a board for those who have none."""

import select
import socket
from collections import deque
from collections.abc import Callable

from eller.heap import Heap
from eller.link import Abandoned, Link
from eller.server import Server

from ..errors import EllerError

_MEMORY = 200_000  # about a Pico's
_WINDOW = 32768


class _Link(Link):
    def __init__(self, receive: Callable[[], bytes], send: Callable[[bytes], object]) -> None:
        self.window = _WINDOW
        self._receive = receive
        self._send = send
        self.waiting: deque[int] = deque()

    def read(self, wait_ms: int = 0) -> int:
        if not self.waiting:
            self.waiting.extend(self._receive())
        return self.waiting.popleft() if self.waiting else -1

    def write(self, data: bytes | memoryview) -> None:
        self._send(bytes(data))


def _boot(link: _Link) -> Server:
    server = Server([link], Heap(_MEMORY))
    server.start()
    return server


class SimPort:
    """A serial port with the server behind it, which runs whenever the port is read."""

    def __init__(self) -> None:
        self._output = bytearray()
        self.link = _Link(bytes, self._output.extend)
        self._server = _boot(self.link)

    @property
    def in_waiting(self) -> int:
        return len(self._output)

    def read(self, size: int) -> bytes:
        while not self._output and self._server.serve():
            pass
        data = bytes(self._output[:size])
        del self._output[:size]
        return data

    def write(self, data: bytes) -> int:
        self.link.waiting.extend(data)
        return len(data)

    def close(self) -> None:
        """Nothing is held open."""


class TcpSim:
    """The server on loopback. Like a board, it has one client at a time and outlives each."""

    def __init__(self, port: int) -> None:
        try:
            self._listener = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise EllerError(f"cannot listen on port {port}: {error.strerror}") from None
        self.url = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        self._client: socket.socket | None = None

    def serve_forever(self) -> None:
        server = _boot(_Link(self._receive, self._send))
        while True:
            # With a timeout, or Windows would not deliver Ctrl-C.
            if select.select([self._client or self._listener], [], [], 0.5)[0]:
                if self._client is None:
                    self._client, self._hung_up = self._listener.accept()[0], False
                    self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                while server.serve():
                    pass
                if self._hung_up:
                    self._client.close()
                    self._client = None

    def _receive(self) -> bytes:
        data = b""
        if self._client and select.select([self._client], [], [], 0)[0]:
            try:
                data = self._client.recv(4096)
            except OSError:
                data = b""
            self._hung_up = not data  # it may still be reading, as after `echo help | nc`
        return data

    def _send(self, data: bytes) -> None:
        try:
            if self._client:
                self._client.sendall(data)
        except OSError:
            self._hung_up = True
            raise Abandoned from None
