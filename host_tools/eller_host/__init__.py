"""Make, receive, check, solve and draw mazes on a PC. docs/library.md is the guide."""

from .client import stream
from .errors import BadMaze, Damaged, EllerError, NotPerfect, Unfinished
from .opening import open_maze
from .producer import generate
from .render import render
from .solve import Solution, solve
from .source import Source
from .stats import info
from .store import resume, save
from .verify import verify

__all__ = [
    "BadMaze",
    "Damaged",
    "EllerError",
    "NotPerfect",
    "Solution",
    "Source",
    "Unfinished",
    "generate",
    "info",
    "open_maze",
    "render",
    "resume",
    "save",
    "solve",
    "stream",
    "verify",
]
