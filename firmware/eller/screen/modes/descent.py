"""An endless maze scrolls up, ever faster, and the player must stay on the screen."""

from time import ticks_add, ticks_diff, ticks_ms

from ...compat import Any, Cell, Iterable, Sequence, const
from ...grid import STEPS, Window
from ...maze import Maze
from ..view import View
from .walk import RUN_MS, Walk

_FIRST_ROW_MS = const(2400)
_QUICKEST_ROW_MS = const(1000)
_SPEED_UP_MS = const(7)  # Each row takes this much less time than the one before.
_MAX_COLUMNS = const(16)  # In wider rows the way down can be too far to run.
_ROWS_PER_CLIMB = const(8)  # A short screen leaves no time for going up.
_MAX_CLIMB = const(2)
_HINT_ROWS = const(6)  # deeper than nearly all dead ends, and still quick to search


class Mode(Walk):
    grid: Window
    _depth = 0  # the most rows that the player has been below the start

    def __str__(self) -> str:
        state = "over" if self.over else f"at {self.x},{self.y}"
        return f"descent {self.grid.maze} {state}, depth {self._depth}"

    def new(self, options: dict[str, Any] | None) -> None:
        self.save_records()
        columns, rows = self._size()
        climb = min(_MAX_CLIMB, rows // _ROWS_PER_CLIMB)
        self.grid = Window(Maze(columns, None, **(options or {})), rows, climb)
        self._depth, self._start_row = 0, (rows - 2) // 2
        # Before 2.0 the record was "depth", which counted the rows above the start as well.
        records = self.records.values
        self._best = records.get("descent") or max(0, records.get("depth", 0) - self._start_row)
        self._lines = 0  # pixel lines of the top row that have scrolled off
        self._due = ticks_ms()
        self.begin(columns // 2, self._start_row)

    def title(self) -> Sequence[str]:
        best = f"best {self._best}" if self._best else ""
        return "Descent", "stay on screen", best, self.records.note

    def lay_out(self) -> View:
        grid = self.grid
        if self._size() != (grid.width, grid.bottom - grid.top):  # The settings have changed.
            card = self._result("Size changed") if self.has_moved else None
            self.new(None)
            if card:
                self.show_card(card, "result")
            grid = self.grid
        view = View(self.canvas, grid, self.painter(), self.canvas.height, None)
        self._lines = min(self._lines, view.pitch - 1)
        view.rows, view.y, view.top = grid.bottom - grid.top, grid.top, -self._lines
        return view

    def can_go(self, way: int) -> bool:
        """The player cannot enter a row that is still mostly below the screen."""
        pitch = self.painter().pixels(1) - self.settings["wall"]
        middle = (self.y + STEPS[way][1] - self.grid.top) * pitch + pitch // 2 - self._lines
        return middle < self.canvas.height and super().can_go(way)

    def hint_path(self) -> Iterable[Cell]:
        """It leads well below the deepest row reached, as the next row may be a dead end."""
        row = min(self._start_row + self._depth + _HINT_ROWS, self.grid.bottom - 1)
        return self.grid.way_to_row(self.x, self.y, row)

    def moved(self) -> None:
        self._depth = max(self._depth, self.y - self._start_row)

    def pass_time(self) -> int:
        view, now = self.view, ticks_ms()
        early = ticks_diff(self._due, now)
        if view and not 0 < early <= _FIRST_ROW_MS:  # After days behind a card, the clock wraps.
            row_ms = max(_QUICKEST_ROW_MS, _FIRST_ROW_MS - _SPEED_UP_MS * self.grid.top)
            lines = self.canvas.lines_per_step(1000 * view.pitch // row_ms)
            early = row_ms * lines // view.pitch
            self._due = ticks_add(now, early)
            for _ in range(lines):
                self._scroll(view)
        return max(1, min(early, RUN_MS))

    def go_on(self) -> None:
        self.new(None)
        self.show_card(None)

    def save_records(self) -> None:
        if self._depth:
            self.records.values["descent"] = max(self._best, self._depth)
            self.records.save()

    def _size(self) -> tuple[int, int]:
        """Return the columns and the rows, which include the two that are partly off screen."""
        painter, canvas = self.painter(), self.canvas
        return min(_MAX_COLUMNS, painter.cells(canvas.width)), painter.cells(canvas.height) + 2

    def _scroll(self, view: View) -> None:
        grid, canvas = self.grid, self.canvas
        if self.over:
            return
        canvas.advance()
        self._lines += 1
        opened: list[int] = []
        if self._lines == view.pitch:
            if self.y == grid.top:
                self.over, self.running = True, False
                self.show_card(self._result("Too slow"), "result")
                return
            near_top = range(grid.top + 1, grid.top + 1 + grid.climb)
            before = [bytes(grid.row(y)) for y in near_top]
            grid.slide()
            opened = [y for y, bits in zip(near_top, before) if bits != bytes(grid.row(y))]
            self._lines, view.y = 0, grid.top
        view.top = -self._lines
        bottom = min(grid.top + (canvas.height - 1 + self._lines) // view.pitch, grid.bottom - 1)
        for y in opened + [bottom]:
            view.paint(y)
        for y in opened:
            view.mark_dirty(0, y, grid.width)
        self.draw_marks(view)
        canvas.show_advance()

    def _result(self, heading: str) -> Sequence[str]:
        """Save the depth, and return the card that says how the game went."""
        self.save_records()
        verdict = "best yet!" if self._depth > self._best else f"best {self._best}"
        return heading, f"depth {self._depth}", self.records.note or verdict
