"""Finds the mazes among the lines of a text: where each begins, and what draws it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from .extents import (
    compact_lines,
    is_compact,
    rest_of_drawing,
    ruled_lines,
    solid_lines,
    underscored_lines,
)
from .lines import Line, Lines
from .mangling import is_squeezed, wrapped_at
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
    is_open_at_a_corner,
    is_rule,
    is_underscored,
    only,
    solid_wall,
    stand_in_upright,
)

_SQUEEZED = "the maze has lost its runs of spaces: was it copied from a web page?"


@dataclass
class Block:
    """The lines of one maze, which must be taken before the next block is asked for."""

    kind: str  # ruled, underscores, compact or solid
    walls: str  # the characters of solid walls, or of posts
    lines: Iterator[Line]
    first: int
    problem: str | None = None  # why it cannot be read
    uprights: str = UPRIGHTS


def _block_at(top: Line, lines: Lines) -> Block | None:
    """Return the maze that has the line `top` as its top border, if there is one."""
    number, text = top[0], top[1].strip()
    below = [line for _, line in lines.peek(2)]
    if not below:
        return None
    second, wall = below[0].strip(), solid_wall(text)
    problem: str | None
    ruled = (is_rule(text) and "##" not in text) or is_open_at_a_corner(text, second)
    if ruled and any(level in text for level in LEVELS):
        wall = ""  # that character is its posts
    if ruled or wall or is_underscored(text):
        letters = text + "SE*+ " + (LEVELS + JOINTS + "+" if ruled else "")
        if width := wrapped_at(top, lines, letters):
            problem = f"the lines are wrapped at {width} characters: save it from a wider window"
            return Block("ruled", "", rest_of_drawing(lines, top), number, problem)

    if is_underscored(text) and "|" in second:
        return Block("underscores", "", underscored_lines(lines, top), number)
    if ruled and not text.isascii() and is_compact(top, lines):
        return Block("compact", "", compact_lines(lines, top), number)
    stand_in = stand_in_upright(text, second)
    if ruled and (stand_in or not is_rule(second)):
        uprights = UPRIGHTS + stand_in
        bare = only(second, MARKS + " .") and is_rule(below[-1].strip())
        if second[0] in uprights or second[-1] in uprights or bare or inner_upright(second):
            posts = "+" + text[0] if text[0] in PLAIN_POSTS else "+"
            if text[0] == ".":  # below such a top, posts are colons
                posts += ":"
            problem = _SQUEEZED if is_squeezed(text, lines) else None
            return Block(
                "ruled", posts, ruled_lines(lines, top, uprights), number, problem, uprights
            )
    if len(below) < 2:
        return None
    (next_number, _), (later_number, _) = lines.peek(2)
    after_a_blank = next_number - number > later_number - next_number
    if after_a_blank and ruled and text[0] not in LEVELS and len(second) == len(text):
        problem = "a blank line follows this border: is it a row with no walls at all?"
        return Block("ruled", "", ruled_lines(lines, top, UPRIGHTS), number, problem)
    if wall and begins_solid(top[1], below, wall):
        return Block("solid", wall, solid_lines(lines, top, wall), number)
    if not wall and begins_open_map([top[1], *below]):
        return Block("solid", "#", solid_lines(lines, top, "#"), number)
    if len(text) > 4 and only(text, UPRIGHTS + " *SE") and has_upright(text) and is_rule(second):
        problem = "this looks like part of a maze, but not its top border"
        return Block("ruled", "", ruled_lines(lines, top, UPRIGHTS), number, problem)
    return None


def find_blocks(lines: Lines) -> Iterator[Block]:
    for top in lines:
        if block := _block_at(top, lines):
            yield block
            deque(block.lines, 0)
