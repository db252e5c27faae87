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
from .errors import EllerError
from .fileformat.reader import open_file
from .fileformat.writer import save
from .files import PathLike, replacing
from .formats import STORED, format_for, plan
from .link.streamed import Streamed
from .model import Ends, Source
from .progress import SILENT, Reporter

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# A format need not use these options.
_IGNORABLE = {"style", "cell", "wall", "colors", "paper", "band", "corridor"}


def marked_view(maze: Source, drawing: Drawing, reporter: Reporter = SILENT) -> View:
    """Return a view of `maze` with the ends and the solution that `drawing` asks for."""
    start, finish = drawing.start, drawing.finish
    solution = ends = None
    if drawing.solution or drawing.overview:
        asked = (start, finish, drawing.farthest, drawing.ends)
        solution = solve(
            maze, *asked, imperfect=drawing.imperfect, keep=drawing.crop, reporter=reporter
        )
    if drawing.ends and not maze.imported.tile_map:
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
    """Writes `maze` to `path`, or to standard output. `force` lets it replace a file.

    The constructor refuses all that can be refused without reading a row, and `run` does the work.
    `interactive` says that a person is there to close an endless maze or resume a broken stream.
    Such a maze is saved before it is drawn. `rows_path` is the .eller file that would be left
    to resume, if there is one. `view` is what will be drawn, still with no marks.
    """

    def __init__(
        self,
        maze: Source,
        path: PathLike | None,
        force: bool,
        drawing: Drawing,
        interactive: bool = False,
    ) -> None:
        self._maze, self.path, self._force, self._drawing = maze, path, force, drawing
        self.view, self.extension = plan(maze, path, force, drawing)
        self._format = format_for(self.extension, drawing)
        if drawing.solves and not maze.endless:
            require_room(maze, drawing.crop, drawing.farthest, drawing.distances)

        if self.extension == STORED:
            self._saves_first = False
        elif maze.endless:
            self._saves_first = interactive and not drawing.crop and self._needs_height
        elif isinstance(maze.plain, Streamed):
            # Solving reads the rows twice. Without a crop, all of them are worth keeping.
            whole_file = interactive and path is not None and not drawing.crop
            self._saves_first = drawing.solves or whole_file
        else:
            self._saves_first = False

        self.rows_path = os.fspath(path) if path and self.extension == STORED else None
        if self._saves_first and interactive and path:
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
        return self.path is None and not self._saves_first

    @property
    def _needs_height(self) -> bool:
        return self.path is not None or self._drawing.needs_whole_maze

    def describe_ignored(self, given: dict[str, str]) -> str | None:
        """Return a note on the options that have no effect on this format, if there are any.

        `given` has the name of each option that the user gave, and how they would write it.
        """
        used = self._format.options if self._format else ()
        if not (ignored := [given[name] for name in given if name in _IGNORABLE - set(used)]):
            return None
        output = "an overview" if self._drawing.overview else f"{self.extension} output"
        verb = "has" if len(ignored) == 1 else "have"
        return f"{' and '.join(ignored)} {verb} no effect on {output}"

    def run(self, reporter: Reporter = SILENT) -> None:
        if self.path and self.extension == STORED:
            save(self._maze, self.path, self._force, reporter=reporter)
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
                plan(stored, self.path, self._force, self._drawing)  # now that it has a height
                self._draw(stored, reporter)
            except (EllerError, KeyboardInterrupt) as error:
                if self.rows_path:
                    error.add_note(f"The maze is kept in {rows}")
                raise

    def _draw(self, maze: Source, reporter: Reporter) -> None:
        if self.path and not self._drawing.crop:
            maze.require_whole(reporter)
        assert self._format
        write, view = self._format.write, marked_view(maze, self._drawing, reporter)
        if "colors" in self._format.options:
            for warning in self._drawing.color_warnings():
                reporter.note(warning)
        if self.path:
            with replacing(self.path, self._force) as file:
                write(view, file)
            return
        try:
            sys.stdout.flush()
            write(view, sys.stdout.buffer)
            sys.stdout.flush()
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL:  # how Windows says so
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
    """Draw `maze` into the file at `path`, in the format of its extension.

    With no path it is printed as text. `force` replaces an existing file. `reporter` hears of
    progress, and of any option that has no effect on the format. The `options` are the fields
    of `Drawing`, which says what each one is.
    """
    drawing = Drawing(**options)
    maze.check_whole(reporter)
    delivery = Delivery(maze, path, force, drawing)
    delivery.run(reporter)
    given = {name: name for name in options if getattr(drawing, name)}
    if ignored := delivery.describe_ignored(given):
        reporter.note(ignored)


def to_array(
    maze: Source, crop: tuple[int, int, int, int] | None = None, *, reporter: Reporter = SILENT
) -> "NDArray[np.int8]":
    """Return `maze` as a grid of 2h+1 by 2w+1 tiles, with 1 for a wall.

    `crop` is the x, y, width and height of a window, in cells. `reporter` hears of progress.
    """
    from .drawing.arrays import wall_grid  # only now, as it loads NumPy

    if crop is None:
        maze.require_whole(reporter)
    return wall_grid(View(maze, Drawing(crop=crop), reporter=reporter))
