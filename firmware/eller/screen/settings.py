"""What an owner can change without a reinstall. A board file gives each in capitals."""

from ..compat import Any
from ..pixels import PARTS
from .mode_table import MODES
from .panels import CONTROLLERS
from .store import Store

# The colours of PARTS.
THEMES = {
    "night": (0x081020, 0x60C8F0, 0xFFC020, 0x30E060, 0xFF4040),
    "paper": (0xF8F4E8, 0x202020, 0xF08C00, 0x12A150, 0xD92B2B),
    "hedge": (0xE8D8A8, 0x1C6428, 0xB05820, 0x2050E0, 0xE02040),
    "amber": (0x100800, 0xFFA010, 0xFFF0D0, 0x50D0FF, 0xFF4020),
    "neon": (0x000000, 0xE030D0, 0x30F0F0, 0x80FF30, 0xFFF040),
}
NAMES = (
    "rotate",
    "speed",
    "cell",
    "brightness",
    "theme",
    "sleep",
    "start",
    "invert",
    "bgr",
    "offset",
)
CHOICES: dict[str, tuple[Any, ...]] = {
    "rotate": (0, 90, 180, 270),
    "theme": ("night", "paper", "hedge", "amber", "neon"),
    "start": MODES,
    "invert": (False, True),
    "bgr": (False, True),
}
_RANGES = {"speed": (1, 250), "cell": (1, 100), "brightness": (1, 100), "sleep": (0, 1440)}
_FOR_ANY = {"rotate": 0, "theme": "night", "sleep": 0, "start": MODES[0], "dwell": 10}
_FOR_COLOUR = {"speed": 30, "cell": 9, "wall": 2, "brightness": 100}
_FOR_MONO = {"speed": 12, "cell": 3, "wall": 1, "brightness": 62}
_SWITCH = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


def defaults(board: dict[str, Any]) -> dict[str, Any]:
    """Return the board file's values, and the panel's usual ones for the rest."""
    controller, size = CONTROLLERS[board["PANEL"].lower()], board["SIZE"]
    values: dict[str, Any] = dict(_FOR_ANY)
    values.update(_FOR_COLOUR if controller.colour else _FOR_MONO)
    values.update(
        invert=size in controller.inverted, bgr=controller.bgr, offset=controller.sizes[size]
    )
    return {name: board.get(name.upper(), value) for name, value in values.items()}


def check(board: dict[str, Any], name: str, value: Any, in_file: bool = False) -> None:
    """Raise a ValueError that says what `name` can be, as it is typed or as a board file has it."""
    size = board["SIZE"]
    label, show = (name.upper(), str) if in_file else (name, shown)
    if name in CHOICES:
        if value not in CHOICES[name] or type(value) is not type(CHOICES[name][0]):
            raise ValueError(f"{label} must be one of {', '.join(map(show, CHOICES[name]))}")
    elif name in _RANGES:
        least, most = _RANGES[name]
        if name == "cell":
            most = min(most, min(size) - 2 * defaults(board)["wall"])
        if type(value) is not int or not least <= value <= most:
            raise ValueError(f"{label} must be a whole number from {least} to {most}")
    elif name == "offset":
        memory = CONTROLLERS[board["PANEL"].lower()].memory
        room = (memory[0] - size[0], memory[1] - size[1])
        pair = isinstance(value, (tuple, list)) and len(value) == 2
        if not (pair and all(type(n) is int and 0 <= n <= most for n, most in zip(value, room))):
            raise ValueError(f"{label} must be from {show((0, 0))} to {show(room)} on this panel")
    else:
        raise ValueError(f"there is no setting '{name}': type set")


def shown(value: Any) -> str:
    if isinstance(value, (tuple, list)):
        return f"{value[0]},{value[1]}"
    return "on" if value is True else "off" if value is False else str(value)


def _read(name: str, text: str) -> Any:
    """Turn typed text into a value. Text that makes no sense is left for `check` to refuse."""
    if name in ("invert", "bgr"):
        return _SWITCH.get(text)
    try:
        return [int(part) for part in text.split(",")] if name == "offset" else int(text)
    except ValueError:
        return text


class Settings:
    def __init__(self, board: dict[str, Any]) -> None:
        self.board = board
        self.colour = CONTROLLERS[board["PANEL"].lower()].colour
        self._defaults = defaults(board)
        self.store = Store("eller_settings.json", lambda name, value: check(board, name, value))

    def __getitem__(self, name: str) -> Any:
        return self.store.values.get(name, self._defaults[name])

    def __str__(self) -> str:
        lines = [f"{name:11}{shown(self[name])}" for name in NAMES]
        return "\n".join(lines + [self.store.note]).rstrip()

    def colours(self) -> tuple[int, ...]:
        """Return the theme's colours. The board file's own apply until a theme is set."""
        own = {} if "theme" in self.store.values else self.board.get("COLORS", {})
        return tuple(own.get(part, rgb) for part, rgb in zip(PARTS, THEMES[self["theme"]]))

    def change(self, name: str, value: Any) -> None:
        check(self.board, name, value)
        self.store.values[name] = value

    def command(self, words: list[str]) -> None:
        """Carry out `set`, given the words after it."""
        words = " ".join(words).replace("=", " ").split()
        if words == ["reset"]:
            self.store.values = {}
        elif len(words) < 2:
            raise ValueError("give a name and a value, like set rotate 90")
        else:
            name = "start" if words[0] == "mode" else words[0]
            self.change(name, _read(name, ",".join(words[1:]).replace(",,", ",")))
        self.store.save()
