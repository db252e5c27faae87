"""Says what the buttons do on this board, by the names that are printed beside them."""

from ..compat import Any
from ..server.part import DIRECTIONS

_ACTIONS = ("mode", "next", "pause", "new")


class Legend:
    """`degrees` is the setting `rotate`, with which the directions turn."""

    def __init__(self, board: dict[str, Any], degrees: int) -> None:
        self._buttons: dict[str, int] = board.get("BUTTONS", {})
        self._joystick: dict[str, int] = board.get("JOYSTICK", {})
        self._turns = (degrees - board.get("ROTATE", 0)) // 90
        labels: dict[str, str] = board.get("LABELS", {})
        self._names = {pin: labels.get(name, f"GP{pin}") for name, pin in self._buttons.items()}
        self._has_stick = any(pin not in self._names for pin in self._joystick.values())

    def for_a_game(self, pause: str) -> list[str]:
        """`pause` is the word for what that button does in this game."""
        uses = {"next": "hint", "pause": pause, "new": "new maze"}
        if self._has_stick:
            lines = ["stick: walk"]
        elif self._joystick:
            pins = [self._joystick[DIRECTIONS[(way + self._turns) % 4]] for way in range(4)]
            lines = [f"{self._names[pin]}: {way}" for pin, way in zip(pins, DIRECTIONS)]
        elif "mode" in self._buttons and "next" in self._buttons:
            lines = [self._name("next") + ": pick a way", self._name("mode") + ": run there"]
            del uses["next"]
        else:
            lines = ["arrow keys: walk"]
        present = [action for action in _ACTIONS if action in self._buttons]
        free = [
            action for action in present if self._buttons[action] not in self._joystick.values()
        ]
        lines += [f"{self._name(action)}: {uses[action]}" for action in free if action in uses]
        if "mode" in free:
            lines.append(f"hold {self._name('mode')}: menu")
        elif len(present) > 1:
            lines.append(f"{self._name(present[0])}+{self._name(present[1])}: menu")
        return lines

    def for_the_first_screen(self) -> str:
        return f"hold {self._name('mode')}: games"

    def for_a_card(self, verb: str) -> str:
        """Name a button that takes a card away. The mode button may lead elsewhere."""
        other = self._other_button() or ("stick" if self._has_stick else "arrow")
        return f"{other}: {verb}"

    def for_the_menu(self, columns: int) -> str:
        """Return the clearest line that fits, if any does."""
        if "mode" in self._buttons and self._other_button():
            for wording in ("{}: down  {}: choose", "{}: down  {}: ok", "{}:v {}:ok"):
                line = wording.format(self._name("mode"), self._other_button())
                if len(line) <= columns:
                    return line
        return ""

    def _other_button(self) -> str:
        names = [self._name(action) for action in _ACTIONS[1:] if action in self._buttons]
        return names[0] if names else ""

    def _name(self, action: str) -> str:
        return self._names[self._buttons[action]]
