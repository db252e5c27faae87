"""The firmware's own server under CPython: a board for those who have none."""

import select
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from eller.server.heap import Heap
from eller.server.link import Abandoned, Link
from eller.server.loop import Server

from ..errors import EllerError

MEMORY = 200_000  # about a Pico's
_WINDOW = 32768
_STALLED_SECONDS = 0.008  # between the screen's turns while a client takes nothing


class SimLink(Link):
    """`receive` returns at once, with any bytes that have come."""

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


def _boot(link: SimLink) -> Server:
    server = Server([link], Heap(MEMORY))
    server.start()
    return server


class SimPort:
    """A serial port with the server behind it, which runs whenever the port is read."""

    def __init__(self) -> None:
        self._output = bytearray()
        self.link = SimLink(bytes, self._output.extend)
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
        self._hung_up = False
        self.link = SimLink(self._receive, self._send)

    def serve_forever(self) -> None:
        server = _boot(self.link)
        while True:
            while server.serve():
                pass
            self.wait(0.5)  # With no timeout, Windows would not deliver Ctrl-C.

    def wait(self, seconds: float) -> None:
        """Rest until a client has something to say. Call it when all its lines are answered."""
        if self._client and self._hung_up:
            self._client.close()
            self._client = None
        select.select([self._client or self._listener], [], [], seconds)

    def _receive(self) -> bytes:
        data = b""
        if select.select([self._client or self._listener], [], [], 0)[0]:
            if self._client is None:
                self._client, self._hung_up = self._listener.accept()[0], False
                self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            else:
                with suppress(OSError):
                    data = self._client.recv(4096)
                self._hung_up = not data  # it may still be reading, as after `echo help | nc`
        return data

    def _send(self, data: bytes) -> None:
        try:
            if self._client:
                while not select.select([], [self._client], [], _STALLED_SECONDS)[1]:
                    self.link.on_stall(self.link)
                self._client.sendall(data)
        except OSError:
            self._hung_up = True
            raise Abandoned from None
