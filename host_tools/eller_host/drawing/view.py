"""The part of a maze to draw, with its marks, as lines of tiles."""

from collections.abc import Iterator
from itertools import pairwise

from eller.compat import ptr8
from eller.core.rows import MAX_HEIGHT, row_bytes
from eller.draw import tiles
from eller.draw.pixels import Painter
from eller.draw.tiles import lay_path, lay_walls

from ..analysis.ends import require_inside
from ..analysis.solver import Solution
from ..errors import EllerError
from ..jit import compiled, compiler
from ..model import Ends, Source, Strip, effort
from ..progress import SILENT, Meter, Reporter
from .options import Drawing

_PICTURE_PIXELS = 2400  # cells shrink to keep a picture's longer side near this
_WIDEST_PITCH = 21  # pixels from one cell to the next
_TILES_PER_CELL = 4


def _lay_band(
    out: ptr8, line: ptr8, band: bytes, band_x: int, band_width: int, rows: int,
    x: int, count: int, path: ptr8, solved: int,
) -> None:  # fmt: skip
    """Put in `out` both lines of each row, `count` tiles from column `x` on.

    With `solved`, `path` has the same columns as `band`, and begins one row above it.
    """
    pitch = (band_width + 3) // 4 * 8
    at = 0
    for number in range(2 * rows):
        row, cells = number >> 1, ~number & 1
        first, limit = row * pitch + 2 * (x - band_x), row * pitch + 2 * band_width
        lay_walls(first, count, line, band, limit, cells)  # type: ignore[arg-type]
        if solved:
            lay_path(line, path, 2 * (x - band_x), count, 2 * band_width, cells, row + 1)
        for index in range(count):
            out[at + index] = line[index]
        at += count


