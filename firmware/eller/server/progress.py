"""Tells whoever is waiting at the terminal how far the solver has come."""

from ..compat import Callable, const, ticks_diff, ticks_ms
from ..solver import SOLVED

SOLVING = "solving:"  # how each line begins
_PAUSE_MS = const(1500)  # before the first line, and between two
_POLL_MS = const(40)  # Polling at every call would add a fifth to the wait.


class Progress:
    """A solver's `attend`, which also calls `poll`. Whole lines keep a log readable."""

    def __init__(self, say: Callable[[str], None], poll: Callable[[], None]) -> None:
        self._say, self._poll = say, poll
        self._last_said = ticks_ms()
        self._last_polled: int | None = None

    def __call__(self, percent: int) -> None:
        now = ticks_ms()
        if self._last_polled is not None and ticks_diff(now, self._last_polled) < _POLL_MS:
            return
        self._last_polled = now
        self._poll()
        if percent < SOLVED and ticks_diff(now, self._last_said) >= _PAUSE_MS:
            self._last_said = now
            self._say(f"{SOLVING} {percent}%")
