"""Gets a maze to where it is wanted: straight there, or by way of a file of its rows."""

import errno
import os
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .analysis.ends import chosen_ends
from .analysis.solver import farthest_ends, require_room, solve
from .drawing.options import Drawing
from .drawing.view import View
from .errors import Advice, EllerError
from .fileformat.reader import open_file
from .fileformat.writer import save
from .files import PathLike, replacing
from .formats import STORED, format_for, plan
from .link.streamed import Streamed
from .model import Ends, Source, refuse_a_path
from .progress import SILENT, Reporter

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_VECTORS = (".svg", ".pdf")  # they have real sizes, but their strokes cannot show a solid tile


def marked_view(maze: Source, drawing: Drawing, reporter: Reporter = SILENT) -> View:
    """With the ends and the solution that `drawing` asks for."""
    start, finish = drawing.start, drawing.finish
    solution = ends = None
    if drawing.solution or drawing.overview:
        asked = (start, finish, drawing.farthest, drawing.ends)
        solution = solve(maze, *asked, imperfect=drawing.imperfect, reporter=reporter)
    if drawing.ends and not maze.tile_map:
        # Gates go by their columns alone, so an endless maze can have them.
        ends = Ends((0, 0), (maze.width - 1, (maze.height or 0) - 1), gates=True)
    elif drawing.farthest:
        ends = Ends(solution.start, solution.finish) if solution else farthest_ends(maze, reporter)
    elif start or finish or solution or drawing.ends:
        ends = chosen_ends(maze, start, finish, drawing.ends)
        if solution:  # of several goals, the one that it reached
            ends = ends._replace(finish=solution.finish)
    return View(maze, drawing, ends, solution, reporter)


class Delivery:
    """Making one refuses all that can be refused without reading a row.

    `attended` is for somebody who can close an endless maze and resume a broken stream.
    Such a maze is saved before it is drawn, and `rows_path` says where, if it would be kept.
    """

    def __init__(
        self,
        maze: Source,
        path: PathLike | None,
        force: bool,
        drawing: Drawing,
        attended: bool = False,
    ) -> None:
        self._maze, self._path, self._force, self._drawing = maze, path, force, drawing
        _, self._extension = plan(maze, path, force, drawing)
        if (drawing.real_cell or drawing.real_wall) and self._extension not in _VECTORS:
            raise EllerError("take lengths only in a PDF or an SVG: give pixels", Advice.PIXELS)
        if drawing.outline and self._extension != ".svg":
            raise EllerError(advice=Advice.OUTLINE_IS_SVG)
        if maze.tile_map and (self._extension in _VECTORS or drawing.sets):
            raise EllerError("a tile map has no thin walls: draw it as text, pixels or an array")
        if drawing.solves and not maze.endless:
            require_room(maze)

        if self._extension == STORED:
            self._saves_first = False
        elif maze.endless:
            self._saves_first = attended and not drawing.crop and self._needs_height
        elif isinstance(maze, Streamed):
            # Solving reads the rows twice. Without a crop, all of them are worth keeping.
            whole_file = attended and path is not None and not drawing.crop
            self._saves_first = drawing.solves or whole_file
        else:
            self._saves_first = False

        self.rows_path = os.fspath(path) if path and self._extension == STORED else None
        if self._saves_first and attended and path:
            self.rows_path = f"{path}{STORED}"
            if os.path.lexists(self.rows_path):
                problem = f"{self.rows_path} is in the way: resume and render it, or remove it"
                raise EllerError(problem)

    @property
    def waits_to_be_closed(self) -> bool:
        """Whether nothing comes of it until the maze is finished."""
        return self._maze.endless and not self._drawing.crop and self._needs_height

    @property
    def prints_as_it_goes(self) -> bool:
        return self._path is None and not self._saves_first

    @property
    def _needs_height(self) -> bool:
        return self._path is not None or self._drawing.needs_whole_maze

    def run(self, reporter: Reporter = SILENT) -> None:
        if self._path and self._extension == STORED:
            save(self._maze, self._path, self._force, reporter=reporter)
        elif not self._saves_first:
            self._draw(self._maze, reporter)
        elif self.rows_path:
            self._save_and_draw(self.rows_path, reporter)
            os.remove(self.rows_path)
        else:
            with tempfile.TemporaryDirectory() as folder:
                self._save_and_draw(Path(folder, f"maze{STORED}"), reporter)

    def _save_and_draw(self, rows: PathLike, reporter: Reporter) -> None:
        save(self._maze, rows, reporter=reporter)
        with open_file(rows) as stored:
            try:
                plan(stored, self._path, self._force, self._drawing)  # now that it has a height
                self._draw(stored, reporter)
            except (EllerError, KeyboardInterrupt) as error:
                if self.rows_path:
                    error.add_note(f"The maze is kept in {rows}")
                raise

    def _draw(self, maze: Source, reporter: Reporter) -> None:
        if self._path and not self._drawing.crop:
            maze.require_whole(reporter)
        write = format_for(self._extension, self._drawing).write
        view = marked_view(maze, self._drawing, reporter)
        if self._path:
            with replacing(self._path, self._force) as file:
                write(view, file)
            return
        try:
            sys.stdout.flush()
            write(view, sys.stdout.buffer)
            sys.stdout.flush()
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL:  # a closed pipe, there
                raise BrokenPipeError from None
            raise


def render(
    maze: Source,
    path: PathLike | None = None,
    force: bool = False,
    *,
    reporter: Reporter = SILENT,
    **options: Any,
) -> None:
    """Write `maze` to `path`, or as text to standard output. `options` are those of Drawing."""
    refuse_a_path(maze)
    drawing = Drawing(**options)
    maze.check_whole(reporter)
    Delivery(maze, path, force, drawing).run(reporter)


def to_array(
    maze: Source, crop: tuple[int, int, int, int] | None = None, *, reporter: Reporter = SILENT
) -> "NDArray[np.int8]":
    """The maze, or a window of it, as 2h+1 by 2w+1 tiles with 1 for a wall."""
    from .drawing.arrays import wall_grid

    refuse_a_path(maze)
    if crop is None:
        maze.require_whole(reporter)
    return wall_grid(View(maze, Drawing(crop=crop), reporter=reporter))
