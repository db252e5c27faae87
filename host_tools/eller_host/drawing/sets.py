"""A small maze with each cell's set, in the three steps that textbooks give for a row."""

from itertools import count
from typing import BinaryIO

from eller.draw.tiles import WALL

from ..errors import Advice, EllerError
from .format import Format
from .options import Drawing
from .view import View

_MOST_COLUMNS, _MOST_ROWS = 40, 100


def write_sets(view: View, file: BinaryIO) -> None:
    """Write each row's steps. The sets are worked out from the walls, so any maze can be shown."""
    pitch = max(2, len(str(view.width * view.height)))

    def say(posts: list[str], parts: list[str], step: str) -> None:
        line = "".join(post + part for post, part in zip(posts, [*parts, ""], strict=True))
        file.write(f"{line}  {step}".rstrip().encode() + b"\n")

    def say_cells(sets: list[int], walls: list[bool], step: str) -> None:
        say(["|" if wall else " " for wall in walls], [f"{n:>{pitch}}" for n in sets], step)

    def say_floor(walls: list[bool], step: str) -> None:
        say(["+"] * (view.width + 1), [("-" if wall else " ") * pitch for wall in walls], step)

    lines = ([tile == WALL for tile in line] for line in view.tile_lines())
    say_floor(next(lines)[1::2], "")
    new_set, carried = count(1), [0] * view.width
    for y, (cells, below) in enumerate(zip(lines, lines, strict=True)):
        last = y == view.height - 1
        sets = [label or next(new_set) for label in carried]
        say_cells(sets, [True] * (view.width + 1), f"row {y}")
        for x in range(1, view.width):
            if not cells[2 * x]:
                kept, lost = sorted(sets[x - 1 : x + 1])
                sets = [kept if label == lost else label for label in sets]
        say_cells(sets, cells[::2], "join all" if last else "join")
        say_floor(below[1::2], "" if last else "drop")
        carried = [0 if wall else label for label, wall in zip(sets, below[1::2], strict=True)]


def _check(view: View) -> None:
    if view.drawing != Drawing(sets=True):
        raise EllerError(advice=Advice.SETS_ARE_TEXT)
    if view.width > _MOST_COLUMNS or view.cells > _MOST_ROWS * view.width:
        most = f"{_MOST_COLUMNS}x{_MOST_ROWS}"
        raise EllerError(f"the sets are shown for mazes of up to {most}: try 8x4")
    if view.maze.braid:
        raise EllerError("the sets are those of the plain maze, so leave the braid out")
    if view.maze.imported.tile_map:
        raise EllerError(advice=Advice.NO_THIN_WALLS)


SETS = Format(write_sets, check=_check)
