"""Guesses where in a picture the maze is, among titles and inside frames."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..lattice import Places
from ..sheet import Mask
from .colours import Colouring
from .decoding import Pixels

LEAST_FLOOR = 0.25  # of a maze's passages are in the floor's colour
_FRAME_SHARE = 0.7  # of a line is ink, if it is part of a frame
_LONGEST_TICK = 20  # pixels
_ALIKE = 4  # pixels by which blank strips of one kind differ
_CRACK = 8  # pixels
_MANY_BLANKS = 6


class Box(NamedTuple):
    top: int
    bottom: int
    left: int
    right: int

    @property
    def area(self) -> int:
        return (self.bottom - self.top) * (self.right - self.left)

    @property
    def pixels(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def overlaps(self, other: "Box") -> bool:
        down = self.top < other.bottom and other.top < self.bottom
        return down and self.left < other.right and other.left < self.right


class Region(NamedTuple):
    """A box in a picture, and one guess at the picture's colours."""

    kind: str  # of the picture's file
    colouring: Colouring
    box: Box
    pixels: Pixels  # those in the box
    ink: Mask  # which of them are of the walls' colour
    is_alone: bool  # whether it holds all the ink, and most of what else is not floor


def without_margin(ink: Mask, box: Box) -> list[Box]:
    """Return the smallest box round the ink in `box`, in a list that is empty if there is none."""
    rows = (box.top + np.flatnonzero(ink[box.pixels].any(1))).tolist()
    columns = (box.left + np.flatnonzero(ink[box.pixels].any(0))).tolist()
    return [Box(rows[0], rows[-1] + 1, columns[0], columns[-1] + 1)] if rows else []


def _widest_blank(counts: Places) -> tuple[int, int]:
    """Return the width of the widest strip with no ink, and where it begins."""
    inked = np.flatnonzero(counts)
    blanks = np.diff(inked, append=len(counts)) - 1
    if np.count_nonzero(blanks > max(0, blanks.max() - _ALIKE)) >= _MANY_BLANKS:
        return 0, 0  # they lie between tiles or lines of text, and divide nothing
    return int(blanks.max()), int(inked[blanks.argmax()]) + 1


def _frame_width(shares: NDArray[np.floating]) -> int:
    """Return how many of these lines are a frame, with its blur and the ticks of a plot's axes."""
    framed = np.convolve(shares > _FRAME_SHARE, (1, 1))[:-1] > 0
    ticks = int(framed[:_LONGEST_TICK].argmax())
    return len(shares) if framed[ticks:].all() else ticks + int(framed[ticks:].argmin())


def parts_of(ink: Mask, box: Box) -> list[Box]:
    """Return the two sides of the widest blank strip in `box`, or else what its frame holds."""
    rows, columns = (np.count_nonzero(ink[box.pixels], axis) for axis in (1, 0))
    (height, y), (width, x) = _widest_blank(rows), _widest_blank(columns)
    if height > width:
        parts = [box._replace(bottom=box.top + y), box._replace(top=box.top + y)]
    elif width:
        parts = [box._replace(right=box.left + x), box._replace(left=box.left + x)]
    else:
        down, across = rows / len(columns), columns / len(rows)
        top, bottom, left, right = map(_frame_width, (down, down[::-1], across, across[::-1]))
        inner = Box(box.top + top, box.bottom - bottom, box.left + left, box.right - right)
        parts = [inner] if inner != box else []
    parts = [found for part in parts for found in without_margin(ink, part)]
    # Parts that all but touch, and are in line at both ends, are one maze with bare posts.
    in_line = np.count_nonzero(np.ptp(parts, 0) <= _CRACK) if parts[1:] else 0
    return [] if in_line >= 2 and max(height, width) <= _CRACK else parts
