"""Finds the lattice of a picture that was resized, so that its tiles differ by a pixel or two."""

import numpy as np

from .lattice import Lattice, Places, edges
from .sheet import Mask

_SLACK = 2  # pixels by which an edge may stray from its line
_GRID_SLACK = _SLACK + 1  # beside a grid line, which has a width of its own
SMALLEST_TILE = 2 * _GRID_SLACK + 1  # that has an inside
_SMALLEST_PITCH = 4  # of a wall and a passage together
_FAINT_EDGE = 1 / 8  # of the border's length: what smoothing leaves beside an edge
_FEW = 16  # edges or counts to try, so that no picture takes long


def _fewest_steps(places: Places, length: int, smallest: int) -> int | None:
    """Return the fewest equal steps that cut `length` near to each of `places`."""

    def near_a_cut(some: Places, count: Places) -> Mask:
        step = length / count
        return np.asarray(
            np.abs(some - np.round(some / step) * step) <= np.minimum(_GRID_SLACK, step / 4)
        )

    counts = np.arange(1, length // smallest + 1)
    for place in places[:: len(places) // _FEW + 1]:
        counts = counts[near_a_cut(place, counts)]
    fewest = next((int(count) for count in counts[:_FEW] if near_a_cut(places, count).all()), 1)
    return fewest if fewest > 1 else None  # with only its ends, it could be any number


def walls_and_passages(ink: Mask) -> Lattice | None:
    """Return the lattice of a maze of cells, whose walls may be thinner than its passages."""
    columns, rows = _wall_bounds(ink), _wall_bounds(ink.T)
    return None if columns is None or rows is None else Lattice(columns, rows)


def _wall_bounds(ink: Mask) -> Places | None:
    """Return where the walls begin and end, from how the ink rises and falls at the posts."""
    slopes = np.diff(np.count_nonzero(ink, 0), prepend=0, append=0)
    faint = _FAINT_EDGE * slopes.max()
    rises, falls = np.flatnonzero(slopes > faint), np.flatnonzero(slopes < -faint)
    if not len(falls):
        return None
    first, last, wall = rises[0], rises[-1], falls[0] - rises[0]
    count = _fewest_steps(
        np.concatenate((rises, falls - wall)) - first, last - first, _SMALLEST_PITCH
    )
    if not count:
        return None
    begins = np.linspace(first, last, count + 1).round().astype(np.intp)
    bounds = np.stack((_steepest(slopes, begins), _steepest(-slopes, begins + wall)), 1).ravel()
    bounds[0], bounds[-1] = 0, ink.shape[1]
    sizes = np.diff(bounds)
    return bounds if sizes[::2].min() > 0 and sizes[1::2].min() > _SLACK else None


def _steepest(slopes: Places, places: Places) -> Places:
    """Return each of `places`, moved to where the slope near it is steepest."""
    nearest_first = sorted(range(-_SLACK, _SLACK + 1), key=abs)
    near = np.clip(places[:, None] + nearest_first, 0, len(slopes) - 1)
    return np.asarray(near[np.arange(len(near)), slopes[near].argmax(1)])


def equal_tiles(ink: Mask) -> Lattice | None:
    """Return the lattice of equal tiles, as a game shows them, with or without grid lines."""
    columns, rows = _tile_bounds(ink), _tile_bounds(ink.T)
    if columns is None or rows is None:
        return None
    lattice = Lattice(columns, rows)
    square = abs(lattice.widths.mean() - lattice.heights.mean()) <= _SLACK
    return lattice if square and not _hides_a_wall(ink, lattice) else None


def _tile_bounds(ink: Mask) -> Places | None:
    count = _fewest_steps(edges(ink), ink.shape[1], SMALLEST_TILE)
    return np.linspace(0, ink.shape[1], count + 1).round().astype(np.intp) if count else None


def _hides_a_wall(ink: Mask, lattice: Lattice) -> bool:
    """Return whether two equal tiles have anything but a grid line between them."""
    for lines, along, across in (
        (ink, lattice.columns, lattice.rows),
        (ink.T, lattice.rows, lattice.columns),
    ):
        middles = lines[(across[:-1] + across[1:]) // 2]
        grid_line = np.asarray((middles == middles[0]).all(0))
        tiles = middles[:, (along[:-1] + along[1:]) // 2]
        alike = tiles[:, :-1] == tiles[:, 1:]
        for shift in range(-_GRID_SLACK, _GRID_SLACK):
            at = along[1:-1] + shift
            if (alike & (middles[:, at] != tiles[:, 1:]) & ~grid_line[at]).any():
                return True
    return False
