"""An endless maze that moves up the panel."""

from ...compat import Any, Iterator, const, ptr8
from ...draw.tiles import Tiles
from ...maze import Maze
from .base import BaseMode

_LINES_AT_ONCE = const(16)  # of the first picture


class Mode(BaseMode):
    DWELLS = 3

    def __str__(self) -> str:
        return f"scroll {self._maze()}"

    def new(self, options: dict[str, Any] | None) -> None:
        self._options = dict(options or {})
        self._options["seed"] = self._maze().seed  # so that it is the same maze when it is redrawn

    def draw(self) -> Iterator[int]:
        """Fill the panel, then scroll for good. If the panel does that, nothing is allocated."""
        canvas, speed = self.canvas, self.settings["speed"]
        stride = canvas.lines_per_step(speed)
        lines, height = self._lines(), canvas.height
        for y in range(height):
            next(lines)
            canvas.put_line(y)
            if y % _LINES_AT_ONCE == _LINES_AT_ONCE - 1:
                yield 0
        canvas.mark_all_dirty()
        yield 1
        while True:
            canvas.advance(stride)
            for y in range(height - stride, height):
                next(lines)
                canvas.put_line(y)
            canvas.show_advance()
            yield 1000 * stride // speed

    def _columns(self) -> int:
        return self.painter().cells(self.canvas.width)

    def _maze(self) -> Maze:
        return Maze(self._columns(), **self._options)

    def _lines(self) -> Iterator[None]:
        """Paint each pixel line of the maze, ready for the canvas's `put_line`."""
        canvas, maze, painter = self.canvas, self._maze(), self.painter()
        left = (canvas.width - painter.pixels(maze.width)) // 2
        rows: Iterator[ptr8] = (row.bits for row in maze.reused_rows())
        lines = Tiles(maze).lines(rows, 0, 2 * maze.width + 1)
        for repeat in painter.scan(lines, canvas.blank_line(left)):
            for _ in range(repeat):
                yield
