"""The screen as a part of the server: it routes buttons and commands to the show, and sleeps."""

from time import ticks_diff, ticks_ms

from ..compat import TYPE_CHECKING, Any, const
from ..device.buttons import Controls
from ..server.part import DIRECTIONS, Part
from .commands import COMMANDS
from .mode_table import MODES
from .show import Show

if TYPE_CHECKING:
    from ..server.part import Command, Sending

_MINUTE_MS = const(60_000)
_SAVE_MS = const(2000)  # after the last press in the menu, so that flash does not get every step
_WALK_SAVE_MS = const(30_000)  # after the last press, as the power may be the next thing to go
_RESULT_MS = const(500)  # after a game's end, in which a press is taken for a late step
_TWO_BUTTON_ACTIONS = {"next": "pick", "mode": "run"}  # for a game on a board with no directions


class Screen(Part):
    def __init__(self, board: dict[str, Any]) -> None:
        self.show = Show(board)
        self._controls = Controls(board.get("BUTTONS", {}), board.get("JOYSTICK", {}))
        self._was_steering = self._unsaved = self._was_used = False
        self._last_used = self._steering_changed = ticks_ms()

    def describe(self) -> str:
        return self.show.describe()

    def tick(self) -> int:
        show = self.show
        if not show.loop.streamed:
            if self._controls.contacts:
                self._poll_buttons()
            else:
                show.run_slide_show()
            idle_ms = ticks_diff(ticks_ms(), self._last_used)
            if self._unsaved and idle_ms >= _SAVE_MS:
                self._unsaved = False
                show.settings.store.save()
            if self._was_used and idle_ms >= _WALK_SAVE_MS:
                self._was_used = False
                show.mode.save_records()
            if 0 < _MINUTE_MS * show.settings["sleep"] <= idle_ms:
                show.loop.dark = True
        return show.loop.tick(show.paused and not show.menu)

    def commands(self) -> "list[Command]":
        def row(name: str, text: str, function: Any) -> "Command":
            def action(words: list[str]) -> str:
                self._wake()
                self.show.close_menu()
                return function(self.show, name, words) or self.describe()

            return name, text, action

        return [row(*command) for command in COMMANDS]

    def arrow(self, direction: int) -> None:
        if not self.show.loop.streamed:
            self._press(DIRECTIONS[direction])

    def button_pressed(self) -> bool:
        return bool(self._controls.poll(False))

    def show_progress(self, maze: "Sending") -> None:
        self._wake()
        self.show.loop.show_progress(maze)

    def shut_down(self, restarting: bool) -> None:
        self.show.mode.save_records()
        self.show.close_menu()
        if restarting:
            self.show.loop.leave_notice(("making", "a very", "big maze"))

    def _poll_buttons(self) -> None:
        show, controls = self.show, self._controls
        if self._was_steering != show.mode.steering:  # A held button must not dismiss a card.
            self._was_steering, self._steering_changed = show.mode.steering, ticks_ms()
            controls.ignore_held()
        degrees = show.settings["rotate"] - show.settings.board.get("ROTATE", 0)
        action = controls.poll(controls.has_stick if show.menu else show.mode.steering, degrees)
        is_late_step = show.mode.over and (
            0 <= ticks_diff(ticks_ms(), self._steering_changed) < _RESULT_MS
        )
        if action and not is_late_step:
            self._press(action)

    def _press(self, action: str) -> None:
        show = self.show
        if self._wake():
            self._controls.ignore_held()
        elif show.menu:
            self._use_menu(action)
        elif action == "menu":
            show.open_menu()
        elif show.mode.steering and not self._controls.can_steer:
            show.act(_TWO_BUTTON_ACTIONS.get(action, action))
        elif show.mode.card and not (action == "mode" and self._may_leave_the_game()):
            show.act("next")  # The card names one button, but any will do.
        else:
            show.act(action)

    def _may_leave_the_game(self) -> bool:
        """With no stick the mode button walks too, so a game's last press may come twice."""
        mode = self.show.mode
        return self._controls.has_stick if mode.over else not mode.has_moved

    def _use_menu(self, action: str) -> None:
        show = self.show
        choice = show.menu.choose(action)
        if choice == "changed":
            self._unsaved = True
            show.apply_settings()
        elif choice:
            self._controls.ignore_held()
            show.close_menu()
            if choice in MODES:
                show.enter(choice)
            elif isinstance(choice, int):
                show.enter("play", {"level": choice, "resume": True})
            elif choice != "back":
                show.act(choice)

    def _wake(self) -> bool:
        """Light the panel, and return whether it was dark."""
        was_dark, self.show.loop.dark = self.show.loop.dark, False
        self._last_used, self._was_used = ticks_ms(), True
        return was_dark
