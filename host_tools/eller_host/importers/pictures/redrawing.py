"""Reads the walls on a guessed grid, draws them again, and compares that with the picture.

Ink that touches a wall or a post must be part of the drawing. Any other ink is a mark.
Each check is written for upright walls, and is given the transposed picture for level ones.
"""

import numpy as np

from ..lattice import Lattice, Places, trimmed
from ..sheet import OPEN, WALL, Mask
from .decoding import Pixels
from .grids import Grid, Lines
from .readings import Reading
from .regions import LEAST_FLOOR, Region

_FEWEST_OUTLINED = 3  # cells each way, since a small plain maze can look like an outlined one
_WIDEST_OUTLINED = 1.5  # walls, in passages
_THICKEST_TICK = 0.3  # walls, on the axes of a plot
_SHALLOWEST_NOTCH = 0.25  # pixels of ink, which is less than a thin wall leaves when it is shrunk


def _widened(grid: Grid, slack: int) -> Lattice:
    return Lattice(*(lines.widened(slack) for lines in grid))


def _upright_walls(ink: Mask, across: Lines, rows: Places, slack: int, solid: bool) -> Mask:
    """Return where a wall stands between two cells: ink on both its faces, from end to end."""
    lefts, rights = across.bounds[::2].copy(), across.bounds[1::2] - 1
    lefts[0], rights[-1] = rights[0], lefts[-1]  # the border shows only its inner face
    middles = (lefts + rights) // 2
    faces = [lefts, rights, middles, np.minimum(middles + 1, rights)] if solid else [lefts, rights]
    lines = ink[rows[0] : rows[-1]]
    found = np.ones((len(lines), len(lefts)), bool)
    for face in {face.tobytes(): face for face in faces}.values():
        near = np.clip(face + np.arange(-slack, slack + 1)[:, None], 0, ink.shape[1] - 1)
        found &= lines[:, near].any(1)
    return np.asarray(np.logical_and.reduceat(found, rows[1:-1] - rows[0], 0)[::2])


def _open_notches(region: Region, pixels: Pixels, across: Lines, rows: Places, walls: Mask) -> None:
    """A close frame can pass for the border. The real one's gaps are then notches in its inside."""
    reach = across.passage // 4
    for side, left in ((0, across.bounds[1]), (-1, across.bounds[-2] - reach)):
        ink = region.colouring.of_wall[pixels[:, left : left + reach]].sum(1)
        depths = np.minimum.reduceat(ink, rows[:-1])[1::2]  # a dot does not line a whole cell
        walls[1::2, side] &= depths > np.median(depths) - _SHALLOWEST_NOTCH


