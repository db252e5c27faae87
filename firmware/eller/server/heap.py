"""Lends memory to one maze at a time, and knows when only a restart can make room."""

from ..compat import Any, Callable, const, threshold

# A large maze must leave this much, which is enough to compile a module or to start a game.
_SPARE_BYTES = const(40960)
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
        self.is_fresh = self.is_stuck = self._is_for_a_wide_maze = False
        self.close_stream: Callable[[], None] = lambda: None

    def resume(self, size: int, was_stuck: bool) -> None:
        """Go on after a restart. It was for a wide maze, unless the heap was stuck."""
        self.size = size
        self.is_fresh = self._is_for_a_wide_maze = not was_stuck

    def load_parts(self, open_parts: Callable[[bool], Any]) -> Any:
        """Call `open_parts`, and tell it whether a restart would cure a MemoryError."""
        self.free()
        if not self._is_for_a_wide_maze:
            return open_parts(False)
        try:
            bytearray(_SPARE_BYTES)  # This fails if the maze has not been freed.
            return open_parts(True)
        except MemoryError:
            # The collector has taken some stray number for a pointer to the maze, and kept it.
            self.is_stuck = True
            raise NoRoom from None

    def take(self, size: int) -> memoryview:
        """Return `size` bytes. This ends any open stream, which the host then reopens."""
        was_fresh = self.is_fresh
        self.free()
        try:
            memory = memoryview(bytearray(size))
            if not was_fresh:
                bytearray(min(size, _SPARE_BYTES))
        except MemoryError:
            if was_fresh:  # Another restart would not help.
                raise ValueError("there is not enough memory for a maze of this size") from None
            raise NoRoom from None
        threshold(_WHEN_FULL)
        return memory

    def free(self) -> None:
        self.is_fresh = False
        self.close_stream()
