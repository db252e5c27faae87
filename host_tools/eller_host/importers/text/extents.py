"""Guesses how far down a maze goes: for each style, the lines that belong with its top border.

A guess that stops too soon is caught later, by the walls that it leaves out.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from math import gcd

from .lines import LINES_TO_JUDGE, Line
from .margins import Unlabelled
from .shapes import (
    BOX,
    JOINTS,
    LEVELS,
    MARKS,
    PLAIN_POSTS,
    STROKES,
    UPRIGHTS,
    WORD,
    begins_solid,
    has_upright,
    is_rule,
    is_solid,
    is_tiles,
    is_underscored,
    may_be_tiles,
    only,
    path_strokes,
)

_TOP_LEFTS, _TOP_RIGHTS, _BOTTOM_LEFTS, _BOTTOM_RIGHTS = "┌┏╔╭", "┐┓╗╮", "└┗╚╰", "┘┛╝╯"
_BOXES = "".join(BOX) + " "
_RULED_WALLS = STROKES + PLAIN_POSTS
_NO_FLOOR = re.compile(r"[^_] [^_]")  # among underscores
_MOST_BARE_LINES = 8  # in a row of cells that has no upright wall


def _may_hold_a_bare_row(top: str, above: str, walls: str) -> bool:
    """Return whether a line with no walls could be a row, and not the space between two mazes.

    Such a row is both the way in and the way out. So the `top` has no gap, and `above` has a door.
    """
    walls += " " if top.strip()[0] in LEVELS or top.strip()[1:2] == " " else ""  # blank posts
    shut = [only(text.strip(), walls) and "  " not in text.strip() for text in (top, above)]
    return shut[0] and not (shut[1] and len(above) == len(top))


def ruled_lines(lines: Unlabelled, top: Line, uprights: str) -> Iterator[Line]:
    yield top
    indent = len(top[1]) - len(top[1].lstrip())
    starts = top[1][indent] + JOINTS + "+:"
    count, before, after_rule = 1, top, True
    spacing = lines.peek(1)[0][0] - top[0]
    cornerless = starts[0] in LEVELS and spacing == 1
    bare: list[Line] = []  # lines with one wall or none, which belong only if more follows
    for line in lines:
        text = line[1].lstrip()
        no_wall = only(text, MARKS + " .") and text.strip(".")
        if (no_wall or text in tuple(uprights)) and len(bare) < _MOST_BARE_LINES:
            bare.append(line)
            continue
        if bare and _has_levels(before[1]) and _has_levels(text):
            is_unbroken = line[0] - before[0] == (len(bare) + 1) * spacing
            ends = [len(row) for _, row in bare if row[-1] in uprights]
            at_a_side = any(not indent + 1 < end < len(top[1]) for end in ends)
            if not (
                is_unbroken and (at_a_side or _may_hold_a_bare_row(top[1], before[1], _RULED_WALLS))
            ):
                break
        if text[0] in uprights or (text[-1] in uprights and text[0] not in starts):
            after_rule = False
        elif is_rule(text) and (text[0] != "." or "." in starts):
            if after_rule and count > 2 and not bare:
                break
            after_rule = True
        elif text[0] in starts + LEVELS and _may_be_walls(line[1], top[1], uprights):
            after_rule = False  # a line of walls with uprights for posts, or with odd marks
        elif line[1][: indent + 1].isspace() and any(upright in text for upright in uprights):
            after_rule = False
        else:
            break
        for taken in (*bare, line):
            if cornerless and taken[0] == before[0] + 2 and not is_rule(taken[1].strip()):
                yield before[0] + 1, ""  # with no posts, a line with no walls is blank
            yield taken
            count, before = count + 1, taken
        bare = []
    else:
        lines.put_back(len(bare))
        return
    lines.put_back(len(bare) + 1)


def _has_levels(text: str) -> bool:
    return any(level in text for level in LEVELS)


def _may_be_walls(text: str, top: str, uprights: str) -> bool:
    is_drawn = any(stroke in text for stroke in uprights + LEVELS)
    is_framed = len(text) == len(top) and text[-1] in top[-1] + JOINTS
    return is_drawn and (is_framed or not (WORD.search(text) or any(map(str.isdigit, text))))


def underscored_lines(lines: Unlabelled, top: Line) -> Iterator[Line]:
    yield top
    before = top
    for line in lines:
        text = line[1].lstrip()
        fits = has_upright(text) or ("|" in text and not WORD.search(text))
        if text == "|":  # one stroke alone belongs only if more follows
            fits = any("|" in below and "_" in below for _, below in lines.peek(2))
        elif is_underscored(text) and line[0] == before[0] + 1:  # a row that is open at both sides
            fits = bool(_NO_FLOOR.search(before[1].strip())) and not _NO_FLOOR.search(
                top[1].strip()
            )
        if not fits:
            lines.put_back(1)
            return
        yield line
        before = line


def is_compact(top: Line, lines: Unlabelled) -> bool:
    """Return whether box drawing has no lines of cells, so its walls come at uneven steps."""
    steps, spacing = [0], 0
    for number, text in takewhile(lambda line: only(line[1], _BOXES), lines.peek(LINES_TO_JUDGE)):
        if _has_corners(text, _TOP_LEFTS, _TOP_RIGHTS):
            break
        spacing = gcd(spacing, number - top[0])
        if not only(text, UPRIGHTS + path_strokes(top[1]) + " "):
            steps.append(number - top[0])
        if _has_corners(text, _BOTTOM_LEFTS, _BOTTOM_RIGHTS):
            break
    return only(top[1], _BOXES) and gcd(*steps) == spacing > 0


def _has_corners(text: str, lefts: str, rights: str) -> bool:
    return text.lstrip()[0] in lefts and text[-1] in rights


def compact_lines(lines: Unlabelled, top: Line) -> Iterator[Line]:
    yield top
    for line in lines:
        if not only(line[1], _BOXES):
            lines.put_back(1)
            return
        yield line
        if _has_corners(line[1], _BOTTOM_LEFTS, _BOTTOM_RIGHTS):
            return


def solid_lines(lines: Unlabelled, top: Line, wall: str) -> Iterator[Line]:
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
        at_a_border = count > 2 and _is_border(before[1], top[1], wall)
        ended = at_a_border and (apart or (thick and as_cells))
        ended = ended and _begins_another(before[1], text, lines, wall, apart)
        fits = is_tiles(text, wall, top[1]) and text.strip() != wall
        if not fits and may_be_tiles(text, wall):  # if the maze goes on below it
            fits = any(wall in text and may_be_tiles(text, wall) for _, text in lines.peek(1))
            if wall not in text and len(text) != len(top[1]):
                is_a_row = not at_a_border or _may_hold_a_bare_row(top[1], before[1], wall)
                fits = fits and is_a_row and text.strip() != "..."
        if ended or not fits:
            lines.put_back(1)
            return
        as_cells = as_cells and not thick
        yield line
        before, count = line, count + 1


def _is_border(text: str, top: str, wall: str) -> bool:
    return len(text.strip()) >= len(top.strip()) - 1 and is_solid(text.strip(), wall)


def _begins_another(bottom: str, text: str, lines: Unlabelled, wall: str, apart: bool) -> bool:
    """Return whether `text`, which is under what may be a `bottom`, is the top of another maze."""
    below = [line for _, line in lines.peek(2)]
    if not (is_solid(text.strip(), wall) and begins_solid(text, below, wall)):
        return False
    joined = any(wall not in pair for pair in zip(bottom.strip(), text.strip(), strict=False))
    return apart or len(bottom) != len(text) or not joined


def rest_of_drawing(lines: Unlabelled, top: Line) -> Iterator[Line]:
    yield top
    yield from takewhile(lambda line: not WORD.search(line[1]), lines)
