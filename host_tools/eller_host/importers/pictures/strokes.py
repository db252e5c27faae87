"""Tells a drawing in lines, such as a round or hexagonal maze, from a real map of pixels."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..sheet import Mask
from .grids import runs
from .readings import sides

_SAMPLE = 2048  # pixels each way, from the middle of a larger picture
_NARROW = 2  # pixels in a map's door or corridor
_FEWEST_DOORS = 0.02  # of the spaces between a map's upright walls are that narrow
_UPRIGHT_SHARE = 0.5  # of the ways across upright strokes are equally long
_WIDEST_STROKE = 1.5  # times the usual one
_LEAST_STROKES = 1 / 3  # of the ink in runs, as only one of a pixel's two runs crosses it
_CLOSED_SHARE = 0.9  # of a map's outline, if its walls are as thin as strokes
_MOSTLY_WALL = 0.65
_MOST_FLOORS = 3  # separate pieces of floor in a map that is mostly wall
# These measure the outline of slanted strokes. A map's rocks and rooms have one of another kind.
_SHORTEST_OUTLINE = 600  # pixels
_FEWEST_CORNERS = 0.15  # for each pixel of it
_MOST_PIECES = 0.0025  # for each pixel of it, less the holes
_LEAST_ROOM = 0.8  # between strokes, in their widths
_BLOT_SIZE = 1.75  # widths of a stroke
_MOST_BLOTS = 0.002  # of the ink


class _Outline(NamedTuple):
    length: int
    corners: int
    pieces: int  # that it encloses, less the holes in them


def _outline(ink: Mask) -> _Outline:
    pixels = np.pad(ink, 1).astype(np.uint8)
    # Each square of four pixels shows what the outline does there, by how many of them are ink.
    squares = pixels[1:, 1:] + pixels[1:, :-1] + pixels[:-1, 1:] + pixels[:-1, :-1]
    outer_corners, straight, inner_corners = (int(np.sum(squares == n)) for n in (1, 2, 3))
    # Pixels that touch only at their corners are joined, as in a thin slanted line.
    inner_corners += 2 * int(np.sum((squares == 2) & (pixels[1:, 1:] == pixels[:-1, :-1])))
    corners = outer_corners + inner_corners
    return _Outline(corners + straight, corners, (outer_corners - inner_corners) // 4)


def _are_slanted_strokes(ink: Mask) -> bool:
    """Return whether `ink` is long, jagged strokes of one width, with room between them."""
    outline, corners, pieces = _outline(ink)
    if outline < _SHORTEST_OUTLINE or pieces > _MOST_PIECES * outline:
        return False
    width, room = (2 * np.count_nonzero(part) / outline for part in (ink, ~ink))
    if corners < _FEWEST_CORNERS * outline or room < max(_NARROW, _LEAST_ROOM * width):
        return False
    blots = ink
    for axis in (0, 1):
        size = min(int(_BLOT_SIZE * width) + 2, ink.shape[axis])
        blots = np.asarray(sliding_window_view(blots, size, axis).all(-1))
    return bool(np.count_nonzero(blots) <= _MOST_BLOTS * np.count_nonzero(ink))


def _are_upright_strokes(ink: Mask, is_closed: bool) -> bool:
    """Return whether `ink` is strokes of one width, with no narrow doors or no closed border."""
    widths, between = (np.hstack((runs(one)[1], runs(one.T)[1])) for one in (ink, ~ink))
    usual = np.bincount(widths, minlength=1).argmax()
    if widths[widths <= 1 + _WIDEST_STROKE * usual].sum() <= _LEAST_STROKES * widths.sum():
        return False
    is_even = np.mean(np.isin(widths, (usual, usual + 1))) > _UPRIGHT_SHARE
    has_doors = np.count_nonzero(between <= _NARROW) >= _FEWEST_DOORS * len(between)
    return bool(not is_closed or (is_even and not has_doors))


def _middle(walls: Mask) -> Mask:
    top, left = (max(1, (length - _SAMPLE) // 2) for length in walls.shape)
    return walls[top:-top, left:-left]


def is_paper(walls: Mask) -> bool:
    """Return whether `walls` are the paper, and the floor is separate things drawn on it."""
    middle = _middle(walls)
    is_mostly_wall = np.count_nonzero(middle) > _MOSTLY_WALL * middle.size
    return bool(is_mostly_wall and _outline(~middle).pieces > _MOST_FLOORS)


def is_line_drawing(walls: Mask) -> bool:
    """Return whether the walls, or the floor between them, are the lines of a drawing."""
    is_closed = bool(sides(walls).mean() >= _CLOSED_SHARE)
    is_slanted = any(_are_slanted_strokes(_middle(ink)) for ink in (walls, ~walls))
    return is_slanted or any(_are_upright_strokes(ink, is_closed) for ink in (walls, ~walls))