def _read_walls(region: Region, grid: Grid, slack: int) -> Reading:
    (across, down), lattice = grid, _widened(grid, slack)
    is_small = min(across.cells, down.cells) < _FEWEST_OUTLINED
    solid = is_small or across.wall > _WIDEST_OUTLINED * across.passage
    walls = np.zeros((len(lattice.heights), len(lattice.widths)), bool)
    walls[::2, ::2] = True
    walls[1::2, ::2] = _upright_walls(region.ink, across, lattice.rows, slack, solid)
    walls[::2, 1::2] = _upright_walls(region.ink.T, down, lattice.columns, slack, solid).T
    clear = _widened(grid, max(slack, min(across.passage, down.passage) // 5))
    _open_notches(region, region.pixels, across, clear.rows, walls)
    _open_notches(region, region.pixels.T, down, clear.columns, walls.T)
    is_resized = any(one.wall % 1 or np.diff(one.bounds)[::2].min() < one.wall for one in grid)
    return Reading(region, clear, walls, across.wall, across.passage, is_resized=is_resized)


def _barred(ink: Mask, lattice: Lattice) -> Mask:
    """Return the places for a wall or a door that `ink` bars for most of their length."""
    barred = np.zeros((len(lattice.heights), len(lattice.widths)), bool)
    upright = ink, lattice.columns, lattice.rows, barred
    level = ink.T, lattice.rows, lattice.columns, barred.T
    for lines, columns, rows, found in (upright, level):
        inked = np.logical_or.reduceat(lines[: rows[-1], : columns[-1]], columns[:-1], 1)[:, ::2]
        lengths = np.add.reduceat(inked, rows[1:-1], 0, np.uint32)[::2]
        sizes = np.diff(rows)[1::2, None]
        found[1::2, ::2] = lengths >= np.minimum(sizes, (sizes + 3) // 2)
    return barred


def _has_walls_beyond(ink: Mask, across: Lines, down: Lines, walls: Mask) -> bool:
    """Return whether a wall leaves the maze, to the left or to the right, or stands out there."""
    first, last = max(0, across.bounds[0] - across.passage), across.bounds[-1] + across.passage
    sides = ink[:, :first], ink[:, last:]  # where there is room for further cells
    if any(far.any() and 2 * len(trimmed(far)) > len(ink) for far in sides):
        return True
    reach = max(2, across.passage // 2)
    for side, left in ((0, across.bounds[0] - reach), (-1, across.bounds[-1])):
        if 0 <= left <= ink.shape[1] - reach:
            inked = np.asarray(ink[: down.bounds[-1], left : left + reach].all(1))
            widths = np.add.reduceat(inked, down.bounds[:-1], dtype=np.intp)[::2]
            # The walls beside a gap may be drawn a little way out, to show the way in.
            closed = np.pad(walls[1::2, side], 1, constant_values=True)
            if ((widths > _THICKEST_TICK * down.wall) & closed[:-1] & closed[1:]).any():
                return True
    return False


def _explains_all(reading: Reading, grid: Grid, slack: int) -> bool:
    """Return whether all ink is its walls, give or take `slack` pixels, or else loose marks."""
    region, walls, (across, down) = reading.region, reading.walls, grid
    lattice, touching = _widened(grid, slack), _widened(grid, slack + 1)
    for lines, pixels, part in lattice.strips():
        strays = region.ink[pixels] & ~part.drawn(walls[lines])
        y, x = np.divmod(np.flatnonzero(strays), strays.shape[1])
        y, x = y + pixels[0].start, x + pixels[1].start
        is_pure = region.colouring.codes[region.pixels[y, x]] == WALL
        reading.has_ink_marks |= bool(is_pure.any())
        if walls[touching.tiles_at(y[is_pure], x[is_pure])].any():
            return False
    if reading.has_ink_marks and (_barred(region.ink, lattice) & ~walls).any():
        return False
    if not region.colouring.is_crisp:  # blur may have made doors of walls, and left their traces
        faint = region.colouring.of_wall > region.colouring.least / 2
        traces = _barred(faint[region.pixels], _widened(grid, 0)) & ~walls
        are_grid_lines = 2 * traces.sum() > across.cells * down.cells + reading.spare_doors
        # A maze that has lost a wall is not perfect, unless a JPEG's colour has made it another.
        if reading.is_perfect and (region.kind != "JPEG" or across.wall > 1):
            traces[1:-1, 1:-1] = False
        if traces.any() and not are_grid_lines:
            return False
    inside = region.pixels[down.bounds[1] : down.bounds[-2], across.bounds[1] : across.bounds[-2]]
    if np.mean(region.colouring.codes[inside[~region.colouring.ink[inside]]] == OPEN) < LEAST_FLOOR:
        return False  # a frame was taken for the floor, and the floor for a mark
    ways = (region.ink, across, down, walls), (region.ink.T, down, across, walls.T)
    return not any(_has_walls_beyond(*way) for way in ways)


def redraw(region: Region, grid: Grid) -> Reading | None:
    """Return the walls on this grid, if they explain the picture or at least are a perfect maze."""
    narrowest, nearest = min(lines.passage for lines in grid), None
    most = min(narrowest // 4, round(grid[0].wall) + 2)
    # Resizing moves an edge by a pixel, however narrow the passages are.
    is_resized = not region.colouring.is_crisp or any(lines.wall % 1 for lines in grid)
    slacks = {0, int(narrowest > 2 and is_resized), min(1, most), (most + 1) // 2, most}
    for slack in sorted(slacks):
        if min(np.diff(lines.widened(slack)).min() for lines in grid) > 0:
            reading = _read_walls(region, grid, slack)
            if reading.could_be_a_maze:
                reading.explains_all = _explains_all(reading, grid, slack)
                if reading.explains_all:
                    return reading
                nearest = nearest or (
                    reading if reading.is_perfect and reading.has_thin_walls else None
                )
    return nearest