class View:
    """The part of `maze` that `drawing` asks for, with the given `ends` and `solution`.

    The constructor reads no rows, so an output can be refused by its size before any work is done.
    `x`, `y`, `width` and `height` count cells, and `columns` and `lines` count tiles.
    """

    def __init__(
        self,
        maze: Source,
        drawing: Drawing,
        ends: Ends | None = None,
        solution: Solution | None = None,
        reporter: Reporter = SILENT,
    ) -> None:
        self.maze = maze
        self.drawing = drawing
        self.ends = ends
        self.solution = solution
        self.reporter = reporter
        self.x, self.y, self.width, self.height = 0, 0, maze.width, 0
        if not maze.endless:
            self.height = maze.require_whole()
        require_inside(maze, drawing.start, drawing.finish)
        if drawing.crop:
            self.x, self.y, width, height = drawing.crop
            rows = self.height or MAX_HEIGHT
            if not (0 <= self.x < maze.width and 0 <= self.y < rows and min(width, height) > 0):
                raise EllerError(f"the crop lies outside the maze ({maze}), or is empty")
            self.width, self.height = min(width, maze.width - self.x), min(height, rows - self.y)
        self.cells = self.width * self.height or maze.cells
        self.columns, self.lines = 2 * self.width + 1, 2 * self.height + 1
        if maze.imported.tile_map:
            self.columns, self.lines = self.width, self.height
        self.effort = _TILES_PER_CELL * effort(self.width, self.cells / self.width)

        pitch = max(2, min(_WIDEST_PITCH, _PICTURE_PIXELS // max(self.width, self.height)))
        cell, wall = drawing.pixels
        wall = wall or max(1, (cell or pitch - 3) // 6)
        cell = cell or max(pitch - wall, wall)
        self.painter = Painter(cell, wall, compiler(self.effort * cell / 2))

    @property
    def caption(self) -> str:
        """The maze's recipe, and which part of it this is."""
        whole = (self.width, self.height) == (self.maze.width, self.maze.height)
        if whole or not self.drawing.crop:
            return str(self.maze)
        return f"{self.maze} (a crop: {self.width}x{self.height} cells from {self.x},{self.y})"

    def tile_blocks(self, solved: bool = True, marks_in_border: bool = False) -> Iterator[ptr8]:
        """Yield lines of `columns` tiles, end to end: first the top line, then whole rows.

        Each row is a line of cells and the line of walls below it, or one line of a tile map.
        """
        if self.maze.imported.tile_map:
            return self._tile_map_blocks(solved)
        blocks = self._closed_blocks(solved, marks_in_border)
        return self._with_gaps(blocks, solved) if self.maze.imported.gaps else blocks

    def _tile_map_blocks(self, solved: bool) -> Iterator[ptr8]:
        """A tile map is drawn tile for tile, as it was read."""
        import numpy as np

        marks = []
        if solved and self.solution:
            marks.append((np.fromiter(self.solution.cells(), (np.int32, 2)), tiles.PATH))
        if self.ends:
            marks.append((np.array([self.ends.finish]), tiles.FINISH))
            marks.append((np.array([self.ends.start]), tiles.START))
        meter, stop = Meter("drawing", int(self.cells), 0, self.reporter), self.y + self.height
        for top, bottom in pairwise([self.y, *range(self.y + 1, stop, self.maze.band_rows), stop]):
            codes = self.maze.solid(top, bottom).astype(np.uint8)
            for cells, code in marks:
                x, y = cells[(top <= cells[:, 1]) & (cells[:, 1] < bottom)].T
                codes[y - top, x] = code
            yield bytearray(codes[:, self.x : self.x + self.width].tobytes())
            meter.add((bottom - top) * self.width)

    def _with_gaps(self, blocks: Iterator[ptr8], solved: bool) -> Iterator[ptr8]:
        """Open the gaps that the maze has of its own. A path goes on through those at its ends."""
        ends = (self.solution.start, self.solution.finish) if solved and self.solution else ()
        top = 2 * self.y
        for block in blocks:
            lines = len(block) // self.columns
            for x, y in self.maze.imported.gaps:
                if top <= y < top + lines and 0 <= x - 2 * self.x < self.columns:
                    at = (y - top) * self.columns + x - 2 * self.x
                    on_path = any(abs(2 * i + 1 - x) + abs(2 * j + 1 - y) == 1 for i, j in ends)
                    if block[at] == tiles.WALL:
                        block[at] = tiles.PATH if on_path else tiles.OPEN
            yield block
            top += lines

    def _closed_blocks(self, solved: bool, marks_in_border: bool) -> Iterator[ptr8]:
        maze, first, count = self.maze, 2 * self.x, self.columns
        solution = self.solution if solved else None
        layer = tiles.Tiles(maze, bytearray() if solution else None, compiler(self.effort))
        if self.ends and self.ends.gates:
            layer.mark_gates(self.ends.start[0], self.ends.finish[0], marks_in_border)
        elif self.ends:
            layer.mark_cells(self.ends.start, self.ends.finish)
        lay_band, line = compiled(_lay_band, self.effort), bytearray(count)

        def lay_marked(out: ptr8, number: int, strip: Strip, row: int) -> None:
            size = row_bytes(strip.width)
            bits = bytearray(strip.x // 4) + strip.rows[row * size : (row + 1) * size]
            if solution:
                layer.path_top = (number - 1) // 2 - 1
                layer.path = solution.window(0, layer.path_top, maze.width, 2)
            layer.lay(out, number, bits, first, count)

        y = max(0, self.y - 1)  # the row above holds the top line
        stop = self.y + self.height if self.drawing.crop else None
        columns = min(self.width + 1, maze.width - self.x)  # and the next column the east wall
        top = bytearray()
        for strip in maze.strips(self.x, columns, y, stop, self.reporter):
            size = row_bytes(strip.width)
            if not top:
                top = bytearray(count)
                lay_marked(top, 2 * self.y, strip, 0)
                yield top
                strip, y = strip._replace(rows=strip.rows[(self.y - y) * size :]), self.y
            if not (rows := len(strip.rows) // size):
                continue
            block = bytearray(2 * rows * count)
            path = solution.window(strip.x, y - 1, strip.width, rows + 1) if solution else line
            where = (strip.x, strip.width, rows, self.x, count)
            lay_band(block, line, strip.rows, *where, path, int(solution is not None))
            for number in self._marked_lines():
                if 2 * y < number <= 2 * (y + rows):
                    out = memoryview(block)[(number - 2 * y - 1) * count :]
                    lay_marked(out, number, strip, (number - 1) // 2 - y)
            yield block
            y += rows

    def tile_lines(self, solved: bool = True, marks_in_border: bool = False) -> Iterator[ptr8]:
        for block in self.tile_blocks(solved, marks_in_border):
            for at in range(0, len(block), self.columns):
                yield block[at : at + self.columns]

    def _marked_lines(self) -> list[int]:
        if not self.ends:
            return []
        if self.ends.gates:
            bottom = 2 * (self.maze.height or 0)
            return [1, bottom - 1, bottom]
        return [2 * self.ends.start[1] + 1, 2 * self.ends.finish[1] + 1]
