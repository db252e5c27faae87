"""Walk from start to finish, through levels that grow."""

from time import ticks_diff, ticks_ms

from ...compat import TYPE_CHECKING, Any, Iterable, Sequence, const
from ...grid import Grid
from ...maze import Maze
from ...pixels import Painter
from ...recipe import whole
from ...tiles import FINISH, OPEN
from ..view import View
from .walk import RUN_MS, Walk

if TYPE_CHECKING:
    from ...grid import Cell

_LAST_LEVEL = const(99)
_LONGEST_GAP_MS = const(500)  # A longer gap was spent in a menu or on a stream.
_LARGEST_CELL = const(21)  # pixels
_EDGE = const(1)  # cells ahead of the player that stay in view


class Mode(Walk):
    """Level N is always the same maze, of seed N, so that its times can be compared."""

    _trail = bytearray()  # It is empty until the level has been built.

    def __str__(self) -> str:
        state = "finished" if self.over else f"at {self.x},{self.y}"
        return f"play {self._maze} level {self._level} {state}, {self.steps} steps"

    def new(self, options: dict[str, Any] | None) -> None:
        recipe = dict(options or {})
        level = recipe.pop("level", getattr(self, "_level", self._reached()))
        level = whole("the level", level, 1, _LAST_LEVEL)
        is_ranked = options is None or "level" in options
        if is_ranked:
            recipe["seed"] = level
        recipe["winding"] = recipe.get("winding") or not ("join" in recipe or "drop" in recipe)
        width, height = 4 + 2 * level, 3 + 3 * level // 2
        self._maze, self._finish = Maze(width, height, **recipe), (width - 1, height - 1)
        self._level, self._is_ranked, self._winding = level, is_ranked, recipe["winding"]
        if self._trail:
            del self.grid, self._trail
        self._ms, self._ticked = 0, ticks_ms()
        self.begin(0, 0)

    def show_card(self, card: Sequence[str] | None) -> None:
        """A level is built only as its card is dismissed, when the one before it has been freed."""
        if not card and not self._trail:
            self.grid = Grid(self._maze)
            self._trail = bytearray(self.grid.row_bytes * self.grid.bottom)
        super().show_card(card)

    def title(self) -> Sequence[str]:
        maze, best = self._maze, self._best()
        recipe = f"{maze.width}x{maze.height} seed {maze.seed}" if self._winding else str(maze)
        lines = [f"Level {self._level}", recipe, "winding" if self._winding else ""]
        return lines + [f"best {_seconds(best)}" if best else "", self.records.note]

    def painter(self) -> Painter:
        """Small levels are enlarged to fill the screen."""
        usual, grid, canvas = super().painter(), self.grid, self.canvas
        wall = usual.wall
        pitch = min((canvas.width - wall) // grid.width, (canvas.height - wall) // grid.bottom)
        return Painter(max(usual.cell, min(pitch - wall, _LARGEST_CELL)), wall)

    def lay_out(self) -> View:
        grid = self.grid
        view = View(self.canvas, grid, self.painter(), self.canvas.height, self._trail)
        view.x = max(0, min(self.x - view.columns // 2, grid.width - view.columns))
        view.y = max(0, min(self.y - view.rows // 2, grid.bottom - view.rows))
        return view

    def draw_marks(self, view: View) -> None:
        # The finish is a ring, to tell it from the player on a panel of one colour.
        cell = view.painter.cell
        view.dot(*self._finish, cell - 2, FINISH)
        view.dot(*self._finish, max(1, cell // 3) | cell & 1, OPEN)
        super().draw_marks(view)

    def leave_trail(self, dx: int, dy: int) -> None:
        self.grid.flip(self._trail, self.x, self.y, dx, dy)

    def hint_path(self) -> "Iterable[Cell]":
        return self.grid.path((self.x, self.y), self._finish)

    def pass_time(self) -> int:
        now = ticks_ms()
        gap, self._ticked = ticks_diff(now, self._ticked), now
        if self.steps and 0 <= gap < _LONGEST_GAP_MS:
            self._ms += gap
        return RUN_MS

    def moved(self) -> None:
        if (self.x, self.y) == self._finish:
            self._win()
        elif self.view and self._near_an_edge(self.view):
            self.redraw()

    def go_on(self) -> None:
        self.new({"level": min(self._level + self._is_ranked, _LAST_LEVEL)})

    def _near_an_edge(self, view: View) -> bool:
        better = self.lay_out()
        across = not _EDGE <= self.x - view.x < view.columns - _EDGE and better.x != view.x
        return across or (not _EDGE <= self.y - view.y < view.rows - _EDGE and better.y != view.y)

    def _reached(self) -> int:
        level: int = self.records.values.get("level", 1)
        return min(level, _LAST_LEVEL)

    def _best(self) -> int:
        best: int = self.records.values.get(f"best {self._level}", 0)
        return best if self._is_ranked else 0

    def _win(self) -> None:
        self.pass_time()
        ms, best = max(1, self._ms), self._best()
        verdict = ""
        if self._is_ranked:
            verdict = f"best {_seconds(best)}" if 0 < best <= ms else "best yet!"
            self.records.values[f"best {self._level}"] = min(ms, best or ms)
            self.records.values["level"] = max(self._reached(), min(self._level + 1, _LAST_LEVEL))
            self.records.save()
        self.over, self.running = True, False
        self.show_card((f"Level {self._level} done", f"{self.steps} steps", _seconds(ms), verdict))


def _seconds(ms: int) -> str:
    return f"{ms // 1000}.{ms // 100 % 10}s"
