"""A whole maze, then its ends, then its solution, traced."""

from ...compat import Any, Iterator, const
from ...draw.tiles import PATH
from ...grid import Grid
from ...maze import Maze
from ..panels import FAINT, UNLIT
from ..view import View
from .base import BaseMode

_STEP_AFTER = {"plain": "ends", "ends": "solution"}
_TRACE_MS = const(25)  # for each cell


class Mode(BaseMode):
    def __str__(self) -> str:
        return f"puzzle {self._maze()} {self._step}"

    def new(self, options: dict[str, Any] | None) -> None:
        self._options = dict(options or {})
        self._options["seed"] = self._maze().seed  # so that it is the same maze when it is redrawn
        self._step = "plain"

    def step(self) -> bool:
        if self._step not in _STEP_AFTER:
            return False
        self._step = _STEP_AFTER[self._step]
        return True

    def colours(self) -> tuple[int, ...]:
        """With one colour, the walls become faint so that the path stands out.

        A pixel cannot be faint, so such a matrix shows either the walls or the path.
        """
        colours, solving = self.settings.colours(), self._step == "solution"
        if self.settings.colour:
            return colours
        if self.settings.is_matrix:
            return (UNLIT, UNLIT) + colours[PATH:] if solving else colours[:PATH] + (UNLIT,) * 3
        return (colours[0], FAINT) + colours[PATH:] if solving else colours

    def draw(self) -> Iterator[int]:
        grid, solving = Grid(self._maze()), self._step == "solution"
        trail = bytearray(grid.row_bytes * grid.bottom) if solving else None
        view = View(self.canvas, grid, self.painter(), self.canvas.height, trail)
        if self._step != "plain":
            view.tiles.mark_gates(0, grid.width - 1)
        yield from view.paint_all()
        self.canvas.mark_all_dirty()
        yield 1
        if trail:
            cells = grid.path((0, 0), (grid.width - 1, grid.bottom - 1))
            x, y = next(cells)
            for next_x, next_y in cells:
                grid.flip(trail, x, y, next_x - x, next_y - y)
                for row in {y, next_y}:
                    view.paint(row)
                view.mark_dirty(x, y)
                view.mark_dirty(next_x, next_y)
                x, y = next_x, next_y
                yield _TRACE_MS

    def _size(self) -> tuple[int, int]:
        return self.painter().cells(self.canvas.width), self.painter().cells(self.canvas.height)

    def _maze(self) -> Maze:
        width, height = self._size()
        return Maze(width, height, **self._options)
