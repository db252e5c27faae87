"""Still mazes for a slow panel, such as e-paper: a puzzle, then its solution or a new one.

Each picture is drawn in memory first. The panel is then woken, refreshed once and put to sleep.
"""

from ..compat import TYPE_CHECKING, Any, Iterator, const, ticks_diff, ticks_ms
from ..core.words import parse
from ..device.buttons import Controls
from ..server.part import POLL_MS, Part
from .canvas import Canvas
from .drivers import open_panel
from .modes.puzzle import Mode
from .settings import Settings

if TYPE_CHECKING:
    from ..server.part import Command, Sending

_USUAL_DWELL = const(3600)  # seconds
_POWER_UP_MS = const(5000)  # A later start is a soft reset, which a refresh may have just preceded.
_QUIET_MS = const(2000)  # after a stream's last request. A refresh would hold the stream up.


class Still(Part):
    def __init__(self, board: dict[str, Any]) -> None:
        self._settings, self._canvas = Settings(board), Canvas(open_panel(board))
        self._controls = Controls(board.get("BUTTONS", {}), {})
        self._gap_ms, self._dwell_ms = 1000 * board["SLOW"], 1000 * board.get("DWELL", _USUAL_DWELL)
        self._puzzle = Mode(self._canvas, self._settings)
        self._refreshed = self._streamed = ticks_ms()
        self._has_rested = 0 <= self._refreshed < _POWER_UP_MS
        self._is_quiet = True
        self._steps: Iterator[int] | None = None  # of the picture that is on its way
        self._canvas.panel.light(0)
        self._apply_settings()
        self._new({})

    def describe(self) -> str:
        panel = self._canvas.panel
        text = (
            f"panel: framebuf {panel.width}x{panel.height} {panel.check()}\nscreen: {self._puzzle}"
        )
        if self._steps and (wait_ms := self._wait_ms()):
            text += f", to be shown in {1 + wait_ms // 1000} s"
        return text

    def tick(self) -> int:
        action = self._controls.poll(False)
        if self._steps:  # A press could not be about a picture that nobody has seen yet.
            try:
                return next(self._steps)
            except StopIteration:
                self._steps = None
                return 0
        if action == "new" or ticks_diff(ticks_ms(), self._refreshed) >= self._dwell_ms:
            self._new({})
        elif action:
            self._next()
        return POLL_MS

    def commands(self) -> "list[Command]":
        return [
            ("next", "next   show the solution, or after that a new puzzle", self._next_command),
            ("new", "new [seed=N] [no-winding]   a new puzzle on the screen", self._new_command),
            ("set", "set [NAME VALUE|reset]   list the settings, or change one", self._set_command),
        ]

    def show_progress(self, maze: "Sending") -> None:
        self._streamed, self._is_quiet = ticks_ms(), False

    def _next_command(self, words: list[str]) -> str:
        self._next()
        return self.describe()

    def _new_command(self, words: list[str]) -> str:
        options, unknown = parse(words)
        if unknown:
            raise ValueError(f"new does not take '{unknown[0]}': type help")
        self._new(options)
        return self.describe()

    def _set_command(self, words: list[str]) -> str:
        if words:
            self._settings.command(words)
            self._apply_settings()
        return str(self._settings)

    def _apply_settings(self) -> None:
        settings = self._settings
        self._canvas.turn(settings["rotate"])
        self._canvas.panel.adjust(settings["offset"], settings["invert"], settings["bgr"])
        self._steps = self._show()

    def _new(self, options: dict[str, Any]) -> None:
        self._puzzle.new(options)
        self._puzzle.step()  # which adds the ends
        self._steps = self._show()

    def _next(self) -> None:
        if self._puzzle.step():
            self._steps = self._show()
        else:
            self._new({})

    def _show(self) -> Iterator[int]:
        """Yield the milliseconds to wait before each next step."""
        canvas, panel = self._canvas, self._canvas.panel
        panel.set_colours(self._puzzle.colours())
        canvas.clear()
        for _ in self._puzzle.draw():
            yield 0
        canvas.mark_all_dirty()
        while canvas.flush():
            yield 0
        while self._wait_ms():
            yield POLL_MS
        panel.light(100)
        panel.show()
        panel.light(0)
        self._refreshed, self._has_rested = ticks_ms(), False

    def _wait_ms(self) -> int:
        """Return how long it is until the panel may be refreshed."""
        now = ticks_ms()
        self._is_quiet = self._is_quiet or ticks_diff(now, self._streamed) >= _QUIET_MS
        rest_ms = 0 if self._has_rested else self._gap_ms - ticks_diff(now, self._refreshed)
        return max(rest_ms, 0 if self._is_quiet else _QUIET_MS)
