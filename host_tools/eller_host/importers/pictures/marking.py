"""Turns the colours inside a maze into marks. Which of those are its ends is not judged here."""

import numpy as np

from ..sheet import FAINT, FIRST_NAMED, OPEN, TRAILS, WALL, Codes, Mask
from .readings import Reading

_SPECK = 1 / 40  # of a tile, up to which a colour is no mark
_FAINT_SHARE = 1 / 5  # of a tile, up to which a colour may have been made by blur
_NARROWEST_CLEAR = 5  # pixels in a passage whose middle the blur of its walls does not reach
_PALE = FIRST_NAMED
_NAMES = {FAINT: "a trace of colour", _PALE: "a pale colour", TRAILS[0]: "a line's end"}


def _colours(reading: Reading) -> Codes:
    """Return for each open tile the code of its main colour, which may be that of the walls."""
    colouring, found = reading.region.colouring, np.zeros(reading.walls.shape, np.uint8)
    codes = range(WALL + (not reading.has_ink_marks), WALL + 1 + len(colouring.marks))
    shares = np.zeros(found.shape, np.float16)
    for lines, pixels, part in reading.lattice.strips() if codes else ():
        colours = colouring.codes[reading.region.pixels[pixels]]
        downs = (np.add.reduceat(colours == code, part.rows[:-1], 0, np.int32) for code in codes)
        areas = np.array([np.add.reduceat(down, part.columns[:-1], 1) for down in downs])
        shares[lines] = areas.max(0) / np.outer(part.heights, part.widths) * ~reading.walls[lines]
        found[lines] = (shares[lines] > _SPECK) * (FIRST_NAMED + codes[0] + areas.argmax(0))
    is_smeared = reading.region.kind == "JPEG" and colouring.marks
    if is_smeared or (not colouring.is_crisp and np.count_nonzero(found) > 2):
        np.maximum.at(fullest := np.zeros(256, np.float16), found, shares)  # of each colour
        is_faint = (found > OPEN) & ((shares < _FAINT_SHARE) | (shares < fullest[found] / 2))
        # A colour that is faint in more than two cells is a thin line, and so is no spot anywhere.
        thin = np.bincount(found[1::2, 1::2][is_faint[1::2, 1::2]], minlength=256) > 2
        found[is_faint | thin[found]] = FAINT
    return found


def _beside(tiles: Mask) -> Mask:
    around = np.pad(tiles, 1)
    return np.asarray(around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:])


def marked_tiles(reading: Reading) -> tuple[Codes, dict[int, str]]:
    """Return the reading's tile codes with the picture's marks in them, and those marks' names."""
    colouring = (region := reading.region).colouring
    if not (colouring.marks or reading.has_ink_marks or colouring.pale.any()):
        return reading.walls.view(np.uint8), {}
    colours, is_cell = _colours(reading), np.full(reading.walls.shape, reading.is_tile_map)
    is_cell[1::2, 1::2] = True
    unmarked = is_cell & ~reading.walls & (colours == OPEN)
    pale = unmarked & colouring.pale[reading.lattice.middles(region.pixels)]
    is_clear = colouring.is_crisp or reading.passage >= _NARROWEST_CLEAR
    if is_clear and 2 * pale.sum() < unmarked.sum():  # or else that colour is the real floor
        may_be_blur = region.kind == "JPEG" or FAINT in colours
        colours[pale] = FAINT if may_be_blur else _PALE
    is_crisp = colouring.is_crisp and not reading.is_resized  # resizing can cut a thin line
    if region.kind == "PBM" and not reading.is_tile_map:  # a checker can miss a cell of one pixel
        colours[is_cell & _beside((colours > 0) & ~is_cell)] = colours.max()
    # A colour that only spills out of its cell is not a second mark.
    marks = colours * (is_cell | ~_beside(is_cell & (colours > 0)))
    tiles, names = marks | reading.walls, dict(_NAMES)
    for code, name in enumerate(("ink", *colouring.marks), FIRST_NAMED + WALL):
        if not (count := np.count_nonzero(own := marks == code)):
            continue
        is_line = count > 1 and np.count_nonzero(colours == code) >= 2 * count - 1
        # Goals are four cells together, as a micromouse's are, or else no two are side by side.
        is_block = count == 4 and max(np.count_nonzero(own.any(axis)) for axis in (0, 1)) == 2
        are_apart = is_crisp and np.count_nonzero(_beside(own) & ~own) == 4 * count
        if name == "green" and count == 1:
            code = ord("S")
        elif name == "red" and (count == 1 or is_block or are_apart):
            code = ord("E")
        elif region.kind == "PBM" or is_line:
            code = TRAILS[0] if is_crisp or region.kind == "PBM" else FAINT
        tiles[own] = code
        names.setdefault(code, name)
    return tiles, names
