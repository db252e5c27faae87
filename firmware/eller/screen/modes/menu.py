"""The settings, for a board with buttons: one goes down the list, and another changes."""

from ...compat import Any, Iterator
from ...tiles import OPEN, WALL
from ..canvas import Canvas
from ..lettering import draw_text, letter_size
from ..mode_table import MODES, SLIDE_SHOW
from ..settings import CHOICES, Settings, shown
from .base import BaseMode

_OFFERED = {
    "speed": (4, 8, 12, 20, 30, 60, 120),
    "cell": (3, 5, 7, 9, 13, 19),
    "brightness": (10, 25, 50, 75, 100),
    "sleep": (0, 1, 5, 30),
}
_MOVES = {"mode": 1, "down": 1, "up": -1}
_LABELS = {"brightness": "light"}


class Menu(BaseMode):
    def __init__(self, canvas: Canvas, settings: Settings, mode: str) -> None:
        super().__init__(canvas, settings)
        self._items = ["back"] if mode in SLIDE_SHOW else ["back", "hint"]
        self._items += [name for name in MODES if name != mode]
        self._items += ["rotate", "speed", "cell", "brightness", "sleep", "start"]
        if settings.colour:
            self._items.append("theme")
        self._at = 0

    def choose(self, action: str) -> str:
        """Return "" after a move, "changed" for a setting, or else "back", "hint" or a mode."""
        item = self._items[self._at]
        if action in _MOVES:
            self._at = (self._at + _MOVES[action]) % len(self._items)
            self._draw_items()
            return ""
        if action == "menu":
            return "back"
        if item in ("back", "hint") or item in MODES:
            return item
        self.settings.change(item, self._other_value(item, action == "left"))
        return "changed"

    def draw(self) -> Iterator[int]:
        self._draw_items()
        self.canvas.mark_all_dirty()
        yield 1

    def _other_value(self, name: str, backwards: bool) -> Any:
        now = self.settings[name]
        values = list(CHOICES[name]) if name in CHOICES else sorted(set(_OFFERED[name] + (now,)))
        return values[(values.index(now) + (-1 if backwards else 1)) % len(values)]

    def _draw_items(self) -> None:
        canvas, letter = self.canvas, letter_size(self.canvas)
        pitch = letter + 2
        fit, columns = canvas.height // pitch, (canvas.width - 2) // letter
        first = self._at // fit * fit
        canvas.rect(0, 0, canvas.width, canvas.height, OPEN)
        for index, item in enumerate(self._items[first : first + fit]):
            value = shown(self.settings[item]) if item in CHOICES or item in _OFFERED else ""
            value = value[: columns - 4]
            label = _LABELS.get(item, item)[: columns - len(value) - bool(value)]
            chosen = first + index == self._at
            canvas.rect(0, index * pitch, canvas.width, pitch, WALL if chosen else OPEN)
            text = label + " " * (columns - len(label) - len(value)) + value
            draw_text(canvas, text, 1, index * pitch + 1, OPEN if chosen else WALL)
        canvas.mark_dirty(0, 0, canvas.width, fit * pitch)
