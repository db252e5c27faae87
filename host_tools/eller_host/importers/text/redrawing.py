"""Reads a drawing's tiles on a lattice, and checks them by drawing them again.

Every character that looks like a wall must be explained, or that lattice is not the drawing's.
"""

from itertools import product

import numpy as np

from ..lattice import Axis, Lattice, axes, divisors, edges, has_cells, tile_size
from ..sheet import OPEN, TRAILS, WALL, Codes, Mask

# Codes for the strokes of a ruled maze. No mark has them, as they are not printable.
LEVEL, UPRIGHT, JOINT, POST, DOT = range(3, 8)

_MOST_TRIES = 200
_USUAL_BOX_PITCH = 3
_NARROWEST_WITH_JAMBS = 4  # a post, a jamb, the door and a jamb


class Misfit(Exception):
    """The drawing and the maze that was read from it differ at this line and column, from 0."""

    def __init__(self, line: int, column: int, is_missing: bool = False) -> None:
        self.line, self.column = line, column
        self.problem = "a wall is only partly drawn" if is_missing else "a stroke is out of line"


def _require_none(wrong: Mask, drawn: Codes | Mask) -> None:
    if wrong.any():
        line, column = divmod(int(wrong.argmax()), wrong.shape[1])
        raise Misfit(line, column, bool(drawn[line, column]))


def _beside(mask: Mask) -> tuple[Mask, Mask]:
    """Return whether `mask` is set to the left of each character, and to the right."""
    padded = np.pad(mask, ((0, 0), (1, 1)))
    return padded[:, :-2], padded[:, 2:]


def _no_walls(codes: Codes, wide: int, tall: int) -> Mask:
    """Return which strokes are known to be something else than a wall."""
    line, column = np.ogrid[: len(codes), : codes.shape[1]]
    in_rule, step = line % tall == 0, column % wide
    level = codes == LEVEL
    # In a cell, a post's character is a mark, and one dash alone is a trail.
    known: Mask = ~in_rule & (step > 0) & ((codes == JOINT) | (codes == POST))
    known |= ~in_rule & level & ~np.logical_or(*_beside(level))
    if wide >= _NARROWEST_WITH_JAMBS:
        # A door may be narrower than its cell, as in "+- -+", or have a stroke through it.
        post = (codes >= JOINT) & (codes <= DOT)
        after_post, before_post = _beside(post)
        jambs = level & after_post & np.roll(level & before_post, 2 - wide, 1) & (step == 1)
        jambs |= np.roll(jambs, wide - 2, 1)
        through = (codes >= UPRIGHT) & (codes <= POST) & np.logical_and(*_beside(codes == OPEN))
        known |= in_rule & (jambs | through & (step > 1) & (step < wide - 1))
    return known


def ruled_tiles(codes: Codes, across: Axis, down: Axis) -> Codes:
    """Return the tiles of `codes`, which begins with a line of walls. Posts are not judged."""
    wide, tall, width = across.pitch, down.pitch, codes.shape[1]
    middles = np.arange(1, width, wide) + (wide - 2) // 2
    floors = codes[::tall].take(middles, 1, mode="clip") == LEVEL
    sides = codes[1::tall, ::wide] == UPRIGHT

    drawn = np.zeros_like(codes)
    drawn[::tall, 1:] = (floors * np.uint8(LEVEL)).repeat(wide, 1)[:, : width - 1]
    drawn[::tall, ::wide] = codes[::tall, ::wide]
    for first in range(1, min(tall, len(codes))):
        drawn[first::tall, ::wide] = sides[: len(drawn[first::tall])] * np.uint8(UPRIGHT)
    wrong = drawn != codes
    if wrong.any():
        wrong &= (drawn > 0) | (codes >= LEVEL) & (codes <= POST)
    if wrong.any():
        _require_none(wrong & ((drawn > 0) | ~_no_walls(codes, wide, tall)), drawn)

    walls = np.zeros((len(floors) + len(sides), floors.shape[1] + sides.shape[1]), bool)
    walls[::2, ::2], walls[::2, 1::2], walls[1::2, ::2] = True, floors, sides
    is_trail = (codes >= JOINT) & (codes <= DOT)  # if it is in a cell
    is_trail[::tall] = is_trail[:, ::wide] = False
    if codes.max() <= DOT and not is_trail.any():
        return walls.view(np.uint8)
    marks = np.where(is_trail, TRAILS[-1], codes * (codes > DOT))
    return Lattice.over(codes.shape, across, down).tiles(walls, marks)


