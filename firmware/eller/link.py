"""A serial line, USB or UART, that never loses part of a write."""

import select

from .compat import TYPE_CHECKING, const, ticks_diff, ticks_ms

if TYPE_CHECKING:
    from typing import Any

_PATIENCE_MS = const(120_000)
_AT_ONCE_MS = const(10)  # a refusal this quick is how 1.23 says that no PC has the port open


class Abandoned(Exception):
    """Whoever asked for this output no longer wants it."""


class Link:
    """`window` is how many unread bytes the far end can be trusted to hold."""

    def __init__(self, reader: "Any", writer: "Any", window: int) -> None:
        self.reader = reader
        self.window = window
        self._writer = writer
        self._byte = bytearray(1)
        self._poll = select.poll()
        self._poll.register(reader, select.POLLIN)

    def read(self) -> int:
        """The next byte, or -1 if none is waiting."""
        for _ in self._poll.ipoll(0):
            if self.reader.readinto(self._byte):
                return self._byte[0]
        return -1

    def read_rest(self, most: int) -> bytes:
        """Up to an LF. On USB this waits for one, so it is only for lines that a program sends."""
        return self.reader.readline(most) or b""

    def write(self, data: bytes | memoryview) -> None:
        # A stalled USB reader or a full UART ring gives a short count or None, not an error.
        sent = self._writer.write(data) or 0
        moved = ticks_ms()
        while sent < len(data):
            tried = ticks_ms()
            more = self._writer.write(memoryview(data)[sent:])
            if more:
                sent += more
                moved = ticks_ms()
            elif (
                ticks_diff(ticks_ms(), tried) < _AT_ONCE_MS
                or ticks_diff(tried, moved) > _PATIENCE_MS
            ):
                raise Abandoned
