"""Reads one region of a picture as a maze of cells, by trying each grid that it may be on."""

import numpy as np

from .exact import read_exactly
from .grids import Grid, grids
from .lookalikes import is_lookalike
from .readings import Misfit, Reading
from .redrawing import redraw
from .regions import Box, Region

_FEWEST_CELLS = 3  # each way in a maze among other things, since a letter can be a smaller one
_WIDEST_SHRUNK = 40  # pixels in a passage
_SHRUNK = "it was shrunk so far that a line of its walls may be lost"


def _may_have_lost_walls(reading: Reading, grid: Grid) -> bool:
    """Return whether it has loops and a line of its grid is bare, as if shrinking dropped that."""
    is_resized = any(lines.wall % 1 for lines in grid)
    upright, level = reading.walls[1::2, ::2], reading.walls[::2, 1::2]
    has_bare_line = not (upright.any(0).all() and level.any(1).all())
    thinnest = min(np.diff(lines.bounds)[::2].min() for lines in grid)
    could_vanish = thinnest == 1 and is_resized
    if not reading.colouring.is_crisp:  # blur spreads one pixel over two
        could_vanish = thinnest == 1 or (thinnest == 2 and grid[0].passage < _WIDEST_SHRUNK)
    return bool(reading.spare_doors > 0 and has_bare_line and could_vanish)


def _fills(grid: Grid, box: Box) -> bool:
    """Return whether `box` has no room for a further cell beside the grid."""
    sizes = box.right - box.left, box.bottom - box.top
    spare = [size - np.ptp(lines.bounds) for size, lines in zip(sizes, grid, strict=True)]
    return bool(max(spare) <= grid[0].passage + 2 * grid[0].wall)


def read_cells(region: Region) -> Reading | Misfit:
    """Return a perfect maze that explains `region`, or else the first, or else the least misfit."""
    exact = read_exactly(region) if region.is_alone and region.colouring.is_crisp else None
    if region.picture.is_ours:
        return exact or Misfit()
    if exact:
        return Misfit() if is_lookalike(exact, region) else exact
    readings, misfits = [], [Misfit()]
    for across, down in grids(region.ink[region.box.pixels]):
        grid = across.moved(region.box.left), down.moved(region.box.top)
        part = region._replace(is_alone=region.is_alone and _fills(grid, region.box))
        if min(across.cells, down.cells) < _FEWEST_CELLS and not part.is_alone:
            continue
        found = redraw(part, grid)
        if isinstance(found, Misfit):
            misfits.append(found)
        elif is_lookalike(found, part):
            continue
        elif found.seems_perfect:
            return found
        elif _may_have_lost_walls(found, grid):
            misfits.append(Misfit(0, _SHRUNK))
        else:
            readings.append(found)
    return readings[0] if readings else min(misfits)
