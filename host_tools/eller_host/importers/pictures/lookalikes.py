"""Knows the things that can be drawn again on a grid, and still are not the picture's maze.

Such things are seldom perfect mazes by chance, so a reading that is one is asked for less proof.
"""

import numpy as np

from ..lattice import Lattice
from ..sheet import MOST_GAPS
from .grids import Grid
from .readings import Reading
from .regions import Region

_NARROWEST_BLURRED = 4  # pixels in a passage, below which blur can close it or wipe out a wall
_MOST_STRETCH = 1.4  # of a cell's sides, in an imperfect maze. A plot's are often 4 to 3
_FEWEST_WALL_ENDS = 0.04  # of the posts
_FEWEST_POSTS = 5  # to judge that from
_THINNEST_TILE = 0.7  # walls, in passages, that could be tiles with grid lines between them
_MOST_MARKED = 1 / 4  # of the cells, in a maze that has hardly a wall on its border
_MANY_LOOPS = 0.1  # for each cell
_THICKEST_CUT = 6  # walls, in passages, of a maze that is believed to be cut off
_THINNEST_BORDER = 0.15  # of the other walls
_ENDS = {"green", "red"}


def _is_stretched(grid: Grid) -> bool:
    narrow, wide = sorted(lines.passage + lines.wall for lines in grid)
    return wide > _MOST_STRETCH * narrow


def _is_tile_map(reading: Reading, grid: Grid, region: Region) -> bool:
    """Its walls are about as thick as its passages, and it has rooms where posts should be."""
    across, down = grid
    if reading.seems_perfect or across.wall < _THINNEST_TILE * across.passage:
        return False
    middles = Lattice(across.bounds, down.bounds).middles(region.ink)[1:-1, 1:-1]
    has_solid_walls = middles[::2, 1::2].any() or middles[1::2, ::2].any()
    is_outlined = not has_solid_walls and reading.spurs > 0 and across.wall > 2
    return not (is_outlined or middles[1::2, 1::2].all())


def _is_box_or_letter(reading: Reading, grid: Grid, region: Region) -> bool:
    """It has one row or column, which is believed only of a picture with nothing else in it."""
    colouring = reading.colouring
    is_plain = colouring.is_crisp and not reading.has_ink_marks and set(colouring.marks) <= _ENDS
    return reading.breadth == 1 and not is_plain


def _is_fragment(reading: Reading, grid: Grid, region: Region) -> bool:
    """Its border is full of gaps, as the border of passages that were taken for walls is too."""
    if not region.is_alone and reading.gaps and reading.spare_doors < 0:
        return True  # some of its cells are reached through the rest of the maze
    is_dark = reading.colouring.shade == "dark" and grid[0].wall <= _THICKEST_CUT * grid[0].passage
    is_plain = reading.colouring.is_crisp and is_dark
    return reading.gaps > MOST_GAPS and not (
        region.is_alone and (reading.seems_perfect or is_plain)
    )


def _is_outlines(reading: Reading, grid: Grid, region: Region) -> bool:
    """Its walls are the outlines of the real ones, and so hardly any has an end."""
    if reading.seems_perfect:
        return False
    inside = reading.walls[1:-1, 1:-1].view(np.uint8)
    arms = inside[1::2, :-1:2] + inside[1::2, 2::2] + inside[:-1:2, 1::2] + inside[2::2, 1::2]
    is_judged = arms.size >= _FEWEST_POSTS and arms.any()
    return bool(is_judged and np.mean(arms % 2) < _FEWEST_WALL_ENDS)


def _is_frame(reading: Reading, grid: Grid, region: Region) -> bool:
    """Hardly a wall meets its border, and the real maze is its passages or its marks."""
    is_drawn_with_doors = reading.is_exact and reading.gaps > 0  # a frame has none
    if reading.seems_perfect or reading.spurs > MOST_GAPS or is_drawn_with_doors:
        return False
    rows, columns = reading.lattice.rows, reading.lattice.columns
    marked = region.painted[: rows[-1], : columns[-1]]
    marked = np.logical_or.reduceat(marked, rows[:-1], 0)[1::2]
    marked = np.logical_or.reduceat(marked, columns[:-1], 1)[:, 1::2]
    is_empty = reading.spare_doors == reading.walls[2:-1:2, 2:-1:2].size
    is_thick = grid[0].wall > 0.4 * grid[0].passage
    return (
        is_thick
        or (marked.mean() > _MOST_MARKED and not reading.spurs)
        or (is_empty and not (region.is_alone and reading.colouring.is_crisp))
    )


def _has_axes_for_a_border(reading: Reading, grid: Grid, region: Region) -> bool:
    """One side of its border is a thin line, though its other walls are thick and solid."""
    thinnest = min(np.diff(lines.bounds)[[0, -1]].min() for lines in grid)
    if thinnest >= _THINNEST_BORDER * grid[0].wall:
        return False
    middles = Lattice(grid[0].bounds, grid[1].bounds).middles(region.ink)
    return bool(middles[2:-2:2, 2:-2:2].any())


def _is_grid_paper(reading: Reading, grid: Grid, region: Region) -> bool:
    """Most of its cells are walled in."""
    return -2 * reading.spare_doors > reading.cells


def _is_too_fine(reading: Reading, grid: Grid, region: Region) -> bool:
    """It has many loops, because dots in the cells were taken for its posts or its walls."""
    if reading.is_exact or reading.spare_doors < _MANY_LOOPS * reading.cells:
        return False
    inner_lines = (walls[2:-2:2, 1::2] for walls in (reading.walls, reading.walls.T))
    is_every_other_bare = all(lines[1::2].any() and not lines[::2].any() for lines in inner_lines)
    return is_every_other_bare or _is_stretched(grid)


def _is_made_by_blur(reading: Reading, grid: Grid, region: Region) -> bool:
    """It is imperfect, in a way that a frame, dots or blur would explain as well."""
    narrow = min(lines.passage for lines in grid)
    is_blurred = narrow < _NARROWEST_BLURRED and not reading.colouring.is_crisp
    if reading.seems_perfect or (reading.colouring.is_crisp and region.is_alone):
        return is_blurred and not region.is_alone
    is_cut_in_two = any(walls[2:-2:2].all(1).any() for walls in (reading.walls, reading.walls.T))
    return (is_cut_in_two and reading.gaps > 0) or is_blurred or _is_stretched(grid)


_TESTS = (
    _is_tile_map,
    _is_box_or_letter,
    _is_fragment,
    _is_outlines,
    _is_frame,
    _has_axes_for_a_border,
    _is_grid_paper,
    _is_too_fine,
    _is_made_by_blur,
)


def is_lookalike(reading: Reading, region: Region) -> bool:
    assert reading.grid
    return any(test(reading, reading.grid, region) for test in _TESTS)
