"""What one guess makes of a picture: a maze, or the place where the guess fails."""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from ..lattice import Lattice
from ..sheet import MOST_GAPS, Mask
from .colours import Colouring
from .grids import Grid
from .regions import Box


class Misfit(NamedTuple):
    """Why a guess fails. The least of several is the nearest, and one far off has no cause."""

    faults: float = inf  # the tiles that the guess does not explain, for each cell
    cause: str = ""


def sides(tiles: Mask) -> Mask:
    return np.concatenate((tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1]))


@dataclass
class Reading:
    colouring: Colouring
    lattice: Lattice  # its passages are narrowed, so that they are clear of the walls' blur
    walls: Mask
    is_alone: bool  # whether nothing else in the picture was left out
    grid: Grid | None = None  # a tile map has none
    is_exact: bool = False  # whether it is drawn again to the pixel
    has_ink_marks: bool = False  # marks in the colour of the walls

    @property
    def box(self) -> Box:
        return Box(*self.lattice.rows[[0, -1]].tolist(), *self.lattice.columns[[0, -1]].tolist())

    @property
    def cells(self) -> int:
        return self.walls[1::2, 1::2].size

    @property
    def breadth(self) -> int:
        """How many cells its shorter side has."""
        return int(min(self.walls.shape)) // 2

    @cached_property
    def gaps(self) -> int:
        return int(np.count_nonzero(~sides(self.walls)))

    @cached_property
    def spurs(self) -> int:
        """How many walls meet the border. A frame that is taken for a border has hardly any."""
        return int(np.count_nonzero(sides(self.walls[1:-1, 1:-1])))

    @cached_property
    def spare_doors(self) -> int:
        """How many more doors it has than a perfect maze."""
        doors = int(np.count_nonzero(~self.walls)) - self.cells - self.gaps
        return doors - (self.cells - 1)

    @property
    def seems_perfect(self) -> bool:
        return not self.spare_doors and (self.spurs > 0 or self.breadth == 1)

    @property
    def is_whole(self) -> bool:
        """Whether its border is the maze's own, so that no maze need be looked for inside it."""
        is_joined = self.seems_perfect or self.spurs > MOST_GAPS
        return not self.grid or (self.has_thin_walls and self.gaps <= MOST_GAPS and is_joined)

    @property
    def is_certain(self) -> bool:
        """Whether it is too much like a maze for any other guess to be worth trying."""
        return self.has_thin_walls and self.seems_perfect and self.gaps <= MOST_GAPS < self.spurs

    @property
    def has_thin_walls(self) -> bool:
        return self.grid is not None and self.grid[0].wall <= self.grid[0].passage + 1

    def merit(self) -> tuple[int, ...]:
        """Order readings that explain the same pixels, as those with swapped colours can."""
        is_closed = self.gaps <= MOST_GAPS
        if not self.grid:
            return self.is_alone, is_closed, self.colouring.shade == "dark"
        faults = self.gaps + abs(self.spare_doors)
        is_maze = self.seems_perfect, self.spurs > MOST_GAPS, self.has_thin_walls
        return is_closed, self.breadth > 1, self.is_exact, *is_maze, self.spurs - faults
