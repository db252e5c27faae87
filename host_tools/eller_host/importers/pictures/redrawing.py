"""Reads the walls on a guessed grid, draws them again, and compares that with the picture.

Ink that touches a wall or a post must be part of the drawing. Any other ink is a mark.
Each check is written for upright walls, and is given the transposed picture for level ones.
"""

from collections.abc import Iterator
from math import ceil

import numpy as np

from ..lattice import Lattice, Places
from ..sheet import WALL, Mask
from .grids import Grid, Lines
from .readings import Misfit, Reading
from .regions import Region

_FEWEST_OUTLINED = 3  # cells each way, since a small plain maze can look like an outlined one
_WIDEST_OUTLINED = 1.5  # walls, in passages
_SMEAR = 4  # pixels of wall that the colour beside them can hide
_THICKEST_TICK = 0.3  # walls, on the axes of a plot
_NEAR_MISS = 0.3  # faults for each cell, up to which a grid is worth naming in a refusal
_NARROWEST_NAMED = 3  # pixels in a passage of such a grid, as any map of pixels has a finer one
_FEWEST_NAMED = 10  # walls inside it, as any has a coarser one too
_OFF_THE_GRID = "something is off that grid"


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


def _walls(ink: Mask, grid: Grid, lattice: Lattice, slack: int) -> Mask:
    across, down = grid
    is_small = min(across.cells, down.cells) < _FEWEST_OUTLINED
    solid = is_small or across.wall > _WIDEST_OUTLINED * across.passage
    walls = np.zeros((len(lattice.heights), len(lattice.widths)), bool)
    walls[::2, ::2] = True
    walls[1::2, ::2] = _upright_walls(ink, across, lattice.rows, slack, solid)
    walls[::2, 1::2] = _upright_walls(ink.T, down, lattice.columns, slack, solid).T
    return walls


