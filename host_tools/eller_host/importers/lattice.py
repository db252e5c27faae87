"""Finds the lines of a grid in a drawing, whether it is made of characters or of pixels.

A lattice fits if the tiles that it reads, drawn again, give back the drawing.
"""

from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from .sheet import AT_ONCE, LABEL, TRAILS, WALL, Codes, Mask

Places = NDArray[np.intp]
_Value = TypeVar("_Value", bound=np.generic)


class Axis(NamedTuple):
    """Across or down: a wall `wall` wide begins every `pitch`."""

    wall: int
    pitch: int

    @classmethod
    def of_tiles(cls, size: int) -> "Axis":
        return cls(size, 2 * size)

    @property
    def cell(self) -> int:
        return self.pitch - self.wall

    def bounds(self, length: int) -> Places:
        """Return where each tile begins, and where the last one ends."""
        walls = np.arange(0, length, self.pitch)
        starts = np.stack((walls, walls + self.wall), 1).ravel()
        return np.append(starts[starts < length], length)

    def ends_a_tile(self, length: int) -> bool:
        return length % self.pitch in (0, self.wall)


class Lattice:
    """Tiles between these columns and these rows. Those at odd, odd are the cells."""

    def __init__(self, columns: Places, rows: Places) -> None:
        self.columns, self.rows = columns, rows
        self.widths, self.heights = np.diff(columns), np.diff(rows)

    @classmethod
    def over(cls, shape: tuple[int, ...], across: Axis, down: Axis) -> "Lattice":
        return cls(across.bounds(shape[1]), down.bounds(shape[0]))

    def middles(self, ink: NDArray[_Value]) -> NDArray[_Value]:
        """Return what each tile has in the middle."""
        lines = ink.take(self.rows[:-1] + self.heights // 2, 0)
        return np.asarray(lines.take(self.columns[:-1] + self.widths // 2, 1))

    def strips(self) -> Iterator[tuple[slice, tuple[slice, slice], "Lattice"]]:
        """Yield some rows of cells at a time: their lines of tiles, their pixels, their lattice."""
        rows, columns = self.rows, self.columns
        step = 2 * max(1, AT_ONCE // int(self.heights[:2].sum() * columns[-1]))
        for top in range(0, len(rows) - 1, step):
            some = rows[top : top + step + 1]
            pixels = slice(some[0], some[-1]), slice(columns[0], columns[-1])
            yield slice(top, top + step), pixels, Lattice(columns - columns[0], some - some[0])

    def drawn(self, tiles: Mask) -> Mask:
        which = np.repeat(np.arange(len(self.widths)), self.widths)
        return tiles.take(which, 1).repeat(self.heights, 0)

    def tiles_at(self, y: Places, x: Places) -> tuple[Places, Places]:
        return self.rows.searchsorted(y, "right") - 1, self.columns.searchsorted(x, "right") - 1

    def tiles(self, walls: Mask, codes: Codes) -> Codes:
        """Return `walls` as tile codes, with the marks that `codes` has in its open tiles."""
        tiles = walls.astype(np.uint8)
        at = np.flatnonzero(codes > WALL)
        y, x = self.tiles_at(*np.divmod(at, codes.shape[1]))
        marks, free = codes.ravel()[at], ~walls[y, x]
        trail = np.isin(marks, list(TRAILS))
        for chosen in (free & trail, free & ~trail):  # any other mark hides a trail
            tiles[y[chosen], x[chosen]] = marks[chosen]
        several = chosen & (tiles[y, x] != marks)
        tiles[y[several], x[several]] = LABEL
        return tiles


def divisors(number: int) -> list[int]:
    """Return the divisors of `number`, the largest first."""
    small = [n for n in range(1, isqrt(number) + 1) if number % n == 0]
    return sorted({*small, *(number // n for n in small)}, reverse=True)


def edges(ink: Mask) -> Places:
    """Return the columns at which a wall begins or ends."""
    return np.flatnonzero((ink[:, 1:] != ink[:, :-1]).any(0)) + 1


def tile_size(ink: Mask) -> int:
    """Return the width of the widest tiles that the drawing could be made of."""
    return int(np.gcd.reduce(np.append(edges(ink), ink.shape[1])))


def axes(ink: Mask) -> Iterator[Axis]:
    """Yield each spacing across that has all the edges on its lines, the coarsest first."""
    found = edges(ink)
    if len(found) < 2:
        return
    wall, second = int(found[0]), int(found[1])
    for pitch in sorted({*divisors(second), *divisors(second - wall)}, reverse=True):
        if pitch > wall and np.isin(found % pitch, (0, wall)).all():
            yield Axis(wall, pitch)


def trimmed(ink: Mask) -> Mask:
    """Return `ink`, of which there must be some, without its margin."""
    rows, columns = (np.flatnonzero(ink.any(axis)) for axis in (1, 0))
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def border_gaps(walls: Mask) -> int:
    """Return how many of the outermost tiles are not `walls`."""
    if min(walls.shape) < 3:
        return int(np.count_nonzero(~walls))
    sides = walls[0], walls[-1], walls[1:-1, 0], walls[1:-1, -1]
    return sum(int(np.count_nonzero(~side)) for side in sides)


def has_cells(walls: Mask, x: int = 0, y: int = 0) -> bool:
    """Return whether every post is a wall and no cell is, given a post at `x`, `y`."""
    return bool(walls[y::2, x::2].all() and not walls[1 - y :: 2, 1 - x :: 2].any())
