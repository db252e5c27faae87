"""Reads one region of a picture as a maze of cells, and says whether that reading is proved."""

from math import gcd

import numpy as np

from ..lattice import Axis, Lattice, Places, divisors
from ..sheet import MOST_GAPS, Mask
from .grids import Grid, grids
from .readings import Reading
from .redrawing import redraw
from .regions import Region

_FEWEST_CELLS = 3  # each way among other things, since a letter can be a smaller maze
_LARGEST_MARKED = 32  # pixels in a maze of one cell, beyond which its mark could be a whole maze
_THINNEST_BORDER = 0.15  # of solid walls. A thinner one may be a plot's axis
_MOST_STRETCH = 1.4  # of a cell's sides. A plot's are often 4 to 3
_NARROWEST_BLURRED = 4  # pixels in a passage, below which blur can close it or wipe out a wall
_WIDEST_SHRUNK = 40  # pixels in a passage of a picture that may have lost walls by shrinking


def _exact_axes(ink: Mask, checker: bool) -> list[Axis]:
    """Return the spacings that fill the picture, the finest first."""
    (height, width), corner = ink.shape, int(np.append(ink.diagonal(), False).argmin())
    # A checker in the first cell makes the border seem thicker.
    walls = {*range(1, min(corner, _LARGEST_MARKED) if checker else 1), corner} - {0}
    axes = (Axis(n, step) for n in walls for step in divisors(gcd(width - n, height - n)))
    return sorted((one for one in axes if 0 < one.cell <= min(ink.shape) - 2 * one.wall), key=sum)


def _inside_cells(bounds: Places) -> Mask:
    """Return which pixels along an axis are in a cell, and not at its edge."""
    inside = np.repeat(np.arange(len(bounds) - 1) % 2 == 1, np.diff(bounds))
    inside[bounds[:-1]] = inside[bounds[1:] - 1] = False
    return inside


def _exact_walls(ink: Mask, lattice: Lattice, checker: bool) -> Mask | None:
    """Return the walls, if drawing them gives `ink`. With `checker`, it may have marks too."""
    walls = np.empty((len(lattice.heights), len(lattice.widths)), bool)
    for lines, pixels, part in lattice.strips():
        filled = np.logical_and.reduceat(ink[pixels], part.rows[:-1], 0)
        found = np.logical_and.reduceat(filled, part.columns[:-1], 1)
        found[::2, ::2], found[1::2, 1::2] = True, False
        walls[lines] = found
        wrong = part.drawn(found) != ink[pixels]
        if checker:
            odd = pixels[0].start % 2
            for squares in (np.s_[odd::2, ::2], np.s_[1 - odd :: 2, 1::2]):
                wrong[squares] &= ~ink[pixels][squares]
        if checker and (walls.shape != (3, 3) or len(ink) < _LARGEST_MARKED):
            wrong &= ~np.outer(_inside_cells(part.rows), _inside_cells(part.columns))
        if wrong.any():
            return None
    return walls


def _read_exactly(region: Region) -> Reading | None:
    """Read square cells that are drawn to the pixel, with all their posts."""
    checker, found = region.kind == "PBM", None  # eller marks one with a checker, and with spots
    for axis in _exact_axes(region.ink, checker):
        lattice = Lattice.over(region.ink.shape, axis, axis)
        if (walls := _exact_walls(region.ink, lattice, checker)) is not None:
            has_marks = checker and not np.array_equal(lattice.drawn(walls), region.ink)
            found = Reading(region, lattice, walls, axis.wall, axis.cell, has_ink_marks=has_marks)
            if found.is_closed and found.is_connected:
                break
    return found


def _is_proved_exactly(reading: Reading) -> bool:
    """A frame or a margin can be drawn exactly too, but hardly a wall meets it."""
    colouring = reading.region.colouring
    is_plain = colouring.shade == "dark" and set(colouring.marks) <= {"green", "red"}
    if reading.size == (1, 1) and reading.region.kind != "PBM":  # a large one is just a frame
        is_plain &= reading.passage < _LARGEST_MARKED
    is_maze = reading.spurs > 0 and reading.is_perfect
    if reading.has_ink_marks and not reading.is_connected:
        return False  # those may be the filled cells of a tile map
    return reading.owns_its_border or (reading.is_closed and (is_plain or is_maze))


def _is_proved(reading: Reading, grid: Grid) -> bool:
    """With slack, a wrong guess can fit. It is then no perfect maze, so that is the best proof."""
    region, borders = reading.region, np.hstack([np.diff(lines.bounds)[[0, -1]] for lines in grid])
    is_solid = reading.lattice.middles(region.ink)[2:-2:2, 2:-2:2].any()
    has_an_axis = is_solid and borders.min() < _THINNEST_BORDER * reading.wall
    # Blur can wipe out the border by one cell, or a whole side. All the gaps are then just there.
    gaps_across, gaps_down = ~reading.walls[[0, -1]], ~reading.walls.T[[0, -1]]
    in_a_corner = (gaps_across[:, [1, -2]] & gaps_down[:, [1, -2]].T).any()
    is_blurred = region.kind == "JPEG" or reading.is_resized or not region.colouring.is_crisp
    is_small = min(reading.size) < (2 if region.is_alone and not is_blurred else _FEWEST_CELLS)
    is_wiped = is_blurred and (in_a_corner or sum(map(np.any, (*gaps_across, *gaps_down))) == 1)
    if is_small or has_an_axis or is_wiped or not (reading.spurs and reading.is_closed):
        return False
    upright, level = reading.walls[1::2, 2:-1:2], reading.walls[2:-1:2, 1::2]
    if reading.is_perfect:  # walls both ways show its grid, and a frame meets a maze's one gap
        shown = min(upright.any(0).mean(), level.any(1).mean())  # of the grid's lines
        least = 1 / 2 if is_blurred and reading.passage <= _NARROWEST_BLURRED else 0
        return bool(shown > least) and (reading.spurs > 1 or reading.has_thin_walls)
    # A loop could be a wall that was lost, or the grid could be too fine, with dots for its posts.
    narrow, wide = sorted(lines.passage + lines.wall for lines in grid)
    is_sharp = region.colouring.is_crisp and not any(lines.wall % 1 for lines in grid)
    is_unshrunk = reading.passage > _WIDEST_SHRUNK or (is_sharp and min(reading.wall, *borders) > 1)
    return bool(
        reading.owns_its_border
        and (is_sharp or reading.is_connected)
        and not (region.kind == "JPEG" or reading.has_ink_marks)
        and reading.has_thin_walls
        and reading.passage >= _NARROWEST_BLURRED
        and wide <= _MOST_STRETCH * narrow
        and (is_unshrunk or (upright.any(0).all() and level.any(1).all()))
    )


def read_cells(region: Region) -> list[Reading]:
    """Return a perfect maze that explains `region`, or else what each of its grids gives."""
    readings = []
    exact = _read_exactly(region) if region.colouring.is_crisp else None
    if exact and exact.could_be_a_maze and (region.is_alone or exact.owns_its_border):
        exact.is_proved = _is_proved_exactly(exact)
        readings.append(exact)
        if exact.is_connected and exact.is_proved:
            return readings
    for grid in grids(region.ink):
        if found := redraw(region, grid):
            found.is_proved = found.explains_all and _is_proved(found, grid)
            if found.is_proved and found.is_perfect:
                return [found]
            readings.append(found)
    return [one for one in readings if one.is_proved or one.spurs > MOST_GAPS]
