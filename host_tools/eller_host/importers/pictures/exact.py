"""Reads a maze of square cells that is drawn exactly to the pixel, as eller's own pictures are."""

from collections.abc import Iterator
from math import gcd

import numpy as np

from ..lattice import Axis, Lattice, Places, divisors
from ..sheet import Mask
from .grids import Grid, Lines
from .readings import Reading
from .regions import Region


def _grids(ink: Mask) -> Iterator[Grid]:
    """Yield the grids that fill the picture, the coarsest first."""
    height, width = ink.shape
    lengths = np.hstack((ink.argmin(1), ink[:, ::-1].argmin(1), ink.argmin(0)))
    counts = np.bincount(lengths[lengths > 0], minlength=1)
    usual = int((counts > 0).argmax()), int(counts.argmax())  # the thinnest and the commonest
    # Where a checker touches the border, the border seems a pixel thicker.
    for wall in sorted({length - less for length in usual for less in (0, 1) if length > less}):
        for pitch in divisors(gcd(width - wall, height - wall)):
            if wall < pitch <= min(ink.shape) - wall:
                across, down = (Axis(wall, pitch).bounds(length) for length in (width, height))
                yield Lines(across, wall, pitch - wall), Lines(down, wall, pitch - wall)


def _inside_cells(bounds: Places) -> Mask:
    """Return which pixels along an axis are in a cell, and not at its edge."""
    inside = np.repeat(np.arange(len(bounds) - 1) % 2 == 1, np.diff(bounds))
    inside[bounds[:-1]] = inside[bounds[1:] - 1] = False
    return inside


def _walls(ink: Mask, lattice: Lattice, checker: bool) -> Mask | None:
    """Return the walls, if drawing them gives `ink`. With `checker`, it may have marks too."""
    walls = np.empty((len(lattice.heights), len(lattice.widths)), bool)
    for lines, pixels, part in lattice.strips():
        found = walls[lines] = part.filled(ink[pixels])
        found[::2, ::2], found[1::2, 1::2] = True, False
        wrong = part.drawn(found) != ink[pixels]
        if checker:
            odd = pixels[0].start % 2
            for squares in (np.s_[odd::2, ::2], np.s_[1 - odd :: 2, 1::2]):
                wrong[squares] &= ~ink[pixels][squares]
        if checker and walls.shape != (3, 3):  # one cell could hold a whole maze as its mark
            wrong &= ~np.outer(_inside_cells(part.rows), _inside_cells(part.columns))
        if wrong.any():
            return None
    # A checker fills a cell of one pixel. If that has no door, it is rock in a tile map instead.
    shut = walls[:-1:2, 1::2] & walls[2::2, 1::2] & walls[1::2, :-1:2] & walls[1::2, 2::2]
    if (walls[1::2, 1::2] & shut).any():
        return None
    walls[1::2, 1::2] = False
    return walls


def read_exactly(region: Region) -> Reading | None:
    ink, box = region.ink[region.box.pixels], region.box
    checker = region.picture.kind == "PBM"  # eller marks one with a checker, and with spots
    for across, down in _grids(ink):
        if (walls := _walls(ink, Lattice(across.bounds, down.bounds), checker)) is not None:
            grid = across.moved(box.left), down.moved(box.top)
            lattice = Lattice(grid[0].bounds, grid[1].bounds)
            return Reading(region.colouring, lattice, walls, region.is_alone, grid, is_exact=True)
    return None
