"""Reads a picture whose tiles are all of one size, and which may have rooms and filled cells."""

from math import gcd

import numpy as np

from ..lattice import Axis, Lattice, Places, border_gaps, edges, tile_size, trimmed
from ..readers import Request
from ..sheet import MOST_GAPS, WALL, Mask
from .colours import Colouring
from .decoding import Picture
from .grids import runs
from .readings import Reading
from .regions import Box, Region, without_margin

_SLACK = 3  # pixels by which an edge may stray from its line, beside a grid line
_SMALLEST_RESIZED = 2 * _SLACK + 1  # pixels in a tile that has an inside
_SMALLEST_PLAIN = 3  # pixels in tiles that a drawing does not seem to be made of by chance
_FEWEST_DOORS = 0.02  # of the runs of floor in a map of smaller tiles are one tile long
_MOST_LINES = 0.4  # of a drawing are its lines, and the rest is paper
_WALLED_SHARE = 0.75  # of the outline of something that has a border
_FEWEST_TILES = 7  # each way in a map that is resized, or among other things
_FEW = 16  # edges or counts to try, so that no picture takes long


def _resized_bounds(ink: Mask) -> Places | None:
    """Return the fewest equal steps across that come near to every edge."""
    places, length = edges(ink), ink.shape[1]

    def near_a_step(some: Places, count: Places) -> Mask:
        step = length / count
        return np.asarray(abs(some - np.round(some / step) * step) <= np.minimum(_SLACK, step / 4))

    counts = np.arange(1, length // _SMALLEST_RESIZED + 1)
    for place in places[:: len(places) // _FEW + 1]:
        counts = counts[near_a_step(place, counts)]
    count = next((count for count in counts[:_FEW] if near_a_step(places, count).all()), 0)
    bounds = np.linspace(0, length, count + 1).round().astype(np.intp)
    return bounds if count >= _FEWEST_TILES else None


def _hides_a_wall(ink: Mask, along: Places, across: Places) -> bool:
    """Return whether two equal tiles side by side have anything but a grid line between them."""
    middles = ink[(across[:-1] + across[1:]) // 2]
    grid_line = np.asarray((middles == middles[0]).all(0))
    tiles = middles[:, (along[:-1] + along[1:]) // 2]
    alike = tiles[:, :-1] == tiles[:, 1:]
    near = (along[1:-1] + shift for shift in range(-_SLACK, _SLACK))
    return any((alike & (middles[:, at] != tiles[:, 1:]) & ~grid_line[at]).any() for at in near)


def _as_tiles(region: Region, is_crisp: bool) -> Reading | None:
    """Return the largest square tiles that it is made of. If it `is_crisp` they may be pixels."""
    ink, tile = region.ink, gcd(tile_size(region.ink), tile_size(region.ink.T))
    lattice = Lattice.over(ink.shape, *[Axis.of_tiles(tile)] * 2) if is_crisp else None
    columns = _resized_bounds(ink) if tile < _SMALLEST_RESIZED else None
    if columns is not None and (rows := _resized_bounds(ink.T)) is not None:
        is_square = abs(np.diff(columns).mean() - np.diff(rows).mean()) < _SLACK
        hides = _hides_a_wall(ink, columns, rows) or _hides_a_wall(ink.T, rows, columns)
        if is_square and not hides:
            lattice, tile = Lattice(columns, rows), int(columns[1])
    if lattice is None:
        return None
    return Reading(region, lattice, lattice.middles(ink), tile, tile, is_tile_map=True)


def _is_walled(ink: Mask) -> bool:
    return border_gaps(ink) <= (1 - _WALLED_SHARE) * 2 * sum(ink.shape) and not ink.all()


def _shows_its_tiles(reading: Reading) -> bool:
    """Any drawing is made of pixels. A map has larger tiles, or passages of just one."""
    lengths = np.hstack([runs(~walls)[1] for walls in (reading.walls, reading.walls.T)])
    has_doors = np.count_nonzero(lengths == 1) > _FEWEST_DOORS * len(lengths)
    return bool(reading.wall >= _SMALLEST_PLAIN or has_doors)


def read_tiles(region: Region, knows_the_walls: bool) -> list[Reading]:
    """Return `region` as a tile map, if it shows tiles, a border, and something inside that."""
    found = _as_tiles(region, region.colouring.is_crisp) if _is_walled(region.ink) else None
    if not found or not _is_walled(found.walls) or (floor := trimmed(~found.walls)).all():
        return []
    is_pure = region.colouring.codes[found.lattice.middles(region.pixels)] == WALL
    is_small = min(found.size) < _FEWEST_TILES or found.wall < _SMALLEST_PLAIN
    if (found.walls & ~is_pure).any() or (is_small and not region.is_alone):
        return []
    # What is taken for a border may be the paper round a drawing, or a margin round the real map.
    spare = np.subtract(found.walls.shape, floor.shape) - 2  # tiles, beyond a border of one
    is_light, has_a_ring = region.colouring.shade == "light", border_gaps(floor) <= MOST_GAPS
    if is_light and (spare.any() or has_a_ring) and not knows_the_walls:
        return []
    may_be_paper = (spare.min() > 1 or floor.mean() < _MOST_LINES) and found.wall < _SMALLEST_PLAIN
    may_be_margin = _is_walled(floor) if is_light else has_a_ring and region.kind != "PBM"
    is_whole = found.owns_its_border or border_gaps(found.walls) <= MOST_GAPS * region.is_alone
    found.is_proved = knows_the_walls or (is_whole and not (may_be_paper or may_be_margin))
    return [found] if _shows_its_tiles(found) and (found.is_proved or region.is_alone) else []


def read_whole(picture: Picture, colouring: Colouring, request: Request) -> list[Reading]:
    """Return the picture as a map that may have no border, if it could be one or is said to be."""
    ink = colouring.ink[picture.pixels]
    whole = Box(0, len(ink), 0, ink.shape[1])  # it keeps its margin if it has no border
    box = next((box for box in without_margin(ink, whole) if _is_walled(ink[box.pixels])), whole)
    region = Region(picture.kind, colouring, box, picture.pixels[box.pixels], ink[box.pixels], True)
    if not (found := _as_tiles(region, colouring.is_crisp or request.tiles)):
        return []
    found.is_proved = bool(request.walls) and _shows_its_tiles(found)
    is_likely = found.wall >= _SMALLEST_PLAIN and found.walls[1:-1, 1:-1].any()
    return [found] if request.tiles or found.is_proved or is_likely else []
