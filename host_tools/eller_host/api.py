"""What `eller_host` exports. docs/library.md is the guide."""

import os
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from eller import Maze

from . import delivery
from .analysis import solver, statistics, verifier
from .analysis.solver import Solution
from .errors import BadMaze, Damaged, EllerError, NoPath, NotPerfect, Unfinished
from .fileformat import writer
from .fileformat.resuming import resume
from .importers.readers import open_maze
from .link.streamed import stream
from .model import Source
from .paper.books import book
from .progress import SILENT, Reporter
from .sources.generated import generate

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = [
    "BadMaze",
    "Damaged",
    "EllerError",
    "NoPath",
    "NotPerfect",
    "Reporter",
    "Solution",
    "Source",
    "Unfinished",
    "book",
    "generate",
    "info",
    "open_maze",
    "render",
    "resume",
    "save",
    "solve",
    "stream",
    "to_array",
    "verify",
]

_AnyMaze: TypeAlias = "Source | Maze | NDArray[Any]"
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def _source_of(maze: object, reporter: Reporter) -> Source:
    """Return a new source for an `eller.Maze`, which is left at its row, or for a NumPy grid."""
    if isinstance(maze, Maze):
        return generate(maze.width, maze.height, *maze.recipe, braid=maze.braid)
    if isinstance(maze, str | os.PathLike):  # an easy slip, as the commands take files
        raise EllerError(f"this needs a maze, not a path: pass open_maze({os.fspath(maze)!r})")
    from .importers.arrays import open_array  # only now, as it loads NumPy

    source = open_array(maze, "the array")
    reporter.note(f"the array: {source.assumed}")
    return source


def _taking_any_maze(
    function: Callable[Concatenate[Source, _Arguments], _Result],
) -> Callable[Concatenate[_AnyMaze, _Arguments], _Result]:
    """Let a function of a source take an `eller.Maze` or a NumPy grid as well."""

    @wraps(function)
    def call(maze: _AnyMaze, *arguments: Any, **keywords: Any) -> _Result:
        if isinstance(maze, Source):
            return function(maze, *arguments, **keywords)
        with _source_of(maze, keywords.get("reporter", SILENT)) as source:
            return function(source, *arguments, **keywords)

    return call  # type: ignore[return-value]


info = _taking_any_maze(statistics.info)
render = _taking_any_maze(delivery.render)  # type: ignore[arg-type]
save = _taking_any_maze(writer.save)
solve = _taking_any_maze(solver.solve)
to_array = _taking_any_maze(delivery.to_array)
verify = _taking_any_maze(verifier.verify)
