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
    has_upright,
    inner_upright,
    is_any_rule,
    is_rule,
    is_rule_with_uprights,
    is_underscored,
    only,
    solid_wall,
    stand_in_upright,
)

# Most of a log is prose, so it is passed over quickly.
_PROSE = re.compile(r"[ \d:.)]*+([A-Za-z])(?!\1)[a-z](?!\1)[a-z]")
_WRAPPED = "the lines are wrapped at {} characters: save it from a wider window"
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
    if _PROSE.match(line[1]):
        return None
    top = line[0], unlabelled_top(line[1])
    text = top[1].strip()
    ruled = (is_rule(text) and "##" not in text) or is_rule_with_uprights(text)
    # Among level strokes, a character that could be a solid wall is a post.
    wall = "" if ruled and any(level in text for level in LEVELS) else solid_wall(text)
    is_border = ruled or bool(wall) or is_underscored(text)
    if not (is_border or "." in text):
        return None
    frame = Frame.under(top[1])
    lines, block = Unlabelled(all_lines, frame), partial(Block, first=top[0], frame=frame)
    if not (below := lines.texts(2)):
        return None
    second = below[0].strip()
    if is_underscored(text) or text[0] in LEVELS:
        lines = Unlabelled(all_lines, frame.widened(lines.texts(LINES_TO_JUDGE)))

    letters = text + "SE*+ " + (LEVELS + JOINTS + "+" if ruled else "")
    if is_border and (width := wrapped_at(top, all_lines, letters)):
        return block("ruled", "", rest_of_drawing(lines, top), problem=_WRAPPED.format(width))
    if is_underscored(text) and "|" in second:
        return block("underscores", "", underscored_lines(lines, top))
    if ruled and is_compact(top, lines):
        return block("compact", "", compact_lines(lines, top))
    if ruled and (uprights := _uprights_under(text, below)):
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
    if "." in text and begins_open_map([top[1], *lines.texts(LINES_TO_JUDGE)]):
        return block("solid", "#", solid_lines(lines, top, "#"))
    return None


def _uprights_under(top: str, below: list[str]) -> str:
    """Return what draws upright walls if a line of cells follows the rule `top`, or else ""."""
    second = below[0].strip()
    if stand_in := stand_in_upright(top, second):
        return UPRIGHTS + stand_in
    has_no_walls = only(second, MARKS + " .") and is_rule(below[-1].strip())
    is_cells = has_upright(second) or inner_upright(second) or has_no_walls
    return UPRIGHTS if is_cells and not is_any_rule(second) else ""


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
