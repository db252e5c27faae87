"""The pages of a book: numbered puzzles, and their answers at the back."""

from math import ceil
from typing import BinaryIO, NamedTuple

from ..analysis.solver import solve
from ..drawing.lengths import MARGIN, Size
from ..drawing.options import Drawing
from ..drawing.view import View
from ..errors import EllerError
from .pages import BOLD, Pages
from .puzzles import Puzzle, Shape
from .sheets import FINEST_PITCH, WIDEST_PITCH
from .title import Title

# In millimetres.
_HEAD = 12  # of a page, for the title
_LABEL = 7  # above a maze, for its number
_RECIPE = 5  # below it
_GUTTER = 7
_FINEST_PUZZLE = 1  # from cell to cell, for a pencil
# In points.
_TITLE_SIZE, _LABEL_SIZE, _RECIPE_SIZE = 20, 12, 7

_ANSWERS_PER_PAGE = 4  # at least, if they can be seen at that size


class _Grid(NamedTuple):
    """The boxes of a page, each for one maze with its number and its recipe."""

    paper: Size
    per_page: int
    columns: int

    @property
    def box(self) -> Size:
        rows = ceil(self.per_page / self.columns)
        width, height = self.paper[0] - 2 * MARGIN, self.paper[1] - 2 * MARGIN - _HEAD
        return (width + _GUTTER) / self.columns - _GUTTER, (height + _GUTTER) / rows - _GUTTER

    def pitch(self, shape: Shape) -> float:
        width, height = self.box
        return min(width / shape[0], (height - _LABEL - _RECIPE) / shape[1])

    def middle(self, place: int) -> tuple[float, float]:
        (row, column), (width, height) = divmod(place, self.columns), self.box
        x, y = column * (width + _GUTTER), row * (height + _GUTTER)
        return MARGIN + x + width / 2, MARGIN + _HEAD + y + height / 2


def _best_grid(paper: Size, per_page: int, shape: Shape) -> _Grid:
    grids = (_Grid(paper, per_page, columns) for columns in range(1, per_page + 1))
    return max(grids, key=lambda grid: grid.pitch(shape))


class Booklet:
    """Lays out a book, or refuses it if mazes of the size `largest` would be too fine.

    For wide mazes the paper is turned, if that makes them larger.
    """

    def __init__(self, title: Title, paper: Size, per_page: int, largest: Shape) -> None:
        turns = [paper, (paper[1], paper[0])] if largest[0] > largest[1] else [paper]
        grids = [_best_grid(turned, per_page, largest) for turned in turns]
        self._puzzles = max(grids, key=lambda grid: grid.pitch(largest))
        self._title, self._paper = title, self._puzzles.paper
        if self._puzzles.pitch(largest) < _FINEST_PUZZLE:
            raise EllerError(
                f"with {per_page} to a page, {largest[0]}x{largest[1]} has cells under "
                f"{_FINEST_PUZZLE} mm: choose smaller mazes, fewer to a page or larger paper"
            )
        self._answers = _best_grid(self._paper, max(per_page, _ANSWERS_PER_PAGE), largest)
        if self._answers.pitch(largest) < FINEST_PITCH:
            self._answers = self._puzzles

    def write(self, puzzles: list[Puzzle], seed: int, file: BinaryIO) -> None:
        pages = Pages(file, self._paper, self._title.text)
        for grid, solved in ((self._puzzles, False), (self._answers, True)):
            for first in range(0, len(puzzles), grid.per_page):
                self._title.draw(pages, MARGIN + _HEAD / 2, _TITLE_SIZE, pages.width - 2 * MARGIN)
                for place, puzzle in enumerate(puzzles[first : first + grid.per_page]):
                    _draw(pages, grid, place, first + place + 1, puzzle, solved)
                hint = "Answers" if solved else "Go from the disc to the cross"
                pages.end_page(f"{hint}  ·  book seed {seed}  ·  {pages.canvas.getPageNumber()}")
        pages.canvas.save()


def _draw(pages: Pages, grid: _Grid, place: int, number: int, puzzle: Puzzle, solved: bool) -> None:
    maze = puzzle.maze
    view = View(maze, Drawing(), maze.corners(), solve(maze) if solved else None)
    pitch = min(grid.pitch((maze.width, maze.height or 0)), WIDEST_PITCH)
    (x, y), room = grid.middle(place), grid.box[0]
    y += (_LABEL - _RECIPE) / 2
    top, bottom = y - view.height * pitch / 2, y + view.height * pitch / 2
    label = f"Answer {number}" if solved else f"Maze {number}"
    pages.text(label, x, top - _LABEL / 2, _LABEL_SIZE, room, BOLD)
    pages.maze(view, x, y, pitch, solved)
    caption = f"Difficulty {puzzle.difficulty}  ·  {maze}"
    pages.text(caption, x, bottom + _RECIPE, _RECIPE_SIZE, room)
