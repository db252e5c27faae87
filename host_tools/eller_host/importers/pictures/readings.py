"""What one guess makes of a picture."""

from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np

from ...analysis.sets import SetTracker
from ...model import effort
from ..lattice import Lattice, border_gaps
from ..sheet import MOST_GAPS, Mask
from ..storage import TileStore
from .regions import Region

_THIN_WALL = 0.7  # of a passage. Thicker walls could be tiles with grid lines between them


@dataclass
class Reading:
    region: Region
    lattice: Lattice  # its passages are narrowed, so that they are clear of the walls' blur
    walls: Mask
    wall: float  # the width of one, in pixels
    passage: float
    is_tile_map: bool = False
    is_resized: bool = False  # whether its walls differ in width, as resizing leaves them
    has_ink_marks: bool = False  # marks in the colour of the walls
    explains_all: bool = True  # whether all the ink is its walls, or else loose marks
    is_proved: bool = False  # whether it is believed without asking, if it has no rival

    @property
    def size(self) -> tuple[int, int]:
        lines, columns = self.walls.shape
        return (columns, lines) if self.is_tile_map else (columns // 2, lines // 2)

    @property
    def has_thin_walls(self) -> bool:
        return self.wall < _THIN_WALL * self.passage

    @cached_property
    def is_closed(self) -> bool:
        return border_gaps(self.walls) <= MOST_GAPS

    @cached_property
    def spurs(self) -> int:
        """How many walls meet the border."""
        return border_gaps(~self.walls[1:-1, 1:-1])

    @property
    def owns_its_border(self) -> bool:
        """Whether more walls meet the border than the gaps of a maze would meet a frame."""
        return self.is_closed and self.spurs > MOST_GAPS

    @cached_property
    def spare_doors(self) -> int:
        """How many more doors it has than a perfect maze."""
        return int(np.count_nonzero(~self.walls[1:-1, 1:-1])) - 2 * prod(self.size) + 1

    @property
    def could_be_a_maze(self) -> bool:
        """Whether it is no fragment, no squared paper, and not the outlines of the real walls."""
        is_whole = self.region.is_alone and int((~self.walls[[0, -1]]).sum(1).max()) <= MOST_GAPS
        upright, level = self.walls[1::2, 2:-1:2], self.walls[2:-1:2, 1::2]
        has_wall_ends = bool((upright[1:] ^ upright[:-1] ^ level[:, 1:] ^ level[:, :-1]).any())
        has_doors = -2 * self.spare_doors < prod(self.size)
        return (self.is_closed or is_whole) and has_doors and (has_wall_ends or self.is_connected)

    @cached_property
    def is_connected(self) -> bool:
        if self.is_tile_map or self.spare_doors < 0:
            return False
        (width, height), tiles = self.size, TileStore()
        tiles.add(self.walls)
        sets = SetTracker(width, effort(width, height))
        sets.add(tiles.rows_of_cells(0, height).tobytes(), height)
        return sets.regions == 1

    @property
    def is_perfect(self) -> bool:
        return not self.spare_doors and self.is_connected

    @property
    def is_likely(self) -> bool:
        return self.is_proved or (self.explains_all and self.owns_its_border and self.is_connected)
