"""Works out from a reader's tiles what kind of maze they make, its ends, and whether it is whole.

If the tiles are 2h+1 by 2w+1, with walls for posts and none for cells, it has w by h cells.
Any other is a tile map: each tile is a cell, and those that are walls have no doors.
"""

from collections import defaultdict

import numpy as np

from eller.core.rows import MAX_WIDTH

from ..errors import EllerError
from ..model import Cell
from .ends import GAP, MOST_OF_A_KIND, Choice, Clues, Spot, choose_ends
from .lattice import Places, has_cells
from .notes import coordinates, meanings, states_size
from .sheet import LABEL, MOST_GAPS, TRAILS, WALL, Codes, Mask, Sheet
from .storage import TileStore

_SMALLEST_PATTERN = 5  # tiles each way, below which a tile map may look like cells by chance
_DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Survey:
    """Reads `sheet` into `tiles`, or refuses it. `name` is the file's, for messages."""

    def __init__(self, name: str, sheet: Sheet, tiles: TileStore) -> None:
        self._name, self._sheet, self._tiles = name, sheet, tiles
        self.walls = 0
        self._open_tiles: list[Cell] = []  # the first and the last
        self._marks: dict[int, list[Cell]] = defaultdict(list)  # the tiles that have each code
        self._sides: dict[str, list[Cell]] = {"top": [], "left": [], "right": [], "bottom": []}
        self._first_posts = {(0, 0), (0, 1), (1, 0), (1, 1)}  # where they could be, so far
        self._columns_with_walls: Mask | np.bool_ = np.False_
        self._columns_with_doors: Mask | np.bool_ = np.False_
        for piece in sheet.pieces:
            self._add(piece)
        self._is_whole = states_size(sheet.notes, tiles.size)  # then an open side is no cut
        self.gaps = sorted(set().union(*self._sides.values()), key=lambda gap: gap[::-1])
        self.tile_map = not self._has_cells()
        self.width, self.height = (n if self.tile_map else n // 2 for n in tiles.size)
        if self.width > MAX_WIDTH:
            raise EllerError(f"{name}: the maze is wider than {MAX_WIDTH} cells")
        last = self.width - 1, self.height - 1
        self.corners = self._open_tiles if self.tile_map else [(0, 0), last]
        if self.tile_map and len(self.gaps) > MOST_GAPS:
            self.gaps = []  # as it has no border
        self.marks = {code: self._spots(code) for code in sorted(self._marks)}
        self.choice = self._choose()
        cut = self._open_side_of_tile_map() if self.tile_map else self._open_side()
        self.open_side = None if self._is_whole else cut

    def _add(self, piece: Codes) -> None:
        walls, top, columns = piece == WALL, self._tiles.size[1], piece.shape[1]
        self._tiles.add(walls)
        self.walls += int(np.count_nonzero(walls))
        self._columns_with_walls = walls.any(0) | self._columns_with_walls
        self._columns_with_doors = ~walls.all(0) | self._columns_with_doors
        posts = self._first_posts
        self._first_posts = {(x, y) for x, y in posts if has_cells(walls, x, (y + top) % 2)}

        def tiles_at(indices: Places, most: int = MOST_OF_A_KIND) -> list[Cell]:
            return [(at % columns, top + at // columns) for at in indices[:most].tolist()]

        if not walls.all():
            last = walls.size - 1 - int(walls.ravel()[::-1].argmin())
            found = self._open_tiles + tiles_at(np.array([walls.argmin(), last]))
            self._open_tiles = [found[0], found[-1]]
        marked = np.flatnonzero(piece > WALL)
        codes = piece.ravel()[marked]
        for code in np.flatnonzero(np.bincount(codes)).tolist():
            room = 2 * MOST_OF_A_KIND - len(self._marks[code])  # a trail is in the doors too
            self._marks[code] += tiles_at(marked[codes == code], room)
        for side, x in (("left", 0), ("right", columns - 1)):
            if len(self._sides[side]) < MOST_OF_A_KIND:
                self._sides[side] += tiles_at(np.flatnonzero(~walls[:, x]) * columns + x)
        for side, y in (("bottom", len(walls) - 1), ("top", 0))[: 1 if top else 2]:
            self._sides[side] = tiles_at(y * columns + np.flatnonzero(~walls[y]))

    def _has_cells(self) -> bool:
        """Return whether it is a maze of cells. Refuse what is no maze, or only a part of one."""
        (columns, lines), gaps = self._tiles.size, {side: len(n) for side, n in self._sides.items()}
        ruled = (0, 0) in self._first_posts and min(lines, columns) > 2 and columns % 2 == 1
        if self._is_whole:  # then only a border with few gaps makes it a maze of cells
            ruled = ruled and lines % 2 == 1 and max(gaps.values()) <= MOST_GAPS
        side = max("top", "bottom", key=gaps.__getitem__)
        if not (self._open_tiles and self.walls):
            problem = "it holds no maze, which needs both walls and passages"
        elif self._is_split():
            problem = "a blank strip splits it: put mazes that are side by side in separate files"
        elif self._may_have_other_walls():
            problem = "its inner walls are unclear: write them like its border, and floor as 0"
        elif ruled and not lines % 2 and gaps["top"] <= (MOST_GAPS if columns > 3 else 0):
            problem = "the maze stops with no bottom border"
        elif ruled and lines % 2 and gaps[side] > MOST_GAPS:
            problem = f"the {side} border has {gaps[side]} gaps: is part of the maze missing?"
        else:
            return ruled and lines % 2 == 1
        raise EllerError(f"{self._name}: {problem}")

    def _may_have_other_walls(self) -> bool:
        """Return whether it is one empty room, but for many tiles of a kind that is not known."""
        is_a_room = self.walls + len(self.gaps) == 2 * sum(self._tiles.size) - 4
        unknown = (tiles for code, tiles in self._marks.items() if code not in TRAILS + b".0SEFG")
        return is_a_room and any(len(tiles) > max(self._tiles.size) for tiles in unknown)

    def _is_split(self) -> bool:
        """Return whether a blank strip, along a wall that has no door, has walls on both sides."""
        walled, shut = np.asarray(self._columns_with_walls), ~np.asarray(self._columns_with_doors)
        inner = np.flatnonzero(walled & ~shut)
        between = slice(inner.min(initial=len(shut)), inner.max(initial=0))
        blank, shut = ~walled[between], shut[between]
        return bool((blank[1:] & shut[:-1]).any() or (blank[:-1] & shut[1:]).any())

    def _cell_of(self, tile: Cell) -> Cell:
        if self.tile_map:
            return tile
        return min(tile[0] // 2, self.width - 1), min(tile[1] // 2, self.height - 1)

    def _doors_of(self, cell: Cell) -> list[Cell]:
        x, y = cell if self.tile_map else (2 * cell[0] + 1, 2 * cell[1] + 1)
        steps = [(dx, dy) for dx, dy in _DIRECTIONS if self._tiles.is_open((x + dx, y + dy))]
        return [(cell[0] + dx, cell[1] + dy) for dx, dy in steps]

    def _spots(self, code: int) -> list[Spot]:
        name = self._sheet.names.get(code) or ("labels" if code == LABEL else f"'{chr(code)}'")
        cells = dict.fromkeys(map(self._cell_of, self._marks[code]))
        return [Spot(cell, name, code) for cell in cells]

    def _choose(self) -> Choice:
        size, notes, stated = (self.width, self.height), self._sheet.notes, None
        if (orders := coordinates(notes, [self._tiles.size, size])) is not None:
            # Where a file gives its size in tiles, it gives its ends in tiles too.
            places = meanings(orders, not (self.tile_map or self._is_whole))
            if self._sheet.has_plain_coordinates:
                places = iter([[(2 * x + 1, 2 * y + 1) for x, y in ends] for ends in orders[:1]])
            fitting = [ends for ends in places if all(map(self._tiles.is_open, ends))]
            pairs = dict.fromkeys(tuple(map(self._cell_of, ends)) for ends in fitting)
            stated = [[Spot(a, "the stated start"), Spot(b, "the stated finish")] for a, b in pairs]
        gaps = [Spot(self._cell_of(gap), GAP) for gap in self.gaps]
        cells, corners = self.width * self.height, self.corners
        choice = choose_ends(Clues(self.marks, gaps, stated, cells, corners, self._doors_of))
        return choice if any(choice) else Choice(doubt=self._sheet.doubt)

    def _open_side(self) -> str | None:
        """Return the side on which the maze seems to have been cut off, if there is one.

        Screens and editors clip on the right, so a gap there counts unless it is clearly an end.
        """
        ends = () if self.choice.doubt else self.choice.ends
        right = list(map(self._cell_of, self._sides["right"]))
        marked = {end.cell for end in ends if end.name != GAP}
        # An entrance that is marked, with an exit that is not, has lost its real exit.
        exit_lost = marked and len(self.gaps) > 1 and not self.tile_map
        is_the_exit = len(self.gaps) == 2 or any(end.cell in right for end in ends)
        if set(right) - marked and (len(right) > 1 or exit_lost or not is_the_exit):
            return "right"
        return "left" if len(self._sides["left"]) > MOST_GAPS else None

    def _open_side_of_tile_map(self) -> str | None:
        """Return the side on which it ends in mid-cell, or on which alone it has no border."""
        walled = {side for side, gaps in self._sides.items() if len(gaps) <= MOST_GAPS}
        columns, lines = self._tiles.size
        for x, y in sorted(self._first_posts) if walled else ():
            if min(lines, columns) >= _SMALLEST_PATTERN - ((x, y) == (0, 0)):
                right, bottom = (columns + x + 1) % 2, (lines + y + 1) % 2
                for side, cut in (("right", right), ("bottom", bottom), ("left", x), ("top", y)):
                    if cut:
                        return side
        return self._open_side() if walled >= {"top", "left", "bottom"} else None
