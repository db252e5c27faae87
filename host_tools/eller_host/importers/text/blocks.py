"""Finds the mazes among the lines of a text: where each begins, and what draws it."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from .extents import (
    compact_lines,
    is_compact,
    rest_of_drawing,
    ruled_lines,
    solid_lines,
    underscored_lines,
)
from .lines import LINES_TO_JUDGE, Line, Lines
from .mangling import is_squeezed, wrapped_at
from .margins import LINES_NEARBY, Frame, Unlabelled, unlabelled_top
from .shapes import (
    JOINTS,
    LEVELS,
    MARKS,
    PLAIN_POSTS,
    UPRIGHTS,
    begins_open_map,
    begins_solid,
    inner_upright,
    is_any_rule,
    is_rule,
    is_rule_with_uprights,
    is_underscored,
    only,
    solid_wall,
    stand_in_upright,
)

_PROSE = re.compile(r"[ \d:.)]*+([A-Za-z])(?!\1)[a-z](?!\1)[a-z]")
_SQUEEZED = "the maze has lost its runs of spaces: was it copied from a web page?"


@dataclass
class Block:
    """The lines of one maze, which must be taken before the next block is asked for."""

    kind: str  # ruled, underscores, compact or solid
    walls: str  # the characters of solid walls, or of posts
    lines: Iterator[Line]
    first: int
    frame: Frame
    problem: str | None = None  # why it cannot be read
    uprights: str = UPRIGHTS
    # The lines near it that are in no other maze, the nearest first.
    above: Sequence[Line] = ()
    below: Callable[[], Sequence[Line]] = tuple  # to be called when `lines` have been taken


def _block_at(line: Line, all_lines: Lines) -> Block | None:
    """Return the maze that has `line` as its top border, if there is one."""
    if _PROSE.match(line[1]):  # which is most of a log, so it is passed over quickly
        return None
    top = line[0], unlabelled_top(line[1])
    text, frame = top[1].strip(), Frame.under(top[1])
    lines, block = Unlabelled(all_lines, frame), partial(Block, first=top[0], frame=frame)
    below = [line for _, line in lines.peek(2)]
    if not below:
        return None
    second, wall = below[0].strip(), solid_wall(text)
    problem: str | None
    ruled = (is_rule(text) and "##" not in text) or is_rule_with_uprights(text)
    if ruled and any(level in text for level in LEVELS):
        wall = ""  # that character is its posts
    if ruled or wall or is_underscored(text):
        letters = text + "SE*+ " + (LEVELS + JOINTS + "+" if ruled else "")
        if width := wrapped_at(top, all_lines, letters):
            problem = f"the lines are wrapped at {width} characters: save it from a wider window"
            return block("ruled", "", rest_of_drawing(lines, top), problem=problem)

    if is_underscored(text) and "|" in second:
        return block("underscores", "", underscored_lines(lines, top))
    if ruled and not text.isascii() and is_compact(top, lines):
        return block("compact", "", compact_lines(lines, top))
    stand_in = stand_in_upright(text, second)
    if ruled and (stand_in or not is_any_rule(second)):
        uprights = UPRIGHTS + stand_in
        bare = only(second, MARKS + " .") and is_rule(below[-1].strip())
        if second[0] in uprights or second[-1] in uprights or bare or inner_upright(second):
            posts = "+" + text[0] if text[0] in PLAIN_POSTS else "+"
            if text[0] == ".":  # below such a top, posts are colons
                posts += ":"
            problem = _SQUEEZED if is_squeezed(text, all_lines) else None
            rows = ruled_lines(lines, top, uprights)
            return block("ruled", posts, rows, problem=problem, uprights=uprights)
    if wall and begins_solid(top[1], below, wall):
        # Without their words, comments or prompts might look like a maze.
        as_written = [line for _, line in all_lines.peek(2)]
        is_likely = len(top[1]) in map(len, below) and len(text) > 3 and second != text
        if is_likely or begins_solid(line[1], as_written, wall):
            return block("solid", wall, solid_lines(lines, top, wall))
    if "." in text and begins_open_map([text for _, text in (top, *lines.peek(LINES_TO_JUDGE))]):
        return block("solid", "#", solid_lines(lines, top, "#"))
    return None


def _lines_before_a_maze(lines: Lines) -> list[Line]:
    """Return the next few lines, up to any that begins a maze, and leave them to be taken."""
    taken: list[Line] = []
    while len(taken) < LINES_NEARBY and (line := next(lines, None)):
        if _block_at(line, lines):
            lines.put_back(line)
            break
        taken.append(line)
    lines.put_back(*taken)
    return taken


def find_blocks(lines: Lines) -> Iterator[Block]:
    passed: deque[Line] = deque(maxlen=LINES_NEARBY)
    for top in lines:
        if block := _block_at(top, lines):
            block.above, block.below = list(passed), partial(_lines_before_a_maze, lines)
            yield block
            deque(block.lines, 0)
            passed.clear()
        else:
            passed.appendleft(top)
