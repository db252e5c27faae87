"""Walk from start to finish, through levels that grow."""

from time import ticks_diff, ticks_ms

from ...compat import Any, Cell, Iterable, Sequence, const
from ...draw.pixels import Painter
from ...draw.tiles import FINISH, OPEN
from ...grid import Grid
from .. import load_briefly
from ..lettering import letter_size
from ..mode_table import LAST_LEVEL
from ..view import View
from .walk import HINT_STEPS, RUN_MS, Walk

_LONGEST_GAP_MS = const(500)  # A longer gap was spent in a menu or on a stream.
_LARGEST_CELL = const(37)  # pixels
_CELLS_PER_EDGE_CELL = const(8)  # For so many cells in view, one more stays in view ahead.


class Mode(Walk):
    """levels.py says what a walk is."""

    PAUSE_SHOWS = "map"
    _is_built = False

    def __str__(self) -> str:
        state = "finished" if self.over else f"at {self.x},{self.y}"
        return f"play {self._maze} level {self._walk['level']} {state}, {self.steps} steps"

    def new(self, options: dict[str, Any] | None) -> None:
        self.save_records()
        levels, latest = load_briefly("levels"), getattr(self, "_walk", self.records.values)
        walk: dict[str, int] = levels.choose(options, min(latest.get("level", 1), LAST_LEVEL))
        self._walk = walk
        self._maze = maze = levels.maze_of(walk)
        self._finish = (maze.width - 1, maze.height - 1)
        if self._is_built:
            del self.grid, self._is_built
        self._ticked = ticks_ms()
        self.begin(walk["x"], walk["y"], walk["steps"])

    def save_records(self) -> None:
        if self.has_moved and not self.over:
            load_briefly("levels").save(self._walk_so_far())

    def act(self, action: str) -> bool:
        if action == "restart":
            self._walk["ms"] = 0
            load_briefly("levels").forget(self._walk)
            self.begin(0, 0)
        elif action in ("pause", "map") and not self.card:
            self.show_card(self.title(), "overview")
        else:
            return super().act(action)
        return True

    def show_card(self, card: Sequence[str] | None, kind: str = "title") -> None:
        """A level is built only as its card is dismissed, when the one before it has been freed."""
        if not card and not self._is_built:
            self.grid, self._is_built = Grid(self._maze, self.canvas.panel.level_memory), True
        super().show_card(card, kind)

    def title(self) -> Sequence[str]:
        card: list[str] = load_briefly("levels").title(self._walk_so_far(), self.records)
        return card

    def painter(self) -> Painter:
        """Small levels are enlarged to fill the screen."""
        usual, grid, canvas = super().painter(), self.grid, self.canvas
        wall = usual.wall
        pitch = min((canvas.width - wall) // grid.width, (canvas.height - wall) // grid.bottom)
        return Painter(max(usual.cell, min(pitch - wall, _LARGEST_CELL)), wall)

    def lay_out(self) -> View:
        """Only the part of the trail that is in view is kept."""
        view = View(self.canvas, self.grid, self.painter(), self.canvas.height, None)
        view.x, view.y = self._centred_corner(view)
        rows = range(max(0, view.y - 1), view.y + view.rows)
        view.tiles.path, view.tiles.path_top = self.trail_in(rows), rows.start
        return view

    def trail_in(self, rows: range) -> bytearray:
        return self.grid.trail((0, 0), (self.x, self.y), rows)

    def draw_marks(self, view: View) -> None:
        # The finish is a ring, to tell it from the player on a panel of one colour.
        cell = view.painter.cell
        view.dot(*self._finish, cell - 2, FINISH)
        view.dot(*self._finish, max(1, cell // 3) | cell & 1, OPEN)
        if not view.shows(*self._finish):
            self._point_to_the_finish(view)
        super().draw_marks(view)

    def leave_trail(self, dx: int, dy: int) -> None:
        if self.view and (trail := self.view.tiles.path):
            self.grid.flip(trail, self.x, self.y - self.view.tiles.path_top, dx, dy)

    def hint_path(self) -> Iterable[Cell]:
        return self.grid.path((self.x, self.y), self._finish, HINT_STEPS)

    def pass_time(self) -> int:
        now = ticks_ms()
        gap, self._ticked = ticks_diff(now, self._ticked), now
        if self.steps and 0 <= gap < _LONGEST_GAP_MS:
            self._walk["ms"] += gap
        return RUN_MS

    def moved(self) -> None:
        if (self.x, self.y) == self._finish:
            self._win()
        elif self.view and self._near_an_edge(self.view):
            self.redraw()

    def go_on(self) -> None:
        level = self._walk["level"] + self._walk["ranked"]
        if level <= LAST_LEVEL:
            self.new({"level": level, "resume": True})
        elif self._card_kind == "ending":
            self.new({"level": 1})
        else:
            self.show_card(load_briefly("levels").ending(self.records), "ending")

    def _walk_so_far(self) -> dict[str, int]:
        self._walk.update(x=self.x, y=self.y, steps=self.steps)
        return self._walk

    def _centred_corner(self, view: View) -> Cell:
        x = max(0, min(self.x - view.columns // 2, self.grid.width - view.columns))
        return x, max(0, min(self.y - view.rows // 2, self.grid.bottom - view.rows))

    def _near_an_edge(self, view: View) -> bool:
        x, y = self._centred_corner(view)
        across = x != view.x and _is_near_an_end(self.x - view.x, view.columns)
        return across or (y != view.y and _is_near_an_end(self.y - view.y, view.rows))

    def _point_to_the_finish(self, view: View) -> None:
        """Put an arrow where a line from the middle of the view to the finish leaves the view."""
        half_x, half_y = max(1, view.columns // 2), max(1, view.rows // 2)
        right, bottom = view.x + view.columns - 1, view.y + view.rows - 1
        dx, dy = self._finish[0] - right + half_x, self._finish[1] - bottom + half_y
        depth = min(view.pitch - 1, letter_size(self.canvas) // 2 + 1)
        if dx * half_y > dy * half_x:
            view.arrow(right, bottom - half_y + dy * half_x // dx, depth, FINISH, down=False)
        else:
            view.arrow(right - half_x + dx * half_y // dy, bottom, depth, FINISH, down=True)

    def _win(self) -> None:
        self.pass_time()
        self.over, self.running = True, False
        self.show_card(load_briefly("levels").win(self._walk_so_far(), self.records), "result")


def _is_near_an_end(cell: int, cells: int) -> bool:
    edge = 1 + cells // _CELLS_PER_EDGE_CELL
    return not edge <= cell < cells - edge
