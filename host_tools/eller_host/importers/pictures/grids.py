"""Guesses the grid of a maze of cells from its pixels. The grid's step need not be whole."""

from collections.abc import Iterator
from itertools import product
from math import log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..lattice import Places
from ..sheet import AT_ONCE, Mask

_STRONG_EDGE = 0.3  # of the longest edge
_LEAST_BORDER = 0.4  # of a side is walled
_WIDTHS_TO_TRY = 4
_IN_STEP = 0.5  # how well passages must line up with a grid: 1 is exactly, and 0 is by chance
_NEARLY_BEST = 0.85

_MOST_IN_PASSAGES = 0.25  # of the edges, by their lengths squared
_THICKEST = 3  # walls, in passages, beyond which the colours are more likely the other way round
_MOST_STRETCH = 3.5  # a cell's width over its height, or the reverse
_FEWEST_LINES = 16  # of pixels to judge from, however long they are


class Lines(NamedTuple):
    """A guess at the grid, across or down."""

    bounds: Places  # where each wall and each passage begins, and where the last wall ends
    wall: float
    passage: int

    @property
    def cells(self) -> int:
        return len(self.bounds) // 2 - 1

    def moved(self, by: int) -> "Lines":
        return self._replace(bounds=self.bounds + by)

    def widened(self, slack: int) -> Places:
        """Return the bounds, with each wall wider by `slack` and only the inside of the border."""
        bounds, border = self.bounds.copy(), max(1, int(self.wall) // 2)
        bounds[0] = max(bounds[0], bounds[1] - border)
        bounds[-1] = min(bounds[-1], bounds[-2] + border)
        passages = bounds[2::2] - bounds[1:-1:2]
        bounds[1:-1:2] += np.minimum(slack, (passages + 1) // 2)
        bounds[2:-1:2] -= np.minimum(slack, passages // 2)
        return bounds


Grid = tuple[Lines, Lines]  # across and down


def runs(mask: Mask) -> tuple[Places, Places]:
    """Return the first column and the length of each run of `mask` in a sample of its lines."""
    count = max(_FEWEST_LINES, AT_ONCE // mask.shape[1])
    if count < len(mask):
        mask = mask[np.random.default_rng(0).choice(len(mask), count, replace=False)]
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return edges[::2] % (mask.shape[1] + 1), edges[1::2] - edges[::2]


def _slopes(ink: Mask) -> Places:
    """Return by how much each column has more ink than the one before it."""
    return np.asarray(np.diff(np.count_nonzero(ink, 0), prepend=0, append=0))


def _borders(slopes: Places) -> tuple[int, int, int, int]:
    """Return where the left border begins and ends, and then the right one."""
    strong = _STRONG_EDGE * np.abs(slopes[1:-1]).max(initial=1)
    rises, falls = np.flatnonzero(slopes >= strong), np.flatnonzero(slopes <= -strong)
    left, right = falls.min(initial=len(slopes)), rises.max(initial=0)
    first, last = (
        rises[rises < left].max(initial=0),
        falls[falls > right].min(initial=len(slopes) - 1),
    )
    return int(first), int(left), int(right), int(last)


class _Profile:
    """What the lines inside a maze show of its upright walls."""

    def __init__(self, ink: Mask, slopes: Places, borders: tuple[int, int, int, int]) -> None:
        self._slopes = slopes
        # A border may be thicker than the other walls, so the grid is measured from its inside.
        self._first, self._left, self._right, self._last = borders
        self._thickness = int(np.bincount(runs(ink)[1], minlength=1).argmax())
        self._starts, self._lengths = runs(~ink[:, self._left : self._right])

    def passage_widths(self) -> list[int]:
        counts = np.bincount(self._lengths)
        return [int(width) for width in np.argsort(-counts)[:_WIDTHS_TO_TRY] if counts[width]]

    def guesses(self, passage: int) -> Iterator[Lines]:
        """Yield the grids whose passages would be about this wide."""
        span = self._right - self._left - passage  # from the first cell to the last
        if span == 0:
            yield self._lines(1, self._thickness, passage)
        if span <= passage:
            return
        # Each passage begins a whole number of steps from the first, which a spectrum shows.
        starts = self._starts[abs(self._lengths - passage) <= 1]
        scores = np.fft.rfft(np.bincount(starts % span, minlength=span)).real.round(3)
        steps = np.arange(1, min(len(scores), int(span / (passage - 1 / 2)) + 1))
        least = max(_IN_STEP * len(starts), _NEARLY_BEST * scores[steps].max())
        if len(steps := steps[scores[steps] >= least]):
            count = int(steps[abs(span / steps - passage - self._thickness).argmin()])
            yield self._lines(count + 1, span / count - passage, passage)
            if count % 2 == 0:  # every other passage may be the hollow of an outlined wall
                yield self._lines(count // 2 + 1, 2 * span / count - passage, passage)

    def is_plausible(self, lines: Lines) -> bool:
        """Return whether the longer edges all lie on its walls. This is only to save time."""
        if np.diff(lines.bounds).min() < 1 or lines.wall > _THICKEST * lines.passage:
            return False
        edges = np.cumsum(self._slopes.astype(float) ** 2)
        blur = 1 + lines.passage // 4
        firsts = np.minimum(lines.bounds[1:-1:2] + blur, self._right)
        in_passages = edges[np.maximum(firsts, lines.bounds[2::2] - blur - 1)] - edges[firsts]
        return bool(
            in_passages.sum() <= _MOST_IN_PASSAGES * (edges[self._right] - edges[self._left - 1])
        )

    def _lines(self, cells: int, wall: float, passage: int) -> Lines:
        begins, reach = self._left + np.arange(cells) * (wall + passage), int(wall % 1 > 0)
        inner = self._snapped(begins, -1, reach), self._snapped(begins + passage, 1, reach)
        bounds = np.concatenate(([self._first], np.column_stack(inner).ravel(), [self._last]))
        return Lines(bounds, wall, passage)

    def _snapped(self, places: NDArray[np.floating], sign: int, reach: int) -> Places:
        """Return each of `places`, moved to where the ink near it rises, or falls, the most."""
        nearest_first = sorted(range(-reach, reach + 1), key=abs)
        near = places.round().astype(int)[:, None] + nearest_first
        steepness = np.maximum(0, sign * self._slopes.take(near, mode="clip"))
        return np.asarray(near[np.arange(len(near)), steepness.argmax(1)])


def _is_even(across: Lines, down: Lines) -> bool:
    """Return whether the walls are as thick each way, or stretched as much as the passages."""
    stretch = down.passage / across.passage
    alike = (abs(across.wall * scale - down.wall) <= 1.5 + down.wall / 4 for scale in (1, stretch))
    return any(alike) and 1 / _MOST_STRETCH < stretch < _MOST_STRETCH


def _order(grid: Grid) -> tuple[int, int]:
    across, down = grid
    return round(2 * abs(log2(across.passage / down.passage))), across.cells * down.cells


def grids(ink: Mask) -> list[Grid]:
    """Return the grids to try: the squarest first, and of those the coarsest."""
    slopes = _slopes(ink), _slopes(ink.T)
    borders = [_borders(some) for some in slopes]
    profiles = []
    for lines, some, own, other in zip((ink, ink.T), slopes, borders, borders[::-1], strict=True):
        inside, (first, left, right, last) = lines[other[1] : other[2]], own
        if left >= right or not len(inside):
            return []
        if (
            min(inside[:, first:left].any(1).mean(), inside[:, right:last].any(1).mean())
            < _LEAST_BORDER
        ):
            return []
        profiles.append(_Profile(inside, some, own))
    widths = dict.fromkeys(width for profile in profiles for width in profile.passage_widths())
    found = []
    for profile in profiles:
        guesses = [lines for width in widths for lines in profile.guesses(width)]
        sound = [lines for lines in reversed(guesses) if profile.is_plausible(lines)]
        found.append({lines.bounds.tobytes(): lines for lines in sound}.values())
    pairs = [(across, down) for across, down in product(*found) if _is_even(across, down)]
    return sorted(pairs, key=_order)
