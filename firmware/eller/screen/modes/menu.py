"""Modes, levels and settings: one button goes down the list, and another chooses."""

from ...compat import Any, Iterator, const
from ...draw.tiles import OPEN, START, WALL
from .. import load_briefly
from ..lettering import draw_line, draw_text, letter_size
from ..mode_table import LAST_LEVEL, MODES
from ..store import read_records
from .base import BaseMode

_rules = load_briefly("setting_rules")
_OFFERED = {
    "speed": (4, 8, 12, 20, 30, 60, 120),
    "cell": (3, 5, 7, 9, 13, 19),
    "brightness": (10, 25, 50, 75, 100),
    "sleep": (0, 1, 5, 30),
}
_MOVES = {"mode": 1, "down": 1, "up": -1}
_LABELS = {"brightness": "light"}
_IN_A_GAME = {"play": ["hint", "map", "help", "restart"], "descent": ["hint", "help"]}
_LEVELS_PER_LIST = const(10)
_SCROLL_BAR = const(3)  # pixels wide
_LINES_FOR_A_LEGEND = const(5)  # A shorter panel has none to spare.


def _is_a_setting(item: Any) -> bool:
    return item in _rules.CHOICES or item in _OFFERED


class Menu(BaseMode):
    """An item is a word, a level's number, or a range of levels."""

    def __init__(self, mode: BaseMode, name: str) -> None:
        super().__init__(mode.canvas, mode.settings)
        self._reached = min(read_records().values.get("level", 1), LAST_LEVEL)
        items = ["back"] + (_IN_A_GAME.get(name, []) if mode.steering else [])
        items += [other for other in MODES if other != name] + ["level"] * (self._reached > 1)
        items += ["rotate", "speed", "cell", "brightness", "sleep", "start"]
        self._items: list[Any] = items + ["theme"] * self.settings.colour
        self._at = 0
        legend = load_briefly("legend").Legend(self.settings.board, 0)
        self._legend_within = legend.for_the_menu

    def choose(self, action: str) -> str | int:
        """Return "" if the menu goes on, "changed" for a setting, or else the chosen item."""
        item = self._items[self._at]
        if action == "menu":
            return "back"
        if action in _MOVES:
            self._at = (self._at + _MOVES[action]) % len(self._items)
        elif item == "level" or isinstance(item, range):
            self._list_levels(range(1, self._reached + 1) if item == "level" else item)
        elif _is_a_setting(item):
            self.settings.change(item, self._other_value(item, action == "left"))
            return "changed"
        else:
            return item  # type: ignore[no-any-return]
        self._draw_items()
        return ""

    def draw(self) -> Iterator[int]:
        self._draw_items()
        self.canvas.mark_all_dirty()
        yield 1

    def _list_levels(self, levels: range) -> None:
        """The highest come first. Many are offered by tens, so that none is many presses away."""
        items: list[Any] = list(levels)
        if len(levels) > _LEVELS_PER_LIST:
            starts = range(0, len(levels), _LEVELS_PER_LIST)
            items = [levels[at : at + _LEVELS_PER_LIST] for at in starts]
        self._items, self._at = items[::-1] + ["back"], 0

    def _text(self, item: Any, columns: int) -> str:
        if isinstance(item, range):
            label, value = "levels", f"{item[0]}-{item[-1]}"
        elif isinstance(item, int):
            label, value = "level", str(item)
        else:
            label = _LABELS.get(item, item)
            value = _rules.shown(self.settings[item]) if _is_a_setting(item) else ""
            value = value[: max(0, columns - 4)]
        label = label[: max(0, columns - len(value) - bool(value))]
        return label + " " * (columns - len(label) - len(value)) + value

    def _other_value(self, name: str, backwards: bool) -> Any:
        now = self.settings[name]
        values = _rules.CHOICES.get(name) or sorted(set(_OFFERED[name] + (now,)))
        return values[(values.index(now) + (-1 if backwards else 1)) % len(values)]

    def _draw_items(self) -> None:
        canvas, letter = self.canvas, letter_size(self.canvas)
        pitch = letter + 2
        fit, columns = canvas.height // pitch, (canvas.width - _SCROLL_BAR - 2) // letter
        legend = self._legend_within(canvas.width // letter) if fit >= _LINES_FOR_A_LEGEND else ""
        fit -= bool(legend)
        first = self._at // fit * fit
        canvas.rect(0, 0, canvas.width, canvas.height, OPEN)
        pages, right = -(-len(self._items) // fit), canvas.width
        if pages > 1:  # A scroll bar shows which page this is.
            right, length = canvas.width - _SCROLL_BAR - 1, fit * pitch // pages
            canvas.rect(right + 1 + _SCROLL_BAR // 2, 0, 1, pages * length, START)
            canvas.rect(right + 1, first // fit * length, _SCROLL_BAR, length, START)
        for index, item in enumerate(self._items[first : first + fit]):
            chosen = first + index == self._at
            canvas.rect(0, index * pitch, right, pitch, WALL if chosen else OPEN)
            text = self._text(item, columns)
            draw_text(canvas, text, 1, index * pitch + 1, OPEN if chosen else WALL)
        if legend:
            canvas.rect(0, canvas.height - pitch, canvas.width, 1, START)
            draw_line(canvas, legend, canvas.height - letter, START)
        canvas.mark_dirty(0, 0, canvas.width, fit * pitch)