def _barred(ink: Mask, lattice: Lattice) -> Mask:
    """Return the places for a wall or a door that `ink` bars for most of their length."""
    barred = np.zeros((len(lattice.heights), len(lattice.widths)), bool)
    for lines, columns, rows, found in (
        (ink, lattice.columns, lattice.rows, barred),
        (ink.T, lattice.rows, lattice.columns, barred.T),
    ):
        inked = np.logical_or.reduceat(lines[: rows[-1], : columns[-1]], columns[:-1], 1)[:, ::2]
        lengths = np.add.reduceat(inked, rows[1:-1], 0, np.uint32)[::2]
        sizes = np.diff(rows)[1::2, None]
        found[1::2, ::2] = lengths >= np.minimum(sizes, (sizes + 3) // 2)
    return barred


def _in_doubt(region: Region, reading: Reading, grid: Grid) -> Mask:
    """Return the doors that have the trace of a wall, and the walls that may be a mark's edge."""
    colouring, walls, lattice = region.colouring, reading.walls, _widened(grid, 0)

    def barred_by(colours: Mask) -> Mask:
        return _barred(colours[region.picture.pixels], lattice)

    traces = barred_by(colouring.faint)
    doors = traces & ~walls
    if 2 * np.count_nonzero(doors) > reading.cells + reading.spare_doors:
        doors[:] = False  # most doors have one, so these are grid lines
    is_smeared = region.picture.kind == "JPEG" and not reading.seems_perfect
    if colouring.marks and grid[0].wall <= _SMEAR and (is_smeared or reading.gaps == 1):
        doors |= barred_by(colouring.codes > WALL) & ~walls
    if reading.seems_perfect:
        doors[1:-1, 1:-1] = False  # it would not be perfect if it had lost a wall there
    elif colouring.marks:
        traces = barred_by(colouring.codes == WALL)
    traces[::2, ::2] = True  # posts are not judged, as lines end in many ways
    return doors | (walls & ~traces)


def _walls_beyond(ink: Mask, grid: Grid, walls: Mask, slack: int, is_perfect: bool) -> Mask:
    """Return the posts from which a wall leaves the maze, to the left or to the right."""
    across, down = grid

    def posts_with_a_line(left: int, right: int) -> Mask:
        outside = ink[: down.bounds[-1], max(left, 0) : max(right, 0)]
        inked = outside.all(1) & (outside.shape[1] == right - left)
        is_frame = inked[(down.bounds[1:-1:2] + down.bounds[2::2]) // 2].mean() > 1 / 2
        widths = np.add.reduceat(inked, down.bounds[:-1], dtype=np.intp)[::2]
        return np.asarray((widths > _THICKEST_TICK * down.wall) & ~is_frame)

    found, wall = np.zeros_like(walls), ceil(across.wall)
    first, last = (
        max(across.bounds[0], across.bounds[1] - wall),
        min(across.bounds[-1], across.bounds[-2] + wall),
    )
    near, far = slack + 2, max(slack + 4, across.passage // 2)
    for side, touching, apart in (
        (0, (first - near, first), (first - far, first - 2)),
        (-1, (last, last + near), (last + 2, last + far)),
    ):
        posts = posts_with_a_line(*touching)
        posts[[0, -1]] |= posts_with_a_line(*apart)[[0, -1]]  # the border goes on after a break
        # The walls beside a gap may be drawn a little way out, to show the way in.
        closed = np.pad(walls[1::2, side], 1, constant_values=True)
        # So may the ticks of a plot's axes, from a maze that lacks nothing.
        if not (is_perfect and closed.all()) or posts[[0, -1]].all():
            found[::2, side] = posts & closed[:-1] & closed[1:]
    return found


def _misfit(grid: Grid, walls: Mask, wrong: Mask, problem: str) -> Misfit:
    """`wrong` covers the lines of tiles that were compared, from the top."""
    across, down = grid
    faults, cells = np.count_nonzero(wrong) * 2 * down.cells / len(wrong), across.cells * down.cells
    is_usual = all(max(lines.wall - 1, _NARROWEST_NAMED) <= lines.passage for lines in grid)
    inner_walls = np.count_nonzero(walls[1:-1:2, 2:-1:2]) + np.count_nonzero(walls[2:-1:2, 1:-1:2])
    if faults > _NEAR_MISS * cells or inner_walls < max(_FEWEST_NAMED, cells / 2) or not is_usual:
        return Misfit()
    y, x = np.argwhere(wrong)[0]
    seeming = f"its walls seem to lie on a grid of {across.cells}x{down.cells} cells"
    place = f"pixel {across.bounds[x]},{down.bounds[y]}"
    return Misfit(faults / cells, f"{seeming}, but {problem} near {place}")


def _strays(region: Region, lattice: Lattice, walls: Mask) -> Iterator[tuple[int, Places, Places]]:
    """Yield for each strip where its lines of tiles end, and the y and x of its other pure ink."""
    for lines, pixels, part in lattice.strips():
        strays = region.ink[pixels] & ~part.drawn(walls[lines])
        y, x = np.divmod(np.flatnonzero(strays), strays.shape[1])
        y, x = y + pixels[0].start, x + pixels[1].start
        is_pure = region.colouring.codes[region.picture.pixels[y, x]] == WALL
        yield lines.stop, y[is_pure], x[is_pure]


def _compare(region: Region, grid: Grid, slack: int) -> Reading | Misfit:
    """`slack` is by how many pixels a wall may stray."""
    ink, lattice, touching = region.ink, _widened(grid, slack), _widened(grid, slack + 1)
    if min(lattice.widths.min(), lattice.heights.min()) < 1:
        return Misfit()
    walls, has_ink_marks = _walls(ink, grid, lattice, slack), False
    wrong = np.zeros_like(walls)
    for stop, y, x in _strays(region, lattice, walls):
        rows = touching.rows.searchsorted(y, "right") - 1
        columns = touching.columns.searchsorted(x, "right") - 1
        wrong[rows, columns] = walls[rows, columns]
        has_ink_marks |= len(x) > 0
        if wrong[: stop + 1].any():  # the rest of a large picture would only take time
            return _misfit(grid, walls, wrong[: stop + 1], _OFF_THE_GRID)

    clear = _widened(grid, max(slack, min(lines.passage for lines in grid) // 5))
    reading = Reading(region.colouring, clear, walls, region.is_alone, grid)
    reading.has_ink_marks = has_ink_marks
    wrong = _walls_beyond(ink, grid, walls, slack, reading.seems_perfect)
    wrong |= _walls_beyond(ink.T, grid[::-1], walls.T, slack, reading.seems_perfect).T
    if has_ink_marks:
        wrong |= _barred(ink, lattice) & ~walls
    if wrong.any():
        return _misfit(grid, walls, wrong, _OFF_THE_GRID)
    if not region.colouring.is_crisp and (doubts := _in_doubt(region, reading, grid)).any():
        return _misfit(grid, walls, doubts, "it is too blurred to tell whether there is a wall")
    return reading


def redraw(region: Region, grid: Grid) -> Reading | Misfit:
    """Return the walls on this grid, if they explain the picture with a little slack or none."""
    narrowest = min(lines.passage for lines in grid)
    most = min(narrowest // 4, round(grid[0].wall) + 2)
    # Resizing moves an edge by a pixel, however narrow the passages are.
    is_resized = not region.colouring.is_crisp or any(lines.wall % 1 for lines in grid)
    misfits = []
    for slack in sorted(
        {0, int(narrowest > 2 and is_resized), min(1, most), (most + 1) // 2, most}
    ):
        found = _compare(region, grid, slack)
        if isinstance(found, Reading):
            return found
        misfits.append(found)
    return min(misfits)
