"""The lines of a tile map, which is drawn tile for tile as it was read."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from eller.draw.tiles import FINISH, PATH, START

from ..analysis.solver import Solution
from ..model import Ends, Source
from ..progress import Meter, Reporter


def tile_map_blocks(
    maze: Source,
    window: tuple[int, int, int, int],
    ends: Ends | None,
    solution: Solution | None,
    reporter: Reporter,
) -> Iterator[bytearray]:
    """Yield the tiles of `window` (x, y, width, height) as `View.tile_blocks` does."""
    left, first, width, height = window
    marks = []
    if solution:
        marks.append((np.fromiter(solution.cells(), (np.int32, 2)), PATH))
    if ends:
        marks += [(np.array([ends.finish]), FINISH), (np.array([ends.start]), START)]
    meter, stop = Meter("drawing", width * height, 0, reporter), first + height
    for top, bottom in pairwise([first, *range(first + 1, stop, maze.band_rows), stop]):
        tiles = maze.solid(top, bottom).astype(np.uint8)
        for cells, code in marks:
            x, y = cells[(top <= cells[:, 1]) & (cells[:, 1] < bottom)].T
            tiles[y - top, x] = code
        yield bytearray(tiles[:, left : left + width].tobytes())
        meter.add((bottom - top) * width)
