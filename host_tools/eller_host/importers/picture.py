"""A maze read from a picture: which colour is the walls, and on what lattice they lie."""

import io
from collections.abc import Iterator
from itertools import islice
from math import gcd
from typing import NamedTuple

import numpy as np

from ..errors import EllerError, require_first
from .colours import DARK, LIGHT, read_pixels
from .lattice import Axis, Lattice, Places, axes, divisors, tile_size
from .resized import SMALLEST_TILE, equal_tiles, walls_and_passages
from .sheet import AT_ONCE, FIRST_NAMED, WALL, Codes, Mask, Piece, Sheet
from .tiled import TiledMaze

_INKED = FIRST_NAMED + 100  # a mark in the colour of the walls
_MOST_GAPS = 2  # in one side of a maze that looks whole
_WALLED_SHARE = 0.75  # of a tile map's outline


class _Reading(NamedTuple):
    colour: int  # of the walls
    box: tuple[slice, slice]  # the picture without its margin
    lattice: Lattice
    walls: Mask
    inked: Mask | None = None  # cells with a mark in the colour of the walls
    loose: bool = False
    by_pixel: bool = False  # a tile map whose tiles are single pixels


def _box(ink: Mask) -> tuple[slice, slice]:
    rows, columns = np.flatnonzero(ink.any(1)), np.flatnonzero(ink.any(0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def _parts(lattice: Lattice) -> Iterator[tuple[slice, slice, Lattice]]:
    """Yield some rows at a time, as their lines of tiles, lines of pixels, and lattice."""
    rows = lattice.rows
    step = 2 * max(1, AT_ONCE // int(rows[min(2, len(rows) - 1)] * lattice.columns[-1]))
    for top in range(0, len(rows) - 1, step):
        some = rows[top : top + step + 1]
        yield (
            slice(top, top + step),
            slice(some[0], some[-1]),
            Lattice(lattice.columns, some - some[0]),
        )


def _inside(bounds: Places, cells_only: bool) -> Mask:
    """Return which pixels along an axis are not at the edge of their tile."""
    sizes = np.diff(bounds)
    inside = np.repeat(np.arange(len(sizes)) % 2 >= cells_only, sizes)
    inside[bounds[:-1]] = inside[bounds[1:] - 1] = False
    return inside


def _fit(ink: Mask, lattice: Lattice, loose: bool) -> tuple[Mask, Mask] | None:
    """Return the walls and the cells with other ink, or None if some ink is not explained.

    Posts are not judged, as lines end in many ways. A `loose` fit ignores the edges of tiles.
    """
    shape = len(lattice.heights), len(lattice.widths)
    if min(shape) < 3:
        return None
    walls, inked = np.empty(shape, bool), np.zeros(shape, bool)
    within = _inside(lattice.columns, cells_only=not loose)
    for lines, pixels, part in _parts(lattice):
        some = ink[pixels]
        found = walls[lines] = part.crossed(some) if loose else part.filled(some)
        judged = np.ones_like(found)
        judged[::2, ::2] = found[1::2, 1::2] = False
        wrong = (part.drawn(found) != some) & part.drawn(judged)
        inside = _inside(part.rows, cells_only=not loose)[:, None] & within
        if loose:
            wrong &= inside
        elif wrong.any():
            if max(shape) > 3:
                inked[lines] = ~part.filled(~(wrong & inside))
                wrong &= ~inside
            # eller's PBM draws marks as a checker.
            odd = pixels.start % 2
            wrong[odd::2, ::2] = wrong[1 - odd :: 2, 1::2] = False
        if wrong.any():
            return None
    return walls, inked


def _is_maze_of_cells(walls: Mask, lattice: Lattice) -> bool:
    """Return whether it is no tile map. A mark may fill a one-pixel cell, if that has a door."""
    filled = walls[1::2, 1::2]
    if filled.any():
        if walls.shape[0] % 2 == 0 or walls.shape[1] % 2 == 0 or lattice.widths[1] > 1:
            return False
        shut = walls[:-1:2, 1::2] & walls[2::2, 1::2] & walls[1::2, :-1:2] & walls[1::2, 2::2]
        if (filled & shut).any():
            return False
    thin = lattice.widths[1] > lattice.widths[0] + 1 and lattice.heights[1] > lattice.heights[0] + 1
    return bool(walls[::2, ::2].all() or (thin and max(walls.shape) > 3))


def _lattices(ink: Mask) -> Iterator[tuple[Lattice, bool]]:
    """Yield the lattices to try, the likeliest first, and whether to fit each loosely."""
    height, width = ink.shape
    for across, down in zip(islice(axes(ink), 1), axes(ink.T), strict=False):
        if (
            2 * across.pitch < width
            and 2 * down.pitch < height
            and across.wall == down.wall
            and across != down
        ):
            yield Lattice.over(ink.shape, across, down), False
    # A corridor has too few edges to tell, and marks in ink have too many: try square cells.
    runs = np.concatenate((ink.argmin(1), ink[:, ::-1].argmin(1), ink[:, :1000].argmin(0)))
    runs = runs[runs > 0]
    usual = {int(runs.min()), int(np.bincount(runs).argmax())} if len(runs) else set()
    for wall in sorted({run - less for run in usual for less in (0, 1)} - {0}):
        for pitch in divisors(gcd(width - wall, height - wall)):
            if pitch > wall:
                yield Lattice.over(ink.shape, Axis(wall, pitch), Axis(wall, pitch)), False
    if uneven := walls_and_passages(ink):
        yield uneven, True


def _as_cells(codes: Codes, colour: int) -> _Reading | None:
    ink = codes == colour
    box = _box(ink)
    for lattice, loose in _lattices(ink[box]):
        found = _fit(ink[box], lattice, loose)
        if found and _is_maze_of_cells(found[0], lattice):
            walls, inked = found
            walls[::2, ::2], walls[1::2, 1::2] = True, False
            return _Reading(colour, box, lattice, walls, inked, loose)
    return None


def _outline(ink: Mask) -> tuple[Mask, ...]:
    return ink[0], ink[-1], ink[:, 0], ink[:, -1]


def _gaps(reading: _Reading) -> list[int]:
    return [int(np.count_nonzero(~side)) for side in _outline(reading.walls)]


def _spurs(reading: _Reading) -> int:
    """Count the walls that meet the border. A margin that is taken for walls has none."""
    return sum(int(np.count_nonzero(side)) for side in _outline(reading.walls[1:-1, 1:-1]))


def _could_be_perfect(reading: _Reading) -> bool:
    cells = reading.walls[1::2, 1::2]
    doors = int(np.count_nonzero(~reading.walls)) - cells.size - sum(_gaps(reading))
    loop_round_the_border = min(cells.shape) > 1 and not _spurs(reading)
    return doors == cells.size - 1 and not loop_round_the_border


def _likelihood(reading: _Reading) -> tuple[bool, ...]:
    """Rank a reading, since with the colours swapped a maze's passages can look like walls."""
    gaps, (wall, passage) = _gaps(reading), reading.lattice.widths[:2]
    return (  # the weightiest first
        max(gaps) <= _MOST_GAPS,
        not reading.loose,
        _could_be_perfect(reading),
        sum(gaps) != 1,
        wall <= passage,
        _spurs(reading) > _MOST_GAPS,
        reading.colour == DARK,
    )


def _is_walled(ink: Mask) -> bool:
    return bool(np.concatenate(_outline(ink)).mean() >= _WALLED_SHARE and not ink.all())


def _as_tile_map(codes: Codes, colours: tuple[int, ...], name: str) -> _Reading:
    for colour in colours:
        ink = codes == colour
        box = _box(ink)
        ink = ink[box]
        if not _is_walled(ink):
            continue
        tile = Axis.of_tiles(gcd(tile_size(ink), tile_size(ink.T)))
        uneven = equal_tiles(ink) if tile.wall < SMALLEST_TILE else None
        if uneven and _is_walled(walls := uneven.middles(ink)):
            return _Reading(colour, box, uneven, walls, loose=True)
        lattice = Lattice.over(ink.shape, tile, tile)
        return _Reading(colour, box, lattice, lattice.middles(ink), by_pixel=tile.wall == 1)
    raise EllerError(
        f"{name} shows no maze that eller can read: it needs upright, level walls and a border"
    )


def _pieces(codes: Codes, reading: _Reading) -> Iterator[Piece]:
    codes = codes[reading.box]
    for lines, pixels, part in _parts(reading.lattice):
        tiles = part.tiles(reading.walls[lines], codes[pixels])
        if reading.inked is not None:
            tiles[reading.inked[lines] & (tiles < WALL)] = _INKED
        yield Piece((part.rows[:-1] + pixels.start + reading.box[0].start).tolist(), tiles)


def open_picture(
    file: io.BufferedReader, name: str, nth: int | None = None, kind: str | None = None
) -> TiledMaze:
    """Read the picture in `file`. `kind` is Pillow's name for its format, if that is known."""
    require_first(name, nth)
    codes, names, kind, ours = read_pixels(file, name, kind)
    colours = tuple(c for c in ((DARK,) if ours else (DARK, LIGHT)) if (codes == c).any())
    readings = [reading for colour in colours if (reading := _as_cells(codes, colour))]
    reading = max(readings, key=_likelihood, default=None)
    # Light passages can pass for walls, but their border is then full of gaps.
    if not reading or (reading.colour == LIGHT and max(_gaps(reading)) > _MOST_GAPS):
        reading = _as_tile_map(codes, colours, name)
    walls = "" if ours else "dark " if reading.colour == DARK else "light "
    widths = reading.lattice.widths
    form = f"a {kind} picture, {walls}walls {widths[0]} and passages {widths[:2][-1]} pixels wide"
    if reading.by_pixel:
        form = f"a {kind} picture with {walls}walls on no grid, so each pixel is a tile"
    if reading.loose and widths[::2].min() == 1:
        form += " (it was resized, and walls so thin may have been lost)"
    whole = [one for one in readings if max(_gaps(one)) <= _MOST_GAPS]
    if len(whole) > 1 and not (_could_be_perfect(reading) and _spurs(reading) > _MOST_GAPS):
        form += " (the other colour could be the walls as well)"
    names[_INKED] = "ink in a cell"
    return TiledMaze(Sheet(form, _pieces(codes, reading), names, "pixel row"), name)
