"""Tells whoever is waiting at the terminal how far the solver has come."""

from .compat import Callable, const, ticks_diff, ticks_ms
from .solver import SOLVED

SOLVING = "solving:"  # how each line begins
_PAUSE_MS = const(1500)  # before the first line, and between two


class Progress:
    """A solver's `attend`, which calls `poll` each time. Whole lines keep a log readable."""

    def __init__(self, say: Callable[[str], None], poll: Callable[[], None]) -> None:
        self._say, self._poll = say, poll
        self._last_said = ticks_ms()

    def __call__(self, percent: int) -> None:
        self._poll()
        if percent < SOLVED and ticks_diff(ticks_ms(), self._last_said) >= _PAUSE_MS:
            self._say(f"{SOLVING} {percent}%")
            self._last_said = ticks_ms()
