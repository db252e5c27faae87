"""Guesses which of a picture's colours are the floor, the walls and the marks."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import EllerError
from ..sheet import AT_ONCE, OPEN, WALL, Codes, Mask
from .decoding import LEVELS, Picture

_ALIKE = 48  # colours nearer than this, in a cube of side 255, are shades of one
_SAME_HUE = np.cos(np.radians(22))
_MOST_FLOORS, _MOST_WALLS, _MOST_MARKS = 3, 6, 8  # colours to try as each
# How much of the walls' colour makes a pixel a wall. Shrinking leaves thin walls faint.
_WALL_SHARES = (0.5, 0.25)
_LEAST_FLOOR = 0.02  # of a picture is floor
_FLAT_PEAK = 0.5  # of a colour's shades are one, if it was painted and not made by blur
_LEAST_TINT = 0.2  # of a mark's colour in ink, from which the ink may be that mark's blurred edge
_FLAT_COLOURS, _FLAT_SHARE = 64, 0.6  # a drawing is mostly of a few colours, unlike a photograph
_HUES = "red orange yellow green green green cyan blue blue purple magenta red".split()  # noqa: SIM905

_Colours = NDArray[np.float64]
_Counts = NDArray[np.intp]


class Colouring(NamedTuple):
    """One guess. Its tables are indexed by a colour's number."""

    codes: Codes  # OPEN for the floor, WALL for pure ink, or a mark's code from the next on
    ink: Mask  # whether it has enough of the walls' colour to be part of one
    of_wall: NDArray[np.float64]  # how much it has, from 0 to 1
    pale: Mask  # whether it is unlike the floor, but too weak to be ink or a mark
    marks: tuple[str, ...]  # their names, in the order of their codes
    shade: str  # of the walls: "dark" or "light"
    is_crisp: bool  # whether no pixel is a blend of wall and floor
    least: float  # of the walls' colour is enough. Each guess is tried again with less


def _is_between(colour: _Colours, one: _Colours, other: _Colours) -> bool:
    detour = np.linalg.norm(colour - one) + np.linalg.norm(colour - other)
    return bool(detour < np.linalg.norm(one - other) + _ALIKE / 8)


def _main_colours(colours: _Colours, counts: _Counts) -> tuple[list[_Colours], list[float]]:
    """Return colours that are unlike each other, the commonest first, and their shares."""
    found, shares, total = list[_Colours](), list[float](), counts.sum()
    while counts.any() and len(found) < _MOST_WALLS:
        colour = colours[counts.argmax()]
        is_alike = np.linalg.norm(colours - colour, axis=1) <= _ALIKE
        is_flat = counts.max() > _FLAT_PEAK * counts[is_alike].sum()
        if is_flat or not any(_is_between(colour, *pair) for pair in combinations(found, 2)):
            found.append(colour)
            shares.append(counts[is_alike].sum() / total)
        counts = counts * ~is_alike
    return found, shares


def _hue(colour: _Colours) -> str:
    red, green, blue = colour
    turns = np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue) / (2 * np.pi)
    return _HUES[round(len(_HUES) * turns) % len(_HUES)] if np.ptp(colour) > _ALIKE else "grey"


def _unmix(
    colours: _Colours, counts: _Counts, floor: _Colours, wall: _Colours
) -> tuple[_Colours, _Colours, Codes, tuple[str, ...]]:
    """Take each colour for a blend of the floor, the wall and one mark.

    Return its share of the wall, its share of the mark, that mark's code, and the marks' names.
    """
    along = (colours - floor) @ (wall - floor) / np.sum((wall - floor) ** 2)
    tints = colours - floor - np.outer(along, wall - floor)  # what neither of the two explains
    strengths = np.linalg.norm(tints, axis=1)
    marks: list[int] = []
    weights = counts * strengths**2 * (strengths > _ALIKE)
    while weights.any() and len(marks) < _MOST_MARKS:
        marks.append(mark := int(weights.argmax()))
        weights[tints @ tints[mark] > _SAME_HUE * strengths * strengths[mark]] = 0
    if not marks:
        return along, np.zeros_like(along), np.zeros(len(colours), np.uint8), ()
    towards = tints @ tints[marks].T / strengths[marks]
    nearest = towards.argmax(1)
    share = np.maximum(0, towards.max(1) / strengths[marks][nearest])
    names, named = np.unique([_hue(colour) for colour in colours[marks]], return_inverse=True)
    codes = (WALL + 1 + named[nearest]).astype(np.uint8)
    return along - share * along[marks][nearest], share, codes, tuple(names.tolist())


def colourings(picture: Picture, name: str) -> Iterator[Colouring]:
    """Yield the guesses that differ, those with a plain floor and common colours first."""
    parts = np.array_split(picture.pixels.ravel(), picture.pixels.size // AT_ONCE + 1)
    all_counts = reduce(np.add, (np.bincount(part, minlength=LEVELS**3) for part in parts))
    used = np.flatnonzero(all_counts)
    counts, places = all_counts[used], np.cumsum(all_counts > 0) - 1  # of each colour in `used`
    if np.sort(counts)[-_FLAT_COLOURS:].sum() < _FLAT_SHARE * counts.sum():
        raise EllerError(f"{name} looks like a photograph or a scan: eller reads flat drawings")
    colours = np.column_stack(np.unravel_index(used, (LEVELS,) * 3)) * 255 / (LEVELS - 1)
    main, shares = _main_colours(colours, counts)
    if len(main) == 1:
        raise EllerError(f"{name} holds no maze: it is all of one colour")

    seen = set()
    floors = [index for index, share in enumerate(shares) if share > _LEAST_FLOOR][:_MOST_FLOORS]
    pairs = [pair for pair in permutations(range(len(main)), 2) if pair[0] in floors]
    pairs.sort(key=lambda pair: (_hue(main[pair[0]]) != "grey", max(pair)))
    for least, pair in product(_WALL_SHARES, pairs):
        floor, wall = main[pair[0]], main[pair[1]]
        of_wall, of_mark, codes, marks = _unmix(colours, counts, floor, wall)
        is_tinted = of_mark > _LEAST_TINT
        ink = of_wall >= np.where(is_tinted, max(_WALL_SHARES), least)
        codes[of_mark <= 1 / 2] = OPEN
        codes[ink] = np.where(is_tinted, OPEN, WALL)[ink]
        if (key := (codes.tobytes(), ink.tobytes())) not in seen:
            seen.add(key)
            blends = ~is_tinted & (abs(of_wall - 1 / 2) < min(_WALL_SHARES))
            is_crisp = not blends.any() and "grey" not in marks and len(main) <= 2 + len(marks)
            shade = "light" if wall.sum() > floor.sum() else "dark"
            pale = ~ink & (codes == OPEN) & (np.linalg.norm(colours - floor, axis=1) > _ALIKE)
            tables = codes[places], ink[places], of_wall.clip(0, 1)[places], pale[places]
            yield Colouring(*tables, marks, shade, is_crisp, least)
