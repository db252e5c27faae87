"""Guesses the grid of a maze of cells from its pixels. The grid's step need not be whole."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ..lattice import Places
from ..sheet import AT_ONCE, Mask

_STRONG_EDGE = 0.3  # of the longest edge
_LEAST_BORDER = 0.4  # of a side is walled
_WIDTHS_TO_TRY = 5
_IN_STEP = 0.4  # how well passages must line up with a grid: 1 is exactly, and 0 is by chance
_NEARLY_BEST = 0.85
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


class _Profile:
    """What the columns of a maze show of its upright walls."""

    def __init__(self, ink: Mask) -> None:
        # This is how much more ink each column has than the one before it.
        self._slopes = slopes = np.diff(np.count_nonzero(ink, 0), prepend=0, append=0)
        strong = _STRONG_EDGE * np.abs(slopes[1:-1]).max(initial=1)
        rises, falls = np.flatnonzero(slopes >= strong), np.flatnonzero(slopes <= -strong)
        # A border may be thicker than the other walls, so the grid is measured from its inside.
        left, right = int(falls.min(initial=len(slopes))), int(rises.max(initial=0))
        self.inside = slice(left, right)
        self._first = rises[rises < left].max(initial=0)
        self._last = falls[falls > right].min(initial=len(slopes) - 1)

    def has_a_border(self, ink: Mask) -> bool:
        sides = ink[:, self._first : self.inside.start], ink[:, self.inside.stop : self._last]
        return ink[:, self.inside].size > 0 and min(s.any(1).mean() for s in sides) >= _LEAST_BORDER

    def guesses(self, ink: Mask, widths: list[int]) -> Iterator[Lines]:
        """Yield the grids whose passages would be about as wide as one of `widths`."""
        starts, lengths = runs(~ink[:, self.inside])
        thickness = int(np.bincount(runs(ink)[1], minlength=1).argmax())
        for passage in widths:
            span = self.inside.stop - self.inside.start - passage  # from the first cell to the last
            if span <= passage:
                continue
            # Each passage begins a whole number of steps from the first, which a spectrum shows.
            own = starts[abs(lengths - passage) <= 1]
            weights = 1 + np.maximum(0, -self._slopes[self.inside][own])  # a dot's edge is soft
            scores = np.fft.rfft(np.bincount(own % span, weights, span)).real.round(3)
            steps = np.arange(1, min(len(scores), int(span / (passage - 1 / 2)) + 1))
            least = max(_IN_STEP * weights.sum(), _NEARLY_BEST * scores[steps].max())
            if len(steps := steps[scores[steps] >= least]):
                count = int(steps[abs(span / steps - passage - thickness).argmin()])
                yield self._lines(count + 1, span / count - passage, passage)
                if count % 2 == 0:  # every other passage may be the hollow of an outlined wall
                    yield self._lines(count // 2 + 1, 2 * span / count - passage, passage)

    def _lines(self, cells: int, wall: float, passage: int) -> Lines:
        """If the step is not whole, each edge moves by a pixel to where it is the steepest."""
        begins, shifts = self.inside.start + np.arange(cells) * (wall + passage), [0, -1, 1]
        inner = np.column_stack((begins, begins + passage)).round().astype(int).ravel()
        if wall % 1:
            slopes = self._slopes.take(inner[:, None] + shifts, mode="clip")
            slopes[::2] *= -1  # where a passage begins, the ink falls
            inner += np.take(shifts, np.maximum(0, slopes).argmax(1))
        return Lines(np.concatenate(([self._first], inner, [self._last])), wall, passage)


def _is_even(across: Lines, down: Lines) -> bool:
    """Return whether the walls are as thick each way, or stretched as much as the passages."""
    stretch = down.passage / across.passage
    alike = (abs(across.wall * scale - down.wall) <= 1.5 + down.wall / 4 for scale in (1, stretch))
    return any(alike) and 1 / _MOST_STRETCH < stretch < _MOST_STRETCH


def grids(ink: Mask) -> list[Grid]:
    """Return the grids to try, the coarsest first."""
    across, down = _Profile(ink), _Profile(ink.T)
    ways = (across, ink[down.inside]), (down, ink.T[across.inside])
    if not all(profile.has_a_border(lines) for profile, lines in ways):
        return []
    counts = [np.bincount(runs(~lines[:, profile.inside])[1]) for profile, lines in ways]
    usual = (int(n) for count in counts for n in np.argsort(-count)[:_WIDTHS_TO_TRY] if count[n])
    widths, found = list(dict.fromkeys(usual)), []
    for profile, lines in ways:
        guesses = {one.bounds.tobytes(): one for one in profile.guesses(lines, widths[::-1])}
        sound = (one for one in guesses.values() if np.diff(one.bounds).min() > 0)
        found.append([one for one in sound if one.wall <= _THICKEST * one.passage])
    pairs = [(across, down) for across, down in product(*found) if _is_even(across, down)]
    return sorted(pairs, key=lambda grid: grid[0].cells * grid[1].cells)
