"""Decides what the panel shows, from buttons, commands, the clock and the serial port."""

from time import ticks_add, ticks_diff, ticks_ms

from ..compat import TYPE_CHECKING, const
from ..maze import Maze
from ..pixels import Painter
from .buttons import Button
from .panels import open_panel
from .scenes import Scenes

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_STEPS = ("plain", "ends", "solution")
_BUTTON_MS = const(8)  # between looks at the buttons
_CHECK_MS = const(1000)  # between looks at whether the panel is there
_NOTICE_MS = const(500)  # between updates of a stream's progress
_QUIET_MS = const(2000)  # from a stream's last request to the return of the mazes
_SCROLL_DWELLS = const(3)


class Show:
    HELP = """
mode [scroll|puzzle]   switch the screen's mode
next   in a puzzle: show the ends, then the solution, then a new one
pause  stop the screen, or go on
new [seed=N]   a new maze on the screen"""

    def __init__(self, settings: "dict[str, Any]") -> None:
        panel = self._panel = open_panel(settings)
        self._name = settings["PANEL"]
        cell, wall, speed = (3, 1, 12) if "I2C" in settings else (9, 2, 30)
        painter = Painter(settings.get("CELL", cell), settings.get("WALL", wall))
        self._scenes = Scenes(panel, painter)
        self._line_ms = 1000 // settings.get("SPEED", speed)
        self._dwell_ms = 1000 * settings.get("DWELL", 10)
        self._buttons = [Button(*wiring) for wiring in settings.get("BUTTONS", {}).items()]
        self._scrolling = True
        self._present = self._paused = self._moving = False
        self._scene: Iterator[bool] | None = None
        self._streamed: Maze | None = None
        self._heard = self._noticed = self._checked = self._since = self._due = ticks_ms()
        self._new()
        self._check()

    def tick(self) -> int:
        """Do what is due, and return how many milliseconds may pass until the next call."""
        now = ticks_ms()
        if self._streamed:
            if ticks_diff(now, self._heard) < _QUIET_MS:
                self._notice(self._streamed, False)
                return _NOTICE_MS
            self._streamed = None
            self._redraw()
        for button in self._buttons:
            if button.pressed():
                self.command([button.action])
        if not 0 <= ticks_diff(now, self._checked) < _CHECK_MS:
            self._check()
        if not self._buttons and not self._paused:
            self._cycle()
        if self._scene is None or not self._present or (self._paused and self._moving):
            return _BUTTON_MS
        early = ticks_diff(self._due, now)
        if 0 < early <= self._line_ms:
            return min(early, _BUTTON_MS)
        try:
            self._moving = next(self._scene)
        except StopIteration:
            self._scene = None
        except OSError:
            self._present = False
        if self._moving:
            # Keep the beat, but never rush to catch up.
            self._due = ticks_add(self._due if -self._line_ms < early <= 0 else now, self._line_ms)
        return 0

    def command(self, words: list[str]) -> bool:
        """Carry out a button's or a person's command, and return whether it is one of ours."""
        verb, rest = words[0], " ".join(words[1:])
        if verb == "mode" and rest in ("", "scroll", "puzzle"):
            self._scrolling = rest == "scroll" if rest else not self._scrolling
            self._new()
        elif verb == "new" and (not rest or (rest[:5] == "seed=" and rest[5:].isdigit())):
            self._new(int(rest[5:]) if rest else None)
        elif verb == "pause" and not rest:
            self._paused = not self._paused
            self._since = ticks_ms()
        elif verb == "next" and not rest:
            if self._scrolling or self._step == len(_STEPS) - 1:
                self._scrolling = False
                self._new()
            else:
                self._step += 1
                self._redraw()
        elif verb in ("mode", "new", "pause", "next"):
            raise ValueError(f"{verb} does not take '{rest}': type help")
        else:
            return False
        return True

    def describe(self) -> str:
        panel = f"panel: {self._name} {self._panel.width}x{self._panel.height} {self._check()}"
        showing = f"scroll {self._maze}"
        if not self._scrolling:
            showing = f"puzzle {self._maze} {_STEPS[self._step]}"
        return f"{panel}\nscreen: {showing}{' paused' if self._paused else ''}"

    def touched(self) -> bool:
        return any(button.pressed() for button in self._buttons)

    def streaming(self, maze: Maze) -> None:
        """Say how far a maze on its way over serial has come."""
        self._notice(maze, self._streamed is None)
        self._streamed, self._heard = maze, ticks_ms()

    def _notice(self, maze: Maze, first: bool) -> None:
        if self._present and (first or ticks_diff(ticks_ms(), self._noticed) >= _NOTICE_MS):
            share = f"{100 * maze.y // maze.height}%" if maze.height else "endless"
            try:
                self._scenes.notice(("streaming", f"row {maze.y}", share), first)
            except OSError:
                self._present = False
            self._noticed = ticks_ms()

    def _new(self, seed: int | None = None) -> None:
        self._maze = Maze(
            self._scenes.columns, None if self._scrolling else self._scenes.rows, seed
        )
        self._step = 0
        self._paused = False
        self._redraw()

    def _redraw(self) -> None:
        self._scene = (
            self._scenes.scroll(self._maze)
            if self._scrolling
            else self._scenes.puzzle(self._maze, self._step > 0, self._step > 1)
        )
        self._moving = False
        self._since = self._due = ticks_ms()

    def _cycle(self) -> None:
        """With no buttons: scroll, the three steps of a puzzle, and round again."""
        dwells = _SCROLL_DWELLS if self._scrolling else 1
        if ticks_diff(ticks_ms(), self._since) >= dwells * self._dwell_ms:
            self.command(["mode" if self._step == len(_STEPS) - 1 else "next"])

    def _check(self) -> str:
        """Ask after the panel, and set up one that has just appeared."""
        self._checked = ticks_ms()
        try:
            if not self._present:
                self._panel.start()
                self._present = True
                self._redraw()
            return self._panel.check()
        except OSError:
            self._present = False
            return "missing"
