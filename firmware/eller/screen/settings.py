"""What an owner can change without a reinstall. A board file gives each in capitals."""

from ..compat import Any
from ..draw.pixels import PARTS
from . import load_briefly
from .panels import controller_of, is_a_matrix
from .store import Store

# The colours of PARTS.
THEMES = {
    "night": (0x081020, 0x60C8F0, 0xFFC020, 0x30E060, 0xFF4040),
    "paper": (0xF8F4E8, 0x202020, 0xF08C00, 0x12A150, 0xD92B2B),
    "hedge": (0xE8D8A8, 0x1C6428, 0xB05820, 0x2050E0, 0xE02040),
    "amber": (0x100800, 0xFFA010, 0xFFF0D0, 0x50D0FF, 0xFF4020),
    "neon": (0x000000, 0xE030D0, 0x30F0F0, 0x80FF30, 0xFFF040),
}


class Settings:
    def __init__(self, board: dict[str, Any]) -> None:
        self.board = board
        self.colour, self.is_matrix = controller_of(board).colour, is_a_matrix(board)
        rules = load_briefly("setting_rules")
        self._defaults = rules.defaults(board)
        self.store = Store(
            "eller_settings.json", lambda name, value: rules.check(board, name, value)
        )

    def __getitem__(self, name: str) -> Any:
        return self.store.values.get(name, self._defaults[name])

    def __str__(self) -> str:
        rules = load_briefly("setting_rules")
        lines = [f"{name:11}{rules.shown(self[name])}" for name in rules.NAMES]
        return "\n".join(lines + [self.store.note]).rstrip()

    def colours(self) -> tuple[int, ...]:
        """Return the theme's colours. The board file's own apply until a theme is set."""
        own = {} if "theme" in self.store.values else self.board.get("COLORS", {})
        return tuple(own.get(part, rgb) for part, rgb in zip(PARTS, THEMES[self["theme"]]))

    def change(self, name: str, value: Any) -> None:
        load_briefly("setting_rules").check(self.board, name, value)
        self.store.values[name] = value

    def command(self, words: list[str]) -> None:
        """Carry out `set`, given the words after it."""
        words = " ".join(words).replace("=", " ").split()
        if words == ["reset"]:
            self.store.values = {}
        else:
            self.change(*load_briefly("setting_rules").parse(words))
        self.store.save()
