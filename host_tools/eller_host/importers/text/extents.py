"""Guesses how far down a maze goes: for each style, the lines that belong with its top border.

A guess that stops too soon is caught later, by the walls that it leaves out.
"""

from collections.abc import Iterator
from itertools import takewhile
from math import gcd

from .lines import LINES_TO_JUDGE, Line
from .margins import Unlabelled
from .shapes import (
    BOX,
    LEVELS,
    UPRIGHTS,
    WORD,
    begins_solid,
    has_upright,
    inner_upright,
    is_any_rule,
    is_rule,
    is_solid,
    is_tiles,
    may_be_tiles,
    only,
    path_strokes,
)

_TOP_LEFTS, _TOP_RIGHTS, _BOTTOM_LEFTS, _BOTTOM_RIGHTS = "┌┏╔╭", "┐┓╗╮", "└┗╚╰", "┘┛╝╯"
_BOXES = "".join(BOX) + " "
_IN_A_BARE_ROW = " .SEFGABse*^v<>"  # a small a or b is more likely to name a column
_MOST_BARE_LINES = 8  # in a row of cells that is open at a side


def _has_only_marks(text: str) -> bool:
    """Return whether `text` could be a row with no walls. A lone arrow points at a gap instead."""
    return only(text, _IN_A_BARE_ROW) and text.strip(" .") not in ("", "v", "^")


def _may_be_cells(text: str, uprights: str) -> bool:
    """Return whether `text` could be a line of cells that is open at a side, or at both."""
    has_a_side = has_upright(text) or text[-2:].lstrip() in uprights
    return has_a_side or inner_upright(text, uprights) or _has_only_marks(text)


def ruled_lines(lines: Unlabelled, top: Line, uprights: str) -> Iterator[Line]:
    """Yield lines until a line of walls has no line of cells under it."""
    yield top
    before, after_rule = top[0], True
    is_cornerless = top[1].lstrip()[0] in LEVELS and lines.peek(1)[0][0] == before + 1
    bare: list[Line] = []  # lines that are open at a side, which belong only if more follows
    for line in lines:
        text = line[1].lstrip()
        is_cells = len(text) > 1 and text[0] in uprights and text[-1] in uprights
        is_walls = not is_cells and is_any_rule(text)
        if is_cells or is_walls:
            fits = is_cells or bool(bare) or not after_rule
        elif _may_be_cells(text, uprights) and len(bare) < _MOST_BARE_LINES:
            bare.append(line)
            continue
        else:  # where the maze cannot end, any stroke is part of it
            may_end = after_rule and (not bare or WORD.search(text))
            fits = not may_end and any(stroke in text for stroke in LEVELS + uprights)
        if not fits:
            bare.append(line)
            break
        for taken in (*bare, line):
            if is_cornerless and taken[0] == before + 2 and not is_rule(taken[1].strip()):
                yield before + 1, ""  # with no posts, a line with no walls is blank
            yield taken
            before = taken[0]
        bare, after_rule = [], is_walls
    lines.put_back(len(bare))


def underscored_lines(lines: Unlabelled, top: Line) -> Iterator[Line]:
    yield top
    for line in lines:
        text = line[1].lstrip()
        fits = has_upright(text) or inner_upright(text)
        if text == "|" and len(line[1]) < len(top[1]):  # a stray stroke, unless more follows
            fits = any("|" in below for below in lines.texts(1))
        if not fits:
            lines.put_back(1)
            return
        yield line


def is_compact(top: Line, lines: Unlabelled) -> bool:
    """Return whether box drawing has no lines of cells, so its walls come at uneven steps."""
    if not only(top[1], _BOXES):
        return False
    steps, spacing = [0], 0
    for number, text in takewhile(lambda line: only(line[1], _BOXES), lines.peek(LINES_TO_JUDGE)):
        if _has_corners(text, _TOP_LEFTS, _TOP_RIGHTS):
            break
        spacing = gcd(spacing, number - top[0])
        if not only(text, UPRIGHTS + path_strokes(top[1]) + " "):
            steps.append(number - top[0])
        if _has_corners(text, _BOTTOM_LEFTS, _BOTTOM_RIGHTS):
            break
    return gcd(*steps) == spacing > 0


def _has_corners(text: str, lefts: str, rights: str) -> bool:
    return text.lstrip()[0] in lefts and text[-1] in rights


def compact_lines(lines: Unlabelled, top: Line) -> Iterator[Line]:
    """Yield lines of box drawing as far as two bottom corners, or a gap between lines."""
    yield top
    spacing = lines.peek(1)[0][0] - top[0]
    for count, line in enumerate(lines, 1):
        if not only(line[1], _BOXES) or line[0] > top[0] + count * spacing:
            lines.put_back(1)
            return
        yield line
        if _has_corners(line[1], _BOTTOM_LEFTS, _BOTTOM_RIGHTS):
            return


def solid_lines(lines: Unlabelled, top: Line, wall: str) -> Iterator[Line]:
    """Yield lines while they are tiles, and until a rule or another maze follows a border."""
    yield top
    ((number, second),) = lines.peek(1)
    spacing = number - top[0]
    # In a maze of cells, no line of cells has walls side by side: one that does is a new top.
    run = wall * (3 if wall * 2 in second else 2)
    before, count, as_cells = top, 1, True
    for line in lines:
        number, text = line
        thick = count % 2 and run in text
        apart = number - before[0] > spacing or len(text) > len(top[1])
        is_stray = text.strip() == wall and _is_border(before[1], top[1], wall)
        fits = is_tiles(text, wall, top[1]) and not is_stray
        if not fits and may_be_tiles(text, wall):  # if the maze goes on below it
            fits = any(wall in text and may_be_tiles(text, wall) for text in lines.texts(1))
            fits = fits and (wall in text or len(text) == len(top[1]) or _has_only_marks(text))
        if (apart or (thick and as_cells)) and count > 2 and _is_border(before[1], top[1], wall):
            is_a_rule = as_cells and only(text.strip(), wall) and len(text) != len(top[1])
            fits = fits and not (is_a_rule or _begins_another(before[1], text, lines, wall, apart))
        if not fits:
            lines.put_back(1)
            return
        as_cells = as_cells and not thick
        yield line
        before, count = line, count + 1


def _is_border(text: str, top: str, wall: str) -> bool:
    return len(text.strip()) >= len(top.strip()) - 1 and is_solid(text.strip(), wall)


def _begins_another(bottom: str, text: str, lines: Unlabelled, wall: str, apart: bool) -> bool:
    """Return whether `text`, which is under what may be a `bottom`, is the top of another maze."""
    if not (is_solid(text.strip(), wall) and begins_solid(text, lines.texts(2), wall)):
        return False
    joined = any(wall not in pair for pair in zip(bottom.strip(), text.strip(), strict=False))
    return apart or len(bottom) != len(text) or not joined


def rest_of_drawing(lines: Unlabelled, top: Line) -> Iterator[Line]:
    yield top
    yield from takewhile(lambda line: not WORD.search(line[1]), lines)
