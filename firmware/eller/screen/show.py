"""Runs one mode at a time, and the menu in front of it."""

from time import ticks_diff, ticks_ms

from ..compat import Any, Iterator
from . import load_briefly
from .canvas import Canvas
from .drivers import open_panel
from .loop import DisplayLoop
from .mode_table import MODES, SLIDE_SHOW
from .modes.base import BaseMode
from .settings import Settings


class Show:
    def __init__(self, board: dict[str, Any]) -> None:
        self.settings = Settings(board)
        self.canvas = Canvas(open_panel(board))
        self.loop = DisplayLoop(self.canvas, self.settings, self._draw)
        self.menu: Any = None
        self.paused = False
        self.mode = BaseMode(self.canvas, self.settings)
        self.enter(self.settings["start"])
        self.apply_settings()
        self.loop.check_panel()

    def enter(self, name: str, options: dict[str, Any] | None = None) -> None:
        self.mode.save_records()  # This comes first, as the next mode reads them.
        mode = load_briefly("modes." + name).Mode(self.canvas, self.settings)
        mode.new(options)
        self.name, self.mode = name, mode
        self._restart()

    def new(self, options: dict[str, Any]) -> None:
        self.mode.new(options)
        self._restart()

    def act(self, action: str) -> None:
        """Carry out a button's action, or the typed command of the same name."""
        if action == "mode":
            self.enter(_after(self.name, MODES))
        elif action == "new":
            self.new({})
        elif self.mode.act(action):
            self.loop.step_now()
        elif action == "pause":
            self.paused = not self.paused
            self.loop.started = ticks_ms()
        elif action == "next" and not self._step():
            self.enter("puzzle")

    def run_slide_show(self) -> None:
        """When its time is up, go on to the mode's next step, or to the next mode."""
        shown_ms = ticks_diff(ticks_ms(), self.loop.started)
        due = shown_ms >= 1000 * self.mode.DWELLS * self.settings["dwell"]
        if due and not self.paused and self.name in SLIDE_SHOW and not self._step():
            self.enter(_after(self.name, SLIDE_SHOW))

    def open_menu(self) -> None:
        self.menu = load_briefly("modes.menu").Menu(self.mode, self.name)
        self.loop.restart()

    def close_menu(self) -> None:
        if self.menu:
            self.menu = None
            self.settings.store.save()
            self.loop.restart()

    def apply_settings(self) -> None:
        self.mode.redraw()
        self.loop.apply_settings()

    def describe(self) -> str:
        panel, name = self.canvas.panel, self.settings.board["PANEL"].lower()
        lines = [f"panel: {name} {panel.width}x{panel.height} {self.loop.check_panel()}"]
        lines.append(f"screen: {self.mode} paused" if self.paused else f"screen: {self.mode}")
        return "\n".join(lines + [self.settings.store.note]).rstrip()

    def _draw(self) -> Iterator[int]:
        front = self.menu or self.mode
        self.canvas.panel.set_colours(front.colours())
        self.canvas.clear()
        yield from front.draw()

    def _step(self) -> bool:
        stepped = self.mode.step()
        if stepped:
            self._restart()
        return stepped

    def _restart(self) -> None:
        self.paused = False
        self.loop.restart()


def _after(name: str, names: tuple[str, ...]) -> str:
    return names[(names.index(name) + 1) % len(names)] if name in names else names[0]
