"""What `eller_host` exports."""

from .analysis.solver import Solution, solve
from .analysis.statistics import info
from .analysis.verifier import verify
from .delivery import render, to_array
from .errors import BadMaze, Damaged, EllerError, NoPath, NotPerfect, Unfinished
from .fileformat.resuming import resume
from .fileformat.writer import save
from .importers.opening import open_maze
from .model import Source
from .paper.books import book
from .progress import Reporter
from .simulator.connecting import stream
from .sources.generated import generate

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
