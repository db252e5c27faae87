"""Works out from a reader's tiles what kind of maze they make, its ends, and whether it is whole.

If the tiles are 2h+1 by 2w+1, with walls for posts and none for cells, it has w by h cells.
Any other is a tile map: each tile is a cell, and those that are walls have no doors.
"""

import numpy as np

from eller.core.rows import MAX_WIDTH

from ..errors import EllerError, Unclear
from ..model import Cell
from .lattice import has_cells
from .marks import MOST_OF_A_KIND, Marks, Place
from .sheet import MOST_GAPS, Mask, Piece, Sheet

_SMALLEST_PATTERN = 5  # tiles each way, below which a tile map may look like cells by chance


def _gaps_in(edge: Mask) -> list[int]:
    return [int(at) for at in np.flatnonzero(~edge)[:MOST_OF_A_KIND]]


class Survey:
    """Call `add` for each piece, and then `conclude`. `name` is the file's, for messages."""

    def __init__(self, name: str, sheet: Sheet) -> None:
        self.name, self.marks, self.unit = name, Marks(sheet.names), sheet.unit
        self._is_whole = sheet.is_whole
        self.lines = self.walls = self._columns = self._last_number = 0
        self.open_tiles: tuple[Cell, Cell] | None = None  # the first and the last
        self._sides: dict[str, list[Place]] = {"top": [], "left": [], "right": [], "bottom": []}
        self._first_posts = {(0, 0), (0, 1), (1, 0), (1, 1)}  # where they could be, so far
        self._columns_with_walls: Mask | np.bool_ = np.False_
        self._columns_with_doors: Mask | np.bool_ = np.False_

    def add(self, piece: Piece, walls: Mask) -> None:
        """Take in the next `piece`, whose wall tiles are `walls`."""
        top = self.lines
        self.lines, self._columns = top + len(walls), walls.shape[1]
        self._last_number = piece.numbers[-1]
        self.marks.add(piece, top)
        self.walls += int(np.count_nonzero(walls))
        self._columns_with_walls = walls.any(0) | self._columns_with_walls
        self._columns_with_doors = ~walls.all(0) | self._columns_with_doors
        self._first_posts = {
            (x, y) for x, y in self._first_posts if has_cells(walls, x, (y + top) % 2)
        }
        if not walls.all():
            y, x = divmod(int(walls.argmin()), self._columns)
            first = self.open_tiles[0] if self.open_tiles else (x, top + y)
            y, x = divmod(walls.size - 1 - int(walls.ravel()[::-1].argmin()), self._columns)
            self.open_tiles = first, (x, top + y)

        for side, x in (("left", 0), ("right", self._columns - 1)):
            if len(self._sides[side]) < MOST_OF_A_KIND:
                self._sides[side] += [
                    Place(top + y, x, piece.numbers[y]) for y in _gaps_in(walls[:, x])
                ]
        if not top:
            self._sides["top"] = [Place(0, x, piece.numbers[0]) for x in _gaps_in(walls[0])]
        self._sides["bottom"] = [
            Place(self.lines - 1, x, self._last_number) for x in _gaps_in(walls[-1])
        ]

    def conclude(self) -> None:
        """Set `tile_map`, `width`, `height`, `gaps`, `choice` and `open_side`, or refuse it."""
        lines, columns = self.lines, self._columns
        if not (self.open_tiles and self.walls):
            raise EllerError(f"{self.name} holds no maze: it needs both walls and passages")
        ruled = (0, 0) in self._first_posts and min(lines, columns) > 2
        if self._is_whole:  # then only a border with few gaps makes it a maze of cells
            ruled = ruled and bool(lines % 2) and max(map(len, self._sides.values())) <= MOST_GAPS
        if ruled and columns % 2 and not lines % 2 and len(self._sides["top"]) <= MOST_GAPS:
            problem = "the maze stops here, with no bottom border"
            raise Unclear(self.name, self._last_number, problem, unit=self.unit)
        self.tile_map = not (ruled and lines % 2 and columns % 2)
        self.width, self.height = (columns, lines) if self.tile_map else (columns // 2, lines // 2)
        if self.width > MAX_WIDTH:
            raise EllerError(f"{self.name}: the maze is wider than {MAX_WIDTH} cells")

        gaps = sorted({gap for side in self._sides.values() for gap in side})
        if self.tile_map and len(gaps) > MOST_GAPS:
            gaps = []  # it simply has no border
        for side in ("top", "bottom"):
            if not self.tile_map and len(found := self._sides[side]) > MOST_GAPS:
                problem = f"the {side} border has {len(found)} gaps: is part of the maze missing?"
                raise Unclear(self.name, found[0].number, problem, unit=self.unit)
        self.gaps = [] if self.tile_map else [(gap.tile, gap.line) for gap in gaps]
        self.choice = self.marks.choose(gaps, self.cell_of)
        cut = self._open_side_of_tile_map() if self.tile_map else self._open_side()
        self.open_side = None if self._is_whole else cut

    def cell_of(self, place: Place) -> Cell:
        if self.tile_map:
            return place.tile, place.line
        return min(place.tile // 2, self.width - 1), min(place.line // 2, self.height - 1)

    def is_split(self) -> bool:
        """Return whether a blank strip runs from top to bottom, along a wall that has no door."""
        blank = ~np.asarray(self._columns_with_walls)[1:-1]
        shut = ~np.asarray(self._columns_with_doors)[1:-1]
        return bool((blank[1:] & shut[:-1]).any() or (blank[:-1] & shut[1:]).any())

    def _open_side(self) -> str | None:
        """Return the side on which the maze seems to have been cut off, if there is one.

        Screens and editors clip on the right, so a gap there counts unless it is clearly an end.
        """
        choice, right = self.choice, self._sides["right"]
        ends = [choice.start, *choice.goals] if choice.start else []
        marked = {self.cell_of(end) for end in ends if self.marks.code_at(end, choice)}
        doubtful = [gap for gap in right if self.cell_of(gap) not in marked]
        # An entrance that is marked, with an exit that is not, has lost its real exit.
        exit_lost = marked and len(self.gaps) > 1
        if doubtful and (len(right) > 1 or right[0] not in ends or exit_lost):
            return "right"
        return "left" if len(self._sides["left"]) > MOST_GAPS else None

    def _open_side_of_tile_map(self) -> str | None:
        """Return the side on which it ends in mid-cell, or on which alone it has no border."""
        walled = {side for side, gaps in self._sides.items() if len(gaps) <= MOST_GAPS}
        if not walled:
            return None
        for x, y in sorted(self._first_posts):
            if (x, y) == (0, 0) or min(self.lines, self._columns) >= _SMALLEST_PATTERN:
                right, bottom = (self._columns + x + 1) % 2, (self.lines + y + 1) % 2
                for side, cut in (("right", right), ("bottom", bottom), ("left", x), ("top", y)):
                    if cut:
                        return side
        return self._open_side() if walled >= {"top", "left", "bottom"} else None
