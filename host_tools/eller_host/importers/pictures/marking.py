"""Works out what the colours inside a maze mean: its ends, a drawn solution, or decoration."""

from typing import NamedTuple

import numpy as np

from ..sheet import FIRST_NAMED, WALL, Codes, Mask
from .colours import OUR_FINISH, OUR_PATH, OUR_START
from .decoding import Picture
from .readings import Reading

_STARTS, _FINISHES = ("green", OUR_START), ("red", OUR_FINISH)
_INK = "ink in a cell"
_LEAST_OF_TILE = 1 / 40  # that a mark covers, or else it is a speck
_LEAST_OF_PAINT = 1 / 3  # of the commonest colour in its tile, or else it is that one's edge
_MOST_ENDS = 2
_LARGEST_SPOT = 4  # cells, as in a micromouse's goal


class _Mark(NamedTuple):
    name: str
    tiles: Mask

    @property
    def area(self) -> int:
        return int(np.count_nonzero(self.tiles))


def _marks(picture: Picture, reading: Reading) -> list[_Mark]:
    """Return the open tiles that each colour is in."""
    colouring, found = reading.colouring, dict[int, Mask]()
    names = dict(enumerate((_INK, *colouring.marks), WALL))
    for lines, pixels, part in reading.lattice.strips():
        codes = colouring.codes[picture.pixels[pixels]] * ~part.drawn(reading.walls[lines])
        areas = {}
        for code in np.flatnonzero(np.bincount(codes[codes >= WALL])).tolist():
            if code != WALL or reading.has_ink_marks:
                down = np.add.reduceat(codes == code, part.rows[:-1], 0, np.int32)
                areas[code] = np.add.reduceat(down, part.columns[:-1], 1)
        for code, area in areas.items():
            specks = _LEAST_OF_TILE * np.outer(part.heights, part.widths)
            edges = _LEAST_OF_PAINT * np.max(list(areas.values()), 0)
            is_marked = (area > specks) & (area > edges)
            if code == WALL and not colouring.is_crisp:  # blur can turn any colour into ink
                is_marked &= area == sum(areas.values())
            found.setdefault(code, np.zeros_like(reading.walls))[lines] = is_marked
    return [_Mark(names[code], tiles) for code, tiles in found.items() if tiles.any()]


def _neighbours(tiles: Mask) -> Codes:
    """Count for each tile how many of the four beside it are among `tiles`."""
    around = np.pad(tiles, 1).view(np.uint8)
    return np.asarray(around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:])


def _spots_and_tips(marks: list[_Mark], reading: Reading) -> tuple[list[_Mark], list[_Mark]]:
    """Return the marks that are spots, and the tips of those that are lines."""
    spots, tips = [], []
    for name, tiles in marks:
        cells, links = np.full(tiles.shape, not reading.grid), _neighbours(tiles)
        cells[1::2, 1::2] = True
        in_cells = tiles & cells
        count, joins = np.count_nonzero(in_cells), links[tiles].sum() // 2
        if reading.grid:
            joins = np.count_nonzero(tiles & ~cells & (_neighbours(in_cells) == 2))
        is_block = count <= min(joins, _LARGEST_SPOT)
        if name == OUR_PATH or (joins and 2 * joins >= count and not is_block):
            ends = (cells if reading.grid else tiles) & (links == 1)
            tips.append(_Mark(f"an end of the {name} line", ends))
        else:  # a colour that only spills out of its cell is not a second mark
            spots.append(_Mark(name, in_cells | tiles & (_neighbours(in_cells) == 0)))
    return spots, tips


def marked_tiles(picture: Picture, reading: Reading) -> tuple[Codes, dict[int, str]]:
    """Return the reading's tile codes with the picture's marks in them, and those marks' names."""
    spots, tips = _spots_and_tips(_marks(picture, reading), reading)
    starts = sum(spot.area for spot in spots if spot.name in _STARTS)
    finishes = sum(spot.area for spot in spots if spot.name in _FINISHES)
    # Blur can turn pieces of a line into spots of another colour, which are then no goals.
    has_goals = starts == 1 and finishes > 0 and (reading.colouring.is_crisp or not tips)
    # Any other colour that is in more cells is decoration.
    ends = [
        spot for spot in spots if spot.area <= _MOST_ENDS or (has_goals and spot.name in _FINISHES)
    ]
    if len(tips) == 1 and not reading.gaps:
        taken = np.logical_or.reduce([end.tiles for end in ends])
        free = tips[0]._replace(tiles=tips[0].tiles & ~taken)
        if sum(end.area for end in (free, *ends)) == _MOST_ENDS:
            ends.append(free)

    tiles, names = reading.walls.astype(np.uint8), {}
    for code, end in enumerate(ends, FIRST_NAMED):
        if end.name in _STARTS and starts == 1:
            code = ord("S")
        elif end.name in _FINISHES and (finishes == 1 or has_goals):
            code = ord("E")
        tiles[end.tiles], names[code] = code, end.name
    return tiles, names