def solid_tiles(codes: Codes, across: Axis, down: Axis) -> Codes:
    if across == down == Axis.of_tiles(1):
        return codes
    lattice, ink = Lattice.over(codes.shape, across, down), codes == WALL
    walls = lattice.middles(ink)
    drawn = lattice.drawn(walls)
    _require_none(drawn != ink, drawn)
    return lattice.tiles(walls, codes)


def _widths(codes: Codes, kind: str, tall: int) -> list[int]:
    """Return the pitches that the cells could have across, the widest first."""
    last = codes.shape[1] - 1
    joints = (codes[::tall] == JOINT) | (codes[::tall] == POST)
    if kind != "ruled" or not joints[0, 1:].any():
        return divisors(int(np.gcd.reduce(np.flatnonzero((codes == UPRIGHT).any(0)))) or last)
    # A stroke in a door is no joint, as no wall meets it.
    in_doors = (codes[:1] == JOINT) & np.logical_and(*_beside(codes[:1] == OPEN))
    shown = joints[0] & ~(in_doors[0] & (codes[1:2] != UPRIGHT).all(0))
    widest = int(np.gcd.reduce(np.flatnonzero(shown))) or last
    # With a post at every corner of the cells and nowhere else, they cannot be narrower.
    is_complete = joints[:, ::widest].all() and joints.sum() == joints[:, ::widest].size
    return [widest] if is_complete and widest < last else divisors(widest)


def ruled_axes(codes: Codes, kind: str, has_lone_posts: bool) -> tuple[Axis, Axis]:
    """Return the coarsest spacings that fit, or raise the misfit of the one that fits longest."""
    height, width = codes.shape
    rules = np.isin(codes[1:, 0], (JOINT, POST)) | ((codes[1:] == LEVEL).sum(1) > 1)
    # Dashes in the first line of cells are arrows or a trail, so a cell is never lower than this.
    tallest = max(2, int(rules.argmax()) + 1) if kind == "ruled" else 2
    widths = _widths(codes, kind, tallest)
    pitches = [(x, y) for y in divisors(tallest) for x in widths if min(x, y) > 1][:_MOST_TRIES]
    # One corridor with no posts shows no cells, so the usual size is the best guess.
    has_posts = codes[0, 0] in (POST, DOT)
    if not has_posts and height == 3:
        usual = _USUAL_BOX_PITCH if kind == "ruled" else 2
        pitches.sort(key=lambda pitch: pitch[0] != usual)
    if not has_posts and widths[:1] == [width - 1] == [_USUAL_BOX_PITCH]:
        pitches.sort(key=lambda pitch: pitch[1] != 2)

    # A lattice that leaves joints or lone posts off its lines is too coarse, if a finer one fits.
    lines, columns = (np.flatnonzero((codes == JOINT).any(axis)) for axis in (1, 0))
    pitches.sort(key=lambda p: (any(lines % p[1]), has_lone_posts and any(columns % p[0])))

    misfits = []
    for x, y in pitches:
        try:
            ruled_tiles(codes, Axis(1, x), Axis(1, y))
        except Misfit as misfit:
            misfits.append(misfit)
        else:
            return Axis(1, x), Axis(1, y)
    raise max(misfits, key=lambda misfit: misfit.line, default=Misfit(1, 0))


def solid_axes(codes: Codes) -> tuple[Axis, Axis]:
    """Return the spacings of a maze of cells if any fit, or else those of a tile map."""
    ink, single = codes == WALL, Axis.of_tiles(1)
    if has_cells(ink) or not len(edges(ink)):
        return single, single
    doubled = Axis.of_tiles(2) if tile_size(ink) % 2 == 0 else single
    tries = [(doubled, single), *product(axes(ink), axes(ink.T))]
    for across, down in tries:
        walls = Lattice.over(ink.shape, across, down).middles(ink)
        if has_cells(walls) and ((across, down) == tries[0] or min(walls.shape) > 3):
            return across, down
    return doubled if tile_size(ink.T) % 2 else single, single
