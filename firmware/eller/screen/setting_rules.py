"""What each setting can be, and what it is at first. This is loaded only while it is needed."""

from ..compat import Any, const
from .mode_table import MODES, SLIDE_SHOW
from .panels import MATRICES, controller_of, is_a_matrix

NAMES = [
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
]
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
_FOR_A_MATRIX = {"speed": 4, "cell": 1, "wall": 1}
_USB_MILLIAMPS = const(320)  # of its 500. The Pico and the unlit LEDs take the rest.
_SWITCH = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


def defaults(board: dict[str, Any]) -> dict[str, Any]:
    """Return the board file's values, and the panel's usual ones for the rest."""
    controller, size = controller_of(board), board["SIZE"]
    values: dict[str, Any] = dict(_FOR_ANY)
    values.update(_FOR_COLOUR if controller.colour else _FOR_MONO)
    if is_a_matrix(board):
        values.update(_FOR_A_MATRIX)
    if milliamps := MATRICES.get(board["PANEL"].lower()):
        values["brightness"] = max(1, 100 * _USB_MILLIAMPS // (milliamps * size[0] * size[1]))
    values.update(
        invert=size in controller.inverted, bgr=controller.bgr, offset=controller.sizes[size]
    )
    return {name: board.get(name.upper(), value) for name, value in values.items()}


def check(board: dict[str, Any], name: str, value: Any, in_file: bool = False) -> None:
    """Raise a ValueError that says what `name` can be, as it is typed or as a board file has it."""
    size = board["SIZE"]
    label, show = (name.upper(), str) if in_file else (name, shown)
    if name in CHOICES:
        choices = SLIDE_SHOW if name == "start" and is_a_matrix(board) else CHOICES[name]
        if value not in choices or type(value) is not type(choices[0]):
            raise ValueError(f"{label} must be one of {', '.join(map(show, choices))}")
    elif name in _RANGES:
        least, most = _RANGES[name]
        if name == "cell":
            most = min(most, min(size) - 2 * defaults(board)["wall"])
        if type(value) is not int or not least <= value <= most:
            raise ValueError(f"{label} must be a whole number from {least} to {most}")
    elif name == "offset":
        memory = controller_of(board).memory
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


def parse(words: list[str]) -> tuple[str, Any]:
    """Return the name and the value that the words after `set` give."""
    if len(words) < 2:
        raise ValueError("give a name and a value, like set rotate 90")
    name = "start" if words[0] == "mode" else words[0]
    return name, _read(name, ",".join(words[1:]).replace(",,", ","))
