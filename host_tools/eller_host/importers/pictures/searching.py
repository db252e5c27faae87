"""Tries each guess at a picture's colours on each of its regions, until one explains it."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ...errors import Advice, EllerError
from ..sheet import MOST_GAPS, OPEN
from .cells import read_cells
from .colours import Colouring, colourings
from .decoding import Picture
from .readings import Misfit, Reading
from .regions import Box, Region, parts_of, without_margin
from .tilemaps import is_plain_tile_map, read_pixels, read_tiles

_MOST_REGIONS = 24  # to try with each colouring
_SMALLEST_SHARE = 1 / 4  # of the largest thing on a page, below which a thing is not its maze
_LEAST_FLOOR = 0.25  # of a maze's passages are in the floor's colour
_NO_GRID = (
    "shows no maze with plain, level and upright walls on a grid and a border all round: eller "
    "cannot read one that is round, hexagonal, drawn by hand, or a screenshot of text"
)

_Read = Callable[[Region], Reading | Misfit]


def _search_regions(
    picture: Picture, colouring: Colouring, read: _Read
) -> Iterator[Reading | Misfit]:
    """Read the whole picture, and then its parts, the largest first, until they are explained."""
    ink = painted = colouring.ink[picture.pixels]
    if colouring.marks:
        painted = (colouring.ink | (colouring.codes != OPEN))[picture.pixels]
    whole = without_margin(ink, Box(0, len(ink), 0, ink.shape[1]))
    boxes, largest = list(whole), 0
    for _ in range(_MOST_REGIONS):
        boxes.sort(key=lambda box: box.area)
        if not boxes or (box := boxes.pop()).area < _SMALLEST_SHARE * largest:
            return
        paint = np.count_nonzero(painted[box.pixels])
        passages = box.area - np.count_nonzero(ink[box.pixels])
        if box.area - paint < _LEAST_FLOOR * passages and not picture.is_ours:
            continue
        is_alone = box in whole and bool(2 * paint > np.count_nonzero(painted))
        found = read(Region(picture, colouring, ink, painted, box, is_alone))
        yield found
        is_explained = isinstance(found, Reading) and found.is_whole
        if not is_explained and (parts := parts_of(ink, box)):
            boxes += parts
        else:
            largest = max(largest, box.area)


def _search(
    picture: Picture, guesses: list[Colouring], read: _Read
) -> tuple[list[Reading], Misfit]:
    """Return the readings of the picture, the best first, and the least of the misfits."""
    readings: list[Reading] = []
    misfit = Misfit()
    for colouring in guesses:
        for found in _search_regions(picture, colouring, read):
            if isinstance(found, Reading):
                readings.append(found)
            else:
                misfit = min(misfit, found)
        if any(reading.is_certain for reading in readings):
            break
    largest = max((one.box.area for one in readings if one.spurs > MOST_GAPS), default=0)
    large = [one for one in readings if one.box.area >= _SMALLEST_SHARE * largest]
    return sorted(large, key=Reading.merit, reverse=True), misfit


def find_readings(picture: Picture, name: str, walls: str | None) -> list[Reading]:
    """Return the picture read as a maze of cells, or else as a tile map, or refuse it."""
    guesses = [one for one in colourings(picture, name) if one.shade in (walls or one.shade, "")]
    if picture.is_robots_map:
        return [read_pixels(picture, guesses[0])]
    is_grey = len(guesses) > 2 and set(guesses[0].marks) <= {"grey"}
    if is_grey and is_plain_tile_map(guesses[0].ink[picture.pixels]):
        guesses = guesses[:2]  # its two main colours, each way round: the rest only take time
    readings, misfit = _search(picture, guesses, read_cells)
    is_near_miss = bool(misfit.cause)
    if misfit.faults == 0 and readings and not readings[0].is_certain:
        readings = []  # the right guess was found, and it is the picture that is in doubt
    if not readings:
        readings, _ = _search(picture, guesses, partial(read_tiles, is_near_miss=is_near_miss))
    if not readings and walls and guesses:
        readings = [read_pixels(picture, guesses[0])]
    if not readings:
        problem = f"{name} is unclear: {misfit.cause}" if is_near_miss else f"{name} {_NO_GRID}"
        could_be_pixels = not walls and any(one.is_crisp for one in guesses)
        raise EllerError(problem, Advice.AS_PIXELS if could_be_pixels else None)
    return readings
