"""Perfect mazes of any height, a row at a time."""

from .maze import Maze, Row

__all__ = ("Maze", "Row")
__version__ = "2.0.0"
