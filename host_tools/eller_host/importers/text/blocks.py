"""Finds the mazes among the lines of a text: where each begins, and what draws it."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from math import gcd

from . import extents, shapes
from .lines import LINES_NEARBY, LINES_TO_JUDGE, OPEN_ROW, Line, Lines
from .margins import Frame, unlabelled_top
from .shapes import JOINTS, LEVELS, MARKS, UPRIGHTS, is_rule, is_underscored, only

# Most of a log is prose, so it is passed over quickly.
_PROSE = re.compile(r"[ \d:.)]*+([A-Za-z])(?!\1)[a-z](?!\1)[a-z]")
_WRAPPED = "the lines are wrapped at {} characters: save it from a wider window"
_SQUEEZED = "the maze has lost its runs of spaces: was it copied from a web page?"
_MOST_PIECES = 40  # into which a line is looked for as wrapped
_WIDEST_GAP = 6


@dataclass
class Block:
    """The lines of one maze, which must be taken before the next block is asked for."""

    kind: str  # ruled, underscores, compact or solid
    walls: str  # the characters of solid walls, or of posts
    lines: Iterator[Line]
    first: int
    frame: Frame
    uprights: str = UPRIGHTS
    problem: str = ""  # why it cannot be read
    # The lines near it that are in no other maze, the nearest first. `below` is filled in last.
    above: list[Line] = field(default_factory=list)
    below: list[Line] = field(default_factory=list)


def _block_at(line: Line, lines: Lines) -> Block | None:
    """Return the maze that has `line` as its top border, if there is one."""
    if _PROSE.match(line[1]):
        return None
    top = line[0], unlabelled_top(line[1])
    text = top[1].strip()
    ruled = "##" not in text and shapes.is_any_rule(text)
    # Among level strokes, a character that could be a solid wall is a post.
    wall = "" if ruled and any(level in text for level in LEVELS) else shapes.solid_wall(text)
    is_border = ruled or bool(wall) or is_underscored(text)
    frame = Frame.under(top[1])
    if not (is_border or "." in text) or not (ahead := frame.ahead(lines, LINES_TO_JUDGE)):
        return None
    below = [text for _, text in ahead]
    if is_underscored(text) or text[0] in LEVELS:
        frame = frame.widened(below)

    def block(kind: str, walls: str, judge: extents.Judge, uprights: str = UPRIGHTS) -> Block:
        own = extents.lines_under(top, lines, frame, judge)
        if kind == "ruled" and text[0] in LEVELS and ahead[0][0] == top[0] + 1:
            own = extents.with_blank_lines(own)
        return Block(kind, walls, own, top[0], frame, uprights)

    letters = text + "SE*+ " + (LEVELS + JOINTS + "+" if ruled else "")
    mangled = block("ruled", "", lambda line, _: not shapes.WORD.search(line[1]))
    if is_border and (width := _wrapped_at(top, lines, letters)):
        return replace(mangled, problem=_WRAPPED.format(width))
    is_short = [len(one.strip()) < len(text) and one.lstrip().startswith("| |") for one in below]
    if "--" in text and sum(is_short) > 1 and not any("  " in one.strip() for one in below):
        return replace(mangled, problem=_SQUEEZED)
    if is_underscored(text) and "|" in below[0]:
        return block("underscores", "", extents.underscored)
    if ruled and _is_compact(top, ahead):
        return block("compact", "", partial(extents.compact, ahead[0][0] - top[0]))
    if ruled and (uprights := _uprights_under(text, below[:2])):
        posts = "+" + text[0] if text[0] in shapes.PLAIN_POSTS else "+"
        posts += ":" if text[0] == "." else ""  # below such a top, posts are colons
        return block("ruled", posts, partial(extents.ruled, uprights), uprights)
    if wall and shapes.begins_solid(top[1], below[:2], wall):
        # Without their words, comments or prompts might look like a maze.
        is_likely = len(top[1]) in map(len, below[:2]) and below[0].strip() != text
        as_written = [text for _, text in lines.peek(2)]
        if (is_likely and len(text) > 3) or shapes.begins_solid(line[1], as_written, wall):
            return block("solid", wall, extents.Solid(top, wall, partial(frame.ahead, lines)))
    if "." in text and shapes.begins_open_map([top[1], *below]):
        return block("solid", "#", extents.Solid(top, "#", partial(frame.ahead, lines)))
    return None


def _uprights_under(top: str, below: list[str]) -> str:
    """Return what draws upright walls if a line of cells follows the rule `top`, or else ""."""
    second = below[0].strip()
    # Some machines had no "|". Below other corners than "+", colons are posts.
    stand_ins = "I!¦:" if top[0] == "+" else "I!¦"
    if second[0] in stand_ins and not shapes.WORD.match(second) and "--" not in second:
        return UPRIGHTS + second[0]
    has_no_walls = only(second, MARKS + OPEN_ROW + " .") and is_rule(below[-1].strip())
    is_cells = shapes.has_upright(second) or has_no_walls
    return UPRIGHTS if is_cells and not shapes.is_any_rule(second) else ""


def _is_compact(top: Line, ahead: list[Line]) -> bool:
    """Return whether box drawing has no lines of cells, so its walls come at uneven steps."""
    steps, spacing = [0], 0
    for number, text in takewhile(lambda line: only(top[1] + line[1], shapes.BOXES), ahead):
        if text.lstrip()[0] in "┌┏╔╭" and text[-1] in "┐┓╗╮":  # the top of another
            break
        spacing = gcd(spacing, number - top[0])
        if not only(text, UPRIGHTS + shapes.path_strokes(top[1]) + " "):
            steps.append(number - top[0])
        if shapes.is_bottom_of_a_box(text):
            break
    return gcd(*steps) == spacing > 0


def _wrapped_at(top: Line, lines: Lines, letters: str) -> int | None:
    """Return the width of the window that has wrapped each line, or None if none has.

    The top border then goes on for several lines of `letters`. After it, only each last piece ends
    at the right border, so those are all of one length.
    """
    spaces = 0  # beyond those of the first piece
    for pieces in range(2, _MOST_PIECES):
        if len(ahead := lines.peek(pieces)) < pieces or not only(ahead[-2][1], letters):
            break
        (_, piece), (_, next_line) = ahead[-2:]
        spaces += piece.strip().count(" ") - top[1].strip().count(" ")
        if spaces > _WIDEST_GAP:
            break
        if only(next_line, top[1].replace(" ", "")) and " " not in next_line:
            continue  # that is no line of cells
        below = {number - top[0]: text for number, text in lines.peek(LINES_TO_JUDGE * pieces)}
        firsts = [len(below.get(n * pieces, "")) for n in range(1, LINES_TO_JUDGE)]
        lasts = [len(below.get(n * pieces - 1, "")) for n in range(2, LINES_TO_JUDGE + 1)]
        width, rest = max(len(top[1]), *firsts), lasts[0] or lasts[1]
        ends_alike = rest and lasts.count(rest) >= len(lasts) - 2 - lasts.count(0)
        top_alike = max(width - len(top[1]), abs(rest - len(piece))) <= _WIDEST_GAP
        if ends_alike and lasts.count(rest) > 1 and top_alike and lasts[0] <= rest:
            ragged = sum(0 < size < width for size in firsts) > 2
            if rest < min(len(top[1]), sorted(firsts)[-2]) or (rest == width and ragged):
                return width
    return None


def _and_then_below(own: Iterator[Line], lines: Lines, below: list[Line]) -> Iterator[Line]:
    """Yield `own`. Then copy the next few `lines` to `below`, up to any that begins a maze."""
    yield from own
    while len(below) < LINES_NEARBY and (line := next(lines, None)):
        if _block_at(line, lines):
            lines.put_back(line)
            break
        below.append(line)
    lines.put_back(*below)


def find_blocks(lines: Lines) -> Iterator[Block]:
    passed: deque[Line] = deque(maxlen=LINES_NEARBY)
    for top in lines:
        if block := _block_at(top, lines):
            block.above = list(passed)
            block.lines = _and_then_below(block.lines, lines, block.below)
            yield block
            deque(block.lines, 0)
            passed.clear()
        else:
            passed.appendleft(top)
