"""Keeps a drawing going at its pace, on a panel that may be unplugged and plugged in again."""

from time import ticks_add, ticks_diff, ticks_ms

from ..compat import Any, Callable, Iterator, Sending, const
from ..server.part import POLL_MS
from . import forget
from .canvas import Canvas
from .lettering import draw_card
from .settings import Settings

_CHECK_MS = const(1000)  # between checks that the panel is there
_PROGRESS_MS = const(500)  # between updates of a stream's progress
_QUIET_MS = const(2000)  # from a stream's last request to the return of the drawing
_NOTICE_MS = const(3000)
_LONGEST_WAIT_MS = const(60_000)  # A longer one means that the clock has wrapped round.
_UNKNOWN = const(-1)


class DisplayLoop:
    """`draw` starts the picture afresh, and yields the milliseconds until each next step.

    While `streamed` is a maze, its progress is shown instead. While `dark`, nothing moves.
    """

    def __init__(self, canvas: Canvas, settings: Settings, draw: Callable[[], Iterator[int]]):
        self._canvas, self._settings, self._draw = canvas, settings, draw
        self.streamed: Sending | None = None
        self.dark = self._present = self._unshown = False
        self._brightness = _UNKNOWN
        self._last_request = self._last_progress = self._last_check = ticks_ms()
        self.restart()

    def restart(self) -> None:
        self._steps: Iterator[int] | None = self._draw()
        self._first_picture = True  # whether that is still being drawn
        self.started = self._due = ticks_ms()

    def step_now(self) -> None:
        self._due = ticks_ms()

    def apply_settings(self) -> None:
        settings, panel = self._settings, self._canvas.panel
        self._canvas.turn(settings["rotate"])
        self.restart()
        self._brightness = _UNKNOWN
        self._if_panel_present(
            lambda: panel.adjust(settings["offset"], settings["invert"], settings["bgr"])
        )

    def tick(self, paused: bool) -> int:
        """Do what is due, and return how many milliseconds may pass until the next call."""
        now = ticks_ms()
        if self.streamed:
            if ticks_diff(now, self._last_request) < _QUIET_MS:
                self._draw_progress(self.streamed, False)
                return _PROGRESS_MS
            self.streamed = None
            self.restart()
        if not 0 <= ticks_diff(now, self._last_check) < _CHECK_MS:
            self.check_panel()
        try:
            return self._step(now, paused) if self._present else POLL_MS
        except OSError:
            self._present = False
            return 0

    def check_panel(self) -> str:
        """Return the panel's state in words, and set up one that has just appeared."""
        self._last_check = ticks_ms()
        try:
            if not self._present:
                self._canvas.panel.start()
                self._present = True
                self.apply_settings()
            return self._canvas.panel.check()  # type: ignore[no-any-return]
        except OSError:
            self._present = False
            return "missing"

    def show_progress(self, maze: Sending) -> None:
        self._draw_progress(maze, self.streamed is None)
        self.streamed, self._last_request = maze, ticks_ms()

    def leave_notice(self, texts: tuple[str, ...]) -> None:
        """Show text that is to stay through a restart, which stops an LCD's dimming."""
        self._if_panel_present(lambda: self._show_now(texts, False))
        if self._settings.colour and not (self.dark or self._settings.is_matrix):
            self._if_panel_present(lambda: self._canvas.panel.light(100))

    def attempt(self, work: Callable[..., Any], *arguments: Any) -> Any:
        """Call `work`. If it runs out of memory, the panel says so too."""
        try:
            return work(*arguments)
        except MemoryError:
            self._say_that_memory_is_short()
            raise

    def _say_that_memory_is_short(self) -> None:
        """Show that for a while, and then the picture again."""
        for name in ("server.typed_maze", "draw.text", "solver", "core.bands"):
            forget("eller." + name)  # Without the code for typed mazes, the next try may fit.
        self._if_panel_present(lambda: self._show_now(("That does not fit in memory",), True))
        self.restart()
        self._due = ticks_add(ticks_ms(), _NOTICE_MS)

    def _step(self, now: Any, paused: bool) -> int:
        if self._canvas.flush():
            self._unshown = True
            return 0
        if self.dark or not self._first_picture:  # The noise in a panel's memory is never lit.
            self._set_brightness()
            if self._unshown and not self.dark:
                self._unshown = False
                self._canvas.panel.show()
        if self._steps is None or self.dark or (paused and not self._first_picture):
            return POLL_MS
        early = ticks_diff(self._due, now)
        if 0 < early <= _LONGEST_WAIT_MS:
            return min(early, POLL_MS)
        try:
            wait = next(self._steps)
        except StopIteration:
            self._steps, wait = None, 1
        except MemoryError:
            self._say_that_memory_is_short()
            raise
        self._first_picture = self._first_picture and not wait
        # Keep the beat, but never rush to catch up.
        self._due = ticks_add(self._due if -wait < early <= 0 else now, wait)
        return 0

    def _set_brightness(self) -> None:
        percent = 0 if self.dark else self._settings["brightness"]
        if percent != self._brightness:
            self._canvas.panel.light(percent)
            self._brightness = percent

    def _if_panel_present(self, use_panel: Callable[[], None]) -> None:
        try:
            if self._present:
                use_panel()
        except OSError:
            self._present = False

    def _show_now(self, texts: tuple[str, ...], whole: bool) -> None:
        """Send a card at once, as the main loop may be busy with a stream."""
        if self._settings.is_matrix:
            return
        draw_card(self._canvas, texts, whole)
        while self._canvas.flush():
            pass
        self._set_brightness()
        self._canvas.panel.show()

    def _draw_progress(self, maze: Sending, first: bool) -> None:
        if first or ticks_diff(ticks_ms(), self._last_progress) >= _PROGRESS_MS:
            share = f"{100 * maze.y // maze.height}%" if maze.height else "endless"
            texts = ("streaming", f"row {maze.y}", share)
            self._if_panel_present(lambda: self._show_now(texts, first))
            self._last_progress = ticks_ms()
