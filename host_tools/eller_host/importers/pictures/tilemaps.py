"""Reads a picture whose tiles are all of one size, and which may have rooms and filled cells."""

from math import gcd

import numpy as np

from ..lattice import Axis, Lattice, Places, edges, tile_size
from ..sheet import MOST_GAPS, Mask
from .readings import Misfit, Reading, sides
from .regions import Region, trimmed
from .strokes import is_line_drawing

_SLACK = 2  # pixels by which an edge may stray from its line
_GRID_SLACK = _SLACK + 1  # beside a grid line, which has a width of its own
_SMALLEST_TILE = 2 * _GRID_SLACK + 1  # that has an inside
_WALLED_SHARE = 0.75  # of a tile map's outline
_FEWEST_TILES = 7  # each way in a map among other things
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


def _resized_tiles(ink: Mask) -> Lattice | None:
    """Return the lattice of equal tiles, as a game shows them, with or without grid lines."""
    columns, rows = _tile_bounds(ink), _tile_bounds(ink.T)
    if columns is None or rows is None:
        return None
    lattice = Lattice(columns, rows)
    square = abs(lattice.widths.mean() - lattice.heights.mean()) <= _SLACK
    return lattice if square and not _hides_a_wall(ink, lattice) else None


def _tile_bounds(ink: Mask) -> Places | None:
    count = _fewest_steps(edges(ink), ink.shape[1], _SMALLEST_TILE)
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


def _square_tile(ink: Mask) -> int:
    return gcd(tile_size(ink), tile_size(ink.T))


def _is_walled(ink: Mask) -> bool:
    return bool(sides(ink).mean() >= _WALLED_SHARE and not ink.all())


def is_plain_tile_map(ink: Mask) -> bool:
    """Return whether all the ink lies on large, equal tiles, and is more than a frame or a path."""
    lattice = _resized_tiles(trimmed(ink)) if ink.any() else None
    if lattice is None:
        return False
    walls = lattice.middles(trimmed(ink))
    return _is_walled(walls) and len(np.unique(walls, axis=0)) >= _FEWEST_TILES


def _is_frame(walls: Mask, region: Region) -> bool:
    """Return whether `walls` are more likely a frame or a margin, and the floor is the maze."""
    floor = trimmed(~walls)
    if not _is_walled(floor):
        return bool(floor.all())
    is_thick = floor.shape != walls[1:-1, 1:-1].shape
    if region.picture.kind == "JPEG" or (is_thick and region.colouring.shade == "light"):
        return True
    content = trimmed(~floor)
    is_framed = sides(floor).all() and (is_thick or not region.colouring.is_crisp)
    return bool(is_framed and (content.all() or is_line_drawing(content)))


def _reading(region: Region, lattice: Lattice) -> Reading | Misfit:
    walls, box = lattice.middles(region.ink[region.box.pixels]), region.box
    placed = Lattice(lattice.columns + box.left, lattice.rows + box.top)
    found = Reading(region.colouring, placed, walls, region.is_alone)
    stands_out = min(walls.shape) >= _FEWEST_TILES and found.gaps <= MOST_GAPS
    return found if _is_walled(walls) and (region.is_alone or stands_out) else Misfit()


def read_pixels(region: Region) -> Reading | Misfit:
    """Read `region` as a map of the largest tiles that it is exactly made of, if only pixels."""
    ink = region.ink[region.box.pixels]
    tile = Axis.of_tiles(_square_tile(ink))
    return _reading(region, Lattice.over(ink.shape, tile, tile))


def read_tiles(region: Region, is_near_miss: bool) -> Reading | Misfit:
    """Read `region` as a tile map, unless it is more likely a drawing of something else.

    `is_near_miss` says that the picture is nearly a maze of cells.
    """
    ink = region.ink[region.box.pixels]
    if not _is_walled(ink) or (is_near_miss and not region.is_alone):
        return Misfit()
    resized = _resized_tiles(ink) if _square_tile(ink) < _SMALLEST_TILE else None
    found = _reading(region, resized) if resized else Misfit()
    if isinstance(found, Misfit) and region.colouring.is_crisp and region.picture.kind != "JPEG":
        found = read_pixels(region)
    if isinstance(found, Misfit) or _is_frame(found.walls, region):
        return Misfit()
    tile = found.lattice.widths[0]
    if tile > _SLACK or region.picture.is_ours:
        return found
    is_doubtful = not region.is_alone or (tile == 1 and is_near_miss)
    return Misfit() if is_doubtful or is_line_drawing(found.walls) else found
