"""Lends memory to one maze at a time."""

from ..compat import Callable, const, threshold

# A large maze must leave this much, which is enough to compile a module or to start a game.
SPARE_BYTES = const(40960)
_WHEN_FULL = const(-1)  # as a threshold: collect garbage only when the heap is full


class NoRoom(Exception):
    """Something does not fit in the heap as it is, but would fit after a restart."""


class Heap:
    """`size` is the most that a maze can have, in bytes. A typed one gets `terminal_bytes` less.

    `is_fresh` says that the board has just restarted to make room for the next maze.
    `is_stuck` says that such a maze is over, but the collector has not freed it.
    `close_stream` is called to make an open stream let go of its memory.
    """

    def __init__(self, size: int = 0, terminal_bytes: int = 0) -> None:
        self.size = size
        self.terminal_bytes = terminal_bytes
        self.is_fresh = self.is_stuck = False
        self.close_stream: Callable[[], None] = lambda: None

    def take(self, size: int) -> memoryview:
        """Return `size` bytes. This ends any open stream, which the host then reopens."""
        was_fresh = self.is_fresh
        self.free()
        try:
            memory = memoryview(bytearray(size))
            if not was_fresh:
                bytearray(min(size, SPARE_BYTES))
        except MemoryError:
            if was_fresh:  # Another restart would not help.
                raise ValueError("there is not enough memory for a maze of this size") from None
            raise NoRoom from None
        threshold(_WHEN_FULL)
        return memory

    def free(self) -> None:
        self.is_fresh = False
        self.close_stream()
