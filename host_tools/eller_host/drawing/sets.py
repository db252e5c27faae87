"""A small maze with each cell's set, in the three steps that textbooks give for a row."""

from collections.abc import Iterator
from itertools import count
from typing import BinaryIO, NamedTuple

from eller.draw.tiles import WALL

from ..errors import Advice, EllerError
from ..sources.dice import one_byte, row_keys
from .format import Format
from .options import Drawing
from .view import View

REFUSED = "a join that is refused, as the two cells are in one set and it would close a loop"
FORCED = "an opening that is forced, as the set would otherwise be cut off"

_MOST_COLUMNS, _MOST_ROWS = 40, 100


class RowSteps(NamedTuple):
    """How one row was made. Each list goes from left to right."""

    y: int
    is_last: bool
    before: list[int]  # each cell's set, before the joins
    after: list[int]
    walls: list[bool]  # on the left of each cell, and on the right of the last
    floors: list[bool]
    refused: list[int]  # the cells that were not allowed to join their left neighbour
    forced: list[int]  # the cells whose floor had to open


def row_steps(view: View) -> Iterator[RowSteps]:
    """Work the sets out from the walls. Only a recipe can tell what chance asked for."""
    lines = ([tile == WALL for tile in line] for line in view.tile_lines())
    next(lines)  # the top border
    new_set, carried = count(1), [0] * view.width
    for y, (cells, below) in enumerate(zip(lines, lines, strict=True)):
        is_last, walls, floors = y == view.height - 1, cells[::2], below[1::2]
        asked_to_join, forced = [is_last] * view.width, []
        if view.maze.recipe and not is_last:
            seed, join, drop = view.maze.recipe.numbers()
            rolls = [one_byte(row_keys(seed, y), bit) for bit in range(2 * view.width)]
            asked_to_join = [roll < join for roll in rolls[::2]]
            forced = [x for x, roll in enumerate(rolls[1::2]) if roll >= drop and not floors[x]]
        before = sets = [label or next(new_set) for label in carried]
        refused = []
        for x in range(1, view.width):
            kept, lost = sorted(sets[x - 1 : x + 1])
            if not walls[x]:
                sets = [kept if label == lost else label for label in sets]
            elif kept == lost and asked_to_join[x]:
                refused.append(x)
        yield RowSteps(y, is_last, before, sets, walls, floors, refused, forced)
        carried = [0 if floor else label for label, floor in zip(sets, floors, strict=True)]


def write_sets(view: View, file: BinaryIO) -> None:
    pitch = max(2, len(str(view.width * view.height)))

    def say(posts: list[str], parts: list[object], step: str) -> None:
        pairs = zip(posts, [*parts, ""], strict=True)
        line = "".join(f"{post}{part:>{pitch}}" for post, part in pairs).rstrip()
        file.write(f"{line}  {step}".rstrip().encode() + b"\n")

    corners, closed = ["+"] * (view.width + 1), "-" * pitch
    say(corners, [closed] * view.width, "")
    for row in row_steps(view):
        walls = ["|" if wall else " " for wall in row.walls]
        floors = [closed if floor else "" for floor in row.floors]
        for x in row.refused:
            walls[x] = "x"
        for x in row.forced:
            floors[x] = "v"
        say(["|"] * (view.width + 1), [*row.before], f"row {row.y}")
        say(walls, [*row.after], "join all" if row.is_last else "join")
        say(corners, [*floors], "" if row.is_last else "drop")
    file.write(f"x is {REFUSED}.\nv is {FORCED}.\n".encode())


def check(view: View) -> None:
    if view.drawing != Drawing(sets=True):
        raise EllerError(advice=Advice.SETS_ARE_PLAIN)
    if view.width > _MOST_COLUMNS or view.cells > _MOST_ROWS * view.width:
        most = f"{_MOST_COLUMNS}x{_MOST_ROWS}"
        raise EllerError(f"the sets are shown for mazes of up to {most}: try 8x4")
    if view.maze.braid:
        raise EllerError("the sets are those of the plain maze, so leave the braid out")
    if view.maze.imported.tile_map:
        raise EllerError(advice=Advice.NO_THIN_WALLS)


SETS = Format(write_sets, check=check)
