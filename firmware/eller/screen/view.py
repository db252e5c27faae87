"""Some cells of a Grid on the canvas, with a trail through them."""

from ..compat import Iterator
from ..draw.pixels import Painter
from ..draw.tiles import OPEN, Tiles
from ..grid import Grid
from .canvas import Canvas


class View:
    """Cell `x`, `y` has its corner at pixel `left`, `top`. It is centred in `height` pixels."""

    def __init__(
        self, canvas: Canvas, grid: Grid, painter: Painter, height: int, trail: bytearray | None
    ) -> None:
        self._canvas, self._grid, self.painter = canvas, grid, painter
        self.tiles = Tiles(grid.maze, trail)
        self.pitch = painter.cell + painter.wall
        self.columns = min(grid.width, painter.cells(canvas.width))
        self.rows = min(grid.bottom - grid.top, painter.cells(height))
        self.left = (canvas.width - painter.pixels(self.columns)) // 2
        self.top = (height - painter.pixels(self.rows)) // 2
        self.x = self.y = 0

    def paint_all(self) -> Iterator[int]:
        for y in range(self.y, self.y + self.rows):
            self.paint(y)
            yield 0

    def paint(self, y: int) -> None:
        """Paint one row, with the walls above and below it."""
        canvas, grid = self._canvas, self._grid
        rows = [grid.row(above) for above in range(max(0, y - 1), y + 1)]
        lines = self.tiles.lines(rows, 2 * self.x, 2 * self.columns + 1, y)
        at = self.top + (y - self.y) * self.pitch
        for repeat in self.painter.scan(lines, canvas.blank_line(self.left)):
            for _ in range(repeat):
                canvas.put_line(at)
                at += 1

    def shows(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.columns and 0 <= y - self.y < self.rows

    def dot(self, x: int, y: int, size: int, code: int, dx: int = 0, dy: int = 0) -> None:
        """Draw a square in the middle of a cell. A step stretches it as far as that door."""
        if self.shows(x, y):
            left, top = self._corner(x, y)
            inset, half = self.painter.wall + (self.painter.cell - size) // 2, self.pitch // 2
            left, top = left + inset - half * (dx < 0), top + inset - half * (dy < 0)
            self._canvas.rect(left, top, size + half * abs(dx), size + half * abs(dy), code)

    def arrow(self, x: int, y: int, depth: int, code: int, down: bool) -> None:
        """Draw a triangle with a blank edge. Its tip is in a cell's bottom or right wall."""
        left, top = self._corner(x, y)
        middle, tip = self.painter.wall + self.painter.cell // 2, self.painter.pixels(1) - 1
        for step in range(depth + 1):
            for ink, half in ((OPEN, step + 1), (code, step if step < depth else -1)):
                if down:
                    self._canvas.rect(left + middle - half, top + tip - step, 2 * half + 1, 1, ink)
                else:
                    self._canvas.rect(left + tip - step, top + middle - half, 1, 2 * half + 1, ink)

    def mark_dirty(self, x: int, y: int, columns: int = 1) -> None:
        """Have these cells sent to the panel, with the walls around them."""
        left, top = self._corner(x, y)
        self._canvas.mark_dirty(left, top, self.painter.pixels(columns), self.painter.pixels(1))

    def _corner(self, x: int, y: int) -> tuple[int, int]:
        return self.left + (x - self.x) * self.pitch, self.top + (y - self.y) * self.pitch
