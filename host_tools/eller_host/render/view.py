"""The part of a maze to draw, with its marks, as lines of tiles."""

from collections.abc import Iterator
from functools import cached_property

from eller import tiles
from eller.compat import ptr8
from eller.pixels import Painter

from ..errors import EllerError
from ..jit import compiled
from ..solve import Solution, chosen_ends, farthest_ends, solve
from ..source import Ends, Source
from .drawing import Drawing

_PICTURE_PIXELS = 2400  # cells shrink to keep a picture's longer side near this


class View:
    """Making one reads no rows, so its size can be refused before any work is done."""

    def __init__(self, maze: Source, drawing: Drawing) -> None:
        self.maze = maze
        self.drawing = drawing
        self.x, self.y, self.width, self.height = 0, 0, maze.width, 0
        if not maze.endless:
            self.height = maze.require_whole()
            if drawing.start or drawing.finish:
                chosen_ends(maze, drawing.start, drawing.finish, drawing.ends)
        if drawing.crop:
            self.x, self.y, width, height = drawing.crop
            rows = self.y + height if maze.endless else self.height
            if not (0 <= self.x < maze.width and 0 <= self.y < rows and min(width, height) > 0):
                raise EllerError(f"the crop lies outside the maze ({maze}), or is empty")
            self.width, self.height = min(width, maze.width - self.x), min(height, rows - self.y)
        self.cells = self.width * self.height or maze.cells
        self.columns, self.lines = 2 * self.width + 1, 2 * self.height + 1

        pitch = max(2, min(21, _PICTURE_PIXELS // max(self.width, self.height)))
        wall = drawing.wall or max(1, (drawing.cell or pitch - 3) // 6)
        self.painter = Painter(drawing.cell or max(pitch - wall, wall), wall)

    @cached_property
    def solution(self) -> Solution | None:
        drawing = self.drawing
        if not (drawing.solution or drawing.overview):
            return None
        return solve(self.maze, drawing.start, drawing.finish, drawing.farthest, drawing.ends)

    @cached_property
    def ends(self) -> Ends | None:
        drawing = self.drawing
        if drawing.ends:
            # Gates go by their columns alone, so an endless maze can have them.
            return Ends((0, 0), (self.maze.width - 1, (self.maze.height or 0) - 1), gates=True)
        if drawing.farthest:
            found = self.solution
            return Ends(found.start, found.finish) if found else farthest_ends(self.maze)
        if drawing.start or drawing.finish or drawing.solution or drawing.overview:
            return chosen_ends(self.maze, drawing.start, drawing.finish, drawing.ends)
        return None

    def tile_lines(self, solved: bool = True, marks_in_border: bool = False) -> Iterator[ptr8]:
        """A line is overwritten once two more have been taken."""
        layer = tiles.Tiles(self.maze, self.solution.doors if solved and self.solution else None)
        layer.lay_walls = compiled(tiles.lay_walls, self.cells)
        layer.lay_path = compiled(tiles.lay_path, self.cells)
        if self.ends and self.ends.gates:
            layer.mark_gates(self.ends.start[0], self.ends.finish[0], marks_in_border)
        elif self.ends:
            layer.mark_cells(self.ends.start, self.ends.finish)
        return layer.lines(self._rows(), 2 * self.x, self.columns, self.y)

    def _rows(self) -> Iterator[ptr8]:
        size = self.maze.row_bytes
        stop = self.y + self.height if self.drawing.crop else None
        for band in self.maze.metered("drawing", max(0, self.y - 1), stop):
            for at in range(0, len(band), size):
                yield bytearray(band[at : at + size])
