"""Still mazes for a slow panel, such as e-paper: a puzzle, then its solution or a new one.

Each picture is drawn in memory first. The panel is then woken, refreshed once and put to sleep.
"""

from ..compat import Any, Command, Iterator, Sending, const, ticks_diff, ticks_ms
from ..device.buttons import Controls
from ..server.part import POLL_MS, Part
from .canvas import Canvas
from .commands import COMMANDS
from .modes.puzzle import Mode
from .settings import Settings
from .undisturbed import run_undisturbed

_USUAL_DWELL = const(3600)  # seconds
_QUIET_MS = const(2000)  # after a stream's last request. A refresh would hold the stream up.


class Still(Part):
    def __init__(self, board: dict[str, Any], canvas: Canvas) -> None:
        self.settings, self._canvas = Settings(board), canvas
        self._controls = Controls(board.get("BUTTONS", {}), {})
        self._gap_ms, self._dwell_ms = 1000 * board["SLOW"], 1000 * board.get("DWELL", _USUAL_DWELL)
        self._puzzle = Mode(self._canvas, self.settings)
        self._refreshed = self._streamed = ticks_ms()
        self._has_rested = canvas.panel.may_refresh_at_once
        self._is_quiet = True
        self._steps: Iterator[int] | None = None  # of the picture that is on its way
        self.apply_settings()
        self.new({})

    def describe(self) -> str:
        panel = self._canvas.panel
        text = (
            f"panel: framebuf {panel.width}x{panel.height} {panel.check()}\nscreen: {self._puzzle}"
        )
        if self._steps:
            wait_ms = self._wait_ms()
            text += f", to be shown in {1 + wait_ms // 1000} s" if wait_ms else ", being drawn"
        return text

    def tick(self) -> int:
        action = self._controls.poll(False)
        if self._steps:  # A press could not be about a picture that nobody has seen yet.
            try:
                return next(self._steps)
            except StopIteration:
                self._steps = None
                return 0
            except Exception as error:  # The next try comes no sooner than another picture would.
                self._canvas.panel.fault = f"has failed: {error!r}"
                self._steps, self._refreshed, self._has_rested = None, ticks_ms(), False
        if ticks_diff(ticks_ms(), self._refreshed) >= self._dwell_ms:
            self.new({})
        elif action:
            self.act(action)
        return POLL_MS

    def commands(self) -> list[Command]:
        def row(name: str, text: str, function: Any) -> Command:
            return name, text, lambda words: function(self, name, words) or self.describe()

        return [row(*command) for command in COMMANDS if command[0] in ("next", "new", "set")]

    def show_progress(self, maze: Sending) -> None:
        self._streamed, self._is_quiet = ticks_ms(), False

    def apply_settings(self) -> None:
        settings = self.settings
        self._canvas.turn(settings["rotate"])
        self._canvas.panel.adjust(settings["offset"], settings["invert"], settings["bgr"])
        self._steps = self._show()

    def new(self, options: dict[str, Any]) -> None:
        self._puzzle.new(options)
        self._puzzle.step()  # which adds the ends
        self._steps = self._show()

    def act(self, action: str) -> None:
        if action != "new" and self._puzzle.step():
            self._steps = self._show()
        else:
            self.new({})

    def _show(self) -> Iterator[int]:
        """Yield the milliseconds to wait before each next step."""
        canvas, panel = self._canvas, self._canvas.panel
        panel.set_colours(self._puzzle.colours())
        canvas.clear()
        for _ in self._puzzle.draw():
            yield 0
        while self._wait_ms():
            yield POLL_MS
        run_undisturbed(panel.refresh)
        self._refreshed, self._has_rested = ticks_ms(), False

    def _wait_ms(self) -> int:
        """Return how long it is until the panel may be refreshed."""
        now = ticks_ms()
        self._is_quiet = self._is_quiet or ticks_diff(now, self._streamed) >= _QUIET_MS
        rest_ms = 0 if self._has_rested else self._gap_ms - ticks_diff(now, self._refreshed)
        return max(rest_ms, 0 if self._is_quiet else _QUIET_MS)
