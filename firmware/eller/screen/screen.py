"""The screen as a part of the server: it runs one mode at a time, as buttons and commands say."""

from time import ticks_add, ticks_diff, ticks_ms

from ..compat import Any, Command, Iterator, Sending, const
from ..device.buttons import Controls
from ..server.part import DIRECTIONS, Part
from . import load_briefly
from .canvas import Canvas
from .commands import COMMANDS
from .lettering import draw_card
from .loop import DisplayLoop
from .mode_table import MODES, SLIDE_SHOW
from .modes.base import BaseMode
from .settings import Settings

_MINUTE_MS = const(60_000)
_SAVE_MS = const(2000)  # after the last press in the menu, so that flash does not get every step
_WALK_SAVE_MS = const(30_000)  # after the last press, as the power may be the next thing to go
_RESULT_MS = const(500)  # after a game's end, in which a press is taken for a late step
# The longest that a terminal waits before it first repeats a held key, and between later repeats.
_FIRST_KEY_REPEAT_MS = const(700)
_KEY_REPEAT_MS = const(150)
_TWO_BUTTON_ACTIONS = {"next": "pick", "mode": "run"}  # for a game on a board with no directions


class Screen(Part):
    def __init__(self, board: dict[str, Any], canvas: Canvas) -> None:
        self.settings, self.canvas = Settings(board), canvas
        self.loop = DisplayLoop(self.canvas, self.settings, self._draw)
        self.menu: Any = None
        self.paused = False
        self.name, self.mode = "", BaseMode(self.canvas, self.settings)
        self.enter(self.settings["start"])
        self.apply_settings()
        self.loop.check_panel()
        self._controls = Controls(board.get("BUTTONS", {}), board.get("JOYSTICK", {}))
        self._was_steering = self._unsaved = self._was_used = False
        self._last_used = self._steering_changed = self._key_held_until = ticks_ms()
        self._points_to_games = "mode" in board.get("BUTTONS", {}) and not self.settings.is_matrix

    def describe(self) -> str:
        panel, name = self.canvas.panel, self.settings.board["PANEL"].lower()
        lines = [f"panel: {name} {panel.width}x{panel.height} {self.loop.check_panel()}"]
        lines.append(f"screen: {self.mode} paused" if self.paused else f"screen: {self.mode}")
        return "\n".join(lines + [self.settings.store.note]).rstrip()

    def tick(self) -> int:
        if not self.loop.streamed:
            if self._controls.contacts:
                self._poll_buttons()
            else:
                self._run_slide_show()
            idle_ms = ticks_diff(ticks_ms(), self._last_used)
            if self._unsaved and idle_ms >= _SAVE_MS:
                self._unsaved = False
                self.settings.store.save()
            if self._was_used and idle_ms >= _WALK_SAVE_MS:
                self._was_used = False
                self.mode.save_records()
            if 0 < _MINUTE_MS * self.settings["sleep"] <= idle_ms:
                self.loop.dark = True
        return self.loop.tick(self.paused and not self.menu)

    def commands(self) -> list[Command]:
        def row(name: str, text: str, function: Any) -> Command:
            def action(words: list[str]) -> str:
                self._wake()
                self.close_menu()
                return self.loop.attempt(function, self, name, words) or self.describe()

            return name, text, action

        return [row(*command) for command in COMMANDS]

    def arrow(self, direction: int) -> None:
        """An arrow key that may still be held down does not dismiss a card."""
        held_ms = ticks_diff(self._key_held_until, ticks_ms())
        if not (self.mode.card and not self.menu and 0 < held_ms <= _FIRST_KEY_REPEAT_MS):
            held_ms = _FIRST_KEY_REPEAT_MS
            if not self.loop.streamed:
                self.loop.attempt(self._press, DIRECTIONS[direction])
        self._key_held_until = ticks_add(ticks_ms(), max(held_ms, _KEY_REPEAT_MS))

    def button_pressed(self) -> bool:
        return bool(self._controls.poll(False))

    def show_progress(self, maze: Sending) -> None:
        self._wake()
        self.loop.show_progress(maze)

    def shut_down(self, restarting: bool) -> None:
        self.mode.save_records()
        self.close_menu()
        if restarting:
            self.loop.leave_notice(("making", "a very", "big maze"))

    def enter(self, name: str, options: dict[str, Any] | None = None) -> None:
        if self.settings.is_matrix and name in MODES and name not in SLIDE_SHOW:
            raise ValueError("an LED matrix has too few pixels for the games")
        self.mode.save_records()  # This comes first, as the next mode reads them.
        self.mode.redraw()  # These two free what the drawing holds, to make room for the next mode.
        self.loop.restart()
        kind = type(self.mode) if name == self.name else load_briefly("modes." + name).Mode
        mode = kind(self.canvas, self.settings)
        mode.new(options)
        self.name, self.mode = name, mode
        self._restart()

    def new(self, options: dict[str, Any]) -> None:
        self.mode.new(options)
        self._restart()

    def act(self, action: str) -> None:
        """Carry out a button's action, or the typed command of the same name."""
        if action == "mode":
            self.enter(_after(self.name, SLIDE_SHOW if self.settings.is_matrix else MODES))
        elif action == "new":
            self.new({})
        elif self.mode.act(action):
            self.loop.step_now()
        elif action == "pause":
            self.paused = not self.paused
            self.loop.started = ticks_ms()
        elif action == "next" and not self._step():
            self.enter("puzzle")

    def open_menu(self) -> None:
        if not self.settings.is_matrix:
            self.menu = load_briefly("modes.menu").Menu(self.mode, self.name)
            self.loop.restart()

    def close_menu(self) -> None:
        if self.menu:
            self.settings.store.save()  # This is first, so that it is tried again after Ctrl-C.
            self.menu = None
            self.loop.restart()

    def apply_settings(self) -> None:
        self.mode.redraw()
        self.loop.apply_settings()

    def _run_slide_show(self) -> None:
        """When its time is up, go on to the mode's next step, or to the next mode."""
        shown_ms = ticks_diff(ticks_ms(), self.loop.started)
        due = shown_ms >= 1000 * self.mode.DWELLS * self.settings["dwell"]
        if due and not self.paused and self.name in SLIDE_SHOW and not self._step():
            self.enter(_after(self.name, SLIDE_SHOW))

    def _draw(self) -> Iterator[int]:
        front = self.menu or self.mode
        self.canvas.panel.set_colours(front.colours())
        self.canvas.clear()
        for wait in front.draw():
            if wait and self._points_to_games:  # The first picture is whole.
                self._points_to_games = False
                if self.name == "scroll" and not self.menu:  # which carries the words away
                    legend = load_briefly("legend").Legend(self.settings.board, 0)
                    draw_card(self.canvas, [legend.for_the_first_screen()], whole=False)
            yield wait

    def _step(self) -> bool:
        stepped = self.mode.step()
        if stepped:
            self._restart()
        return stepped

    def _restart(self) -> None:
        self.paused = False
        self.loop.restart()

    def _poll_buttons(self) -> None:
        controls = self._controls
        if self._was_steering != self.mode.steering:  # A held button must not dismiss a card.
            self._was_steering, self._steering_changed = self.mode.steering, ticks_ms()
            controls.ignore_held()
        degrees = self.settings["rotate"] - self.settings.board.get("ROTATE", 0)
        action = controls.poll(controls.has_stick if self.menu else self.mode.steering, degrees)
        is_late_step = self.mode.over and (
            0 <= ticks_diff(ticks_ms(), self._steering_changed) < _RESULT_MS
        )
        if action and not is_late_step:
            self.loop.attempt(self._press, action)

    def _press(self, action: str) -> None:
        if self._wake():
            self._controls.ignore_held()
        elif self.menu:
            self._use_menu(action)
        elif action == "menu":
            self.open_menu()
        elif self.mode.steering and not self._controls.can_steer:
            self.act(_TWO_BUTTON_ACTIONS.get(action, action))
        elif self.mode.card and not (action == "mode" and self._may_leave_the_game()):
            self.act("next")  # The card names one button, but any will do.
        else:
            self.act(action)

    def _may_leave_the_game(self) -> bool:
        """With no stick the mode button walks too, so a game's last press may come twice."""
        return self._controls.has_stick if self.mode.over else not self.mode.has_moved

    def _use_menu(self, action: str) -> None:
        choice = self.menu.choose(action)
        if choice == "changed":
            self._unsaved = True
            self.apply_settings()
        elif choice:
            self._controls.ignore_held()
            self.close_menu()
            if choice in MODES:
                self.enter(choice)
            elif isinstance(choice, int):
                self.enter("play", {"level": choice, "resume": True})
            elif choice != "back":
                self.act(choice)

    def _wake(self) -> bool:
        """Light the panel, and return whether it was dark."""
        was_dark, self.loop.dark = self.loop.dark, False
        self._last_used, self._was_used = ticks_ms(), True
        return was_dark


def _after(name: str, names: tuple[str, ...]) -> str:
    return names[(names.index(name) + 1) % len(names)] if name in names else names[0]
