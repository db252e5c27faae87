"""Finds how far down a maze goes: for each style, the lines that belong with its top border."""

from collections.abc import Iterator
from math import gcd

from .lines import LINES_TO_JUDGE, Line, Lines
from .shapes import (
    BOX,
    JOINTS,
    LEVELS,
    MARKS,
    UPRIGHTS,
    WORD,
    begins_solid,
    has_upright,
    is_rule,
    is_solid,
    is_tiles,
    may_be_tiles,
    only,
    path_strokes,
)

_TOP_LEFTS, _TOP_RIGHTS, _BOTTOM_LEFTS, _BOTTOM_RIGHTS = "┌┏╔╭", "┐┓╗╮", "└┗╚╰", "┘┛╝╯"
_MOST_BARE_LINES = 8  # in a row of cells that has no upright wall


def ruled_lines(lines: Lines, top: Line, uprights: str) -> Iterator[Line]:
    yield top
    indent = len(top[1]) - len(top[1].lstrip())
    starts = top[1][indent] + JOINTS + "+:"
    count, before, after_rule = 1, top[0], True
    cornerless = starts[0] in LEVELS and lines.peek(1)[0][0] == before + 1
    bare: list[Line] = []  # lines with no wall at all, which belong only if more follows
    for line in lines:
        text = line[1].lstrip()
        if text[0] in uprights or (text[-1] in uprights and text[0] not in starts):
            after_rule = False
        elif is_rule(text) and (text[0] != "." or "." in starts):
            if after_rule and count > 2 and (not bare or len(line[1]) > len(top[1])):
                break
            after_rule = True
        elif only(text, MARKS + " .") and text.strip(".") and len(bare) < _MOST_BARE_LINES:
            bare.append(line)
            continue
        elif text[0] in starts + LEVELS and any(stroke in text for stroke in uprights + LEVELS):
            after_rule = False  # a line of walls with uprights for posts, or a damaged one
        elif line[1][: indent + 1].isspace() and any(upright in text for upright in uprights):
            after_rule = False
        else:
            break
        if cornerless and not after_rule and line[0] == before + 2:
            bare.append((before + 1, ""))  # with no posts, a line with no walls is blank
        if bare:
            yield from bare
            count, bare = count + len(bare), []
        yield line
        count, before = count + 1, line[0]
    else:
        return
    lines.put_back(*bare, line)


def underscored_lines(lines: Lines, top: Line) -> Iterator[Line]:
    yield top
    for line in lines:
        text = line[1].lstrip()
        if not (has_upright(text) or ("|" in text and not WORD.search(text))):
            lines.put_back(line)
            return
        yield line


def is_compact(top: Line, lines: Lines) -> bool:
    """Return whether box drawing has no lines of cells, so its walls come at uneven steps."""
    steps = []
    for step, (_, text) in enumerate(compact_lines(Lines(lines.peek(LINES_TO_JUDGE)), top)):
        if step and text.lstrip()[0] in _TOP_LEFTS and text[-1] in _TOP_RIGHTS:
            break
        if not only(text, UPRIGHTS + path_strokes(top[1]) + " "):
            steps.append(step)
    return only(top[1], "".join(BOX) + " ") and gcd(*steps) == 1


def compact_lines(lines: Lines, top: Line) -> Iterator[Line]:
    yield top
    for line in lines:
        if not only(line[1], "".join(BOX) + " "):
            lines.put_back(line)
            return
        yield line
        if line[1].lstrip()[0] in _BOTTOM_LEFTS and line[1][-1] in _BOTTOM_RIGHTS:
            return


def solid_lines(lines: Lines, top: Line, wall: str) -> Iterator[Line]:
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
        ended = (
            count > 2 and (apart or (thick and as_cells)) and _parted(before[1], text, wall, apart)
        )
        if ended and not begins_solid(text, [text for _, text in lines.peek(2)], wall):
            ended = False
        fits = is_tiles(text, wall, top[1])
        if not fits and may_be_tiles(text, wall):  # if the maze goes on below it
            fits = any(wall in text and may_be_tiles(text, wall) for _, text in lines.peek(1))
        if ended or not fits:
            lines.put_back(line)
            return
        as_cells = as_cells and not thick
        yield line
        before, count = line, count + 1


def _parted(above: str, below: str, wall: str, apart: bool) -> bool:
    """Return whether these lines are the bottom of one maze and the top of the next."""
    if not (is_solid(above.strip(), wall) and is_solid(below.strip(), wall)):
        return False
    joined = any(wall not in pair for pair in zip(above.strip(), below.strip(), strict=False))
    return apart or len(above) != len(below) or not joined


def rest_of_drawing(lines: Lines, top: Line) -> Iterator[Line]:
    yield top
    for line in lines:
        if WORD.search(line[1]):
            return
        yield line
