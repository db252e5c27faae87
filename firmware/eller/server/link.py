"""A serial line, USB or UART, that never loses part of a write."""

import select

from ..compat import Any, Callable, const, ticks_diff, ticks_ms

_WRITE_TIMEOUT_MS = const(120_000)
_STALLED_MS = const(250)
_CLOSED_PORT_MS = const(10)  # MicroPython 1.23 refuses a write this quickly if the port is closed.
_POLL_MS = const(8)


class Abandoned(Exception):
    """Whoever asked for this output no longer wants it."""


class Link:
    """`window` is how many unread bytes the far end can be trusted to hold.

    While the far end takes nothing, `on_stall` is called with the link, again and again.
    """

    def __init__(self, reader: Any, writer: Any, window: int) -> None:
        self.reader = reader
        self.writer = writer
        self.window = window
        self.on_stall: Callable[[Link], None] = lambda link: None
        self._byte = bytearray(1)
        self._readable = select.poll()
        self._readable.register(reader, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(writer, select.POLLOUT)

    def read(self, wait_ms: int = 0) -> int:
        """Return the next byte, or -1 if none comes."""
        for _ in self._readable.ipoll(wait_ms):
            if self.reader.readinto(self._byte):
                return self._byte[0]
        return -1

    def write(self, data: bytes | memoryview) -> None:
        began = ticks_ms()
        sent = self.writer.write(data)
        if sent != len(data):  # A stalled reader gives a short count or None, not an error.
            self._write_rest(data, sent or 0, began)

    def _write_rest(self, data: bytes | memoryview, sent: int, last_progress: int) -> None:
        if data and not sent and ticks_diff(ticks_ms(), last_progress) < _CLOSED_PORT_MS:
            raise Abandoned
        while sent < len(data):
            for _ in self._writable.ipoll(_POLL_MS):
                more = self.writer.write(memoryview(data)[sent:])
                if more:
                    sent += more
                    last_progress = ticks_ms()
            waited = ticks_diff(ticks_ms(), last_progress)
            if waited > _WRITE_TIMEOUT_MS:
                raise Abandoned
            if waited > _STALLED_MS:
                self.on_stall(self)
