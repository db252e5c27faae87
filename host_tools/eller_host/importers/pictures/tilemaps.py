"""Reads a picture whose tiles are all of one size, and which may have rooms and filled cells."""

from math import gcd

import numpy as np

from ..lattice import Axis, Lattice, Places, edges, tile_size
from ..sheet import MOST_GAPS, WALL, Mask
from .colours import Colouring
from .decoding import Picture
from .readings import Misfit, Reading, sides
from .regions import Box, Region, trimmed, without_margin
from .strokes import is_line_drawing, is_paper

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


def _reading(region: Region, lattice: Lattice) -> Reading:
    box = region.box
    placed = Lattice(lattice.columns + box.left, lattice.rows + box.top)
    walls = lattice.middles(region.ink[box.pixels])
    return Reading(region.colouring, placed, walls, region.is_alone)


def _largest_tiles(ink: Mask) -> Lattice:
    """Return the largest tiles that `ink` is exactly made of, if only pixels."""
    tile = Axis.of_tiles(_square_tile(ink))
    return Lattice.over(ink.shape, tile, tile)


def _is_map(found: Reading) -> bool:
    """Return whether it has a border. That must be closed, unless it is dark and stands alone."""
    is_closed = found.gaps <= MOST_GAPS
    if not found.is_alone:
        return is_closed and min(found.walls.shape) >= _FEWEST_TILES and _is_walled(found.walls)
    return _is_walled(found.walls) and (is_closed or found.colouring.shade != "light")


def read_pixels(picture: Picture, colouring: Colouring) -> Reading:
    """Read the picture as a map, whatever it shows. It keeps its margin if it has no border."""
    ink = colouring.ink[picture.pixels]
    box = Box(0, len(ink), 0, ink.shape[1])
    if ink.any() and _is_walled(trimmed(ink)):
        box = without_margin(ink, box)[0]
    region = Region(picture, colouring, ink, ink, box, is_alone=True)
    return _reading(region, _largest_tiles(ink[box.pixels]))


def read_tiles(region: Region, is_near_miss: bool) -> Reading | Misfit:
    """Read `region` as a tile map, unless it is more likely a drawing of something else.

    `is_near_miss` says that the picture is nearly a maze of cells.
    """
    ink = region.ink[region.box.pixels]
    if not _is_walled(ink) or (is_near_miss and not region.is_alone):
        return Misfit()
    resized = _resized_tiles(ink) if _square_tile(ink) < _SMALLEST_TILE else None
    lattices = [resized] if resized else []
    if region.colouring.is_crisp and region.picture.kind != "JPEG":
        lattices.append(_largest_tiles(ink))
    found = next(filter(_is_map, (_reading(region, lattice) for lattice in lattices)), None)
    if found is None or _is_frame(found.walls, region):
        return Misfit()
    if region.picture.is_ours:
        return found
    pure_walls = found.lattice.middles((region.colouring.codes == WALL)[region.picture.pixels])
    takes_a_mark_for_a_wall = (found.walls & ~pure_walls).any()
    if takes_a_mark_for_a_wall or is_paper(found.walls):
        return Misfit()
    tile = found.lattice.widths[0]
    if tile > _SLACK:
        return found
    is_doubtful = not region.is_alone or (tile == 1 and is_near_miss)
    return Misfit() if is_doubtful or is_line_drawing(found.walls) else found
