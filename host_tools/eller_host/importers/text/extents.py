"""Guesses how far down a maze goes: for each style, the lines that belong with its top border.

A guess that stops too soon is caught later, by the walls that it leaves out.
"""

from collections.abc import Callable, Iterator

from . import shapes
from .lines import OPEN_ROW, Line, Lines
from .margins import Frame
from .shapes import LEVELS, is_any_rule, is_solid, only

# Says of a line, under the one before it, that it is part of the maze or not. None means that it
# is only if more follows.
Judge = Callable[[Line, Line], bool | None]

_IN_A_BARE_ROW = OPEN_ROW + " .SEFGABse*^v<>"  # a small a or b is more likely to name a column
_MOST_IN_DOUBT = 8  # lines


def lines_under(top: Line, lines: Lines, frame: Frame, judge: Judge) -> Iterator[Line]:
    """Yield `top` and the `lines` that belong with it, without their labels. Leave the rest."""
    yield (before := top)
    taken, in_doubt = list[Line](), list[Line]()
    for number, text in lines:
        taken.append((number, text))
        line = number, frame.inside(text)
        belongs = judge(line, before) if line[1] else None
        if belongs is False or len(taken) > _MOST_IN_DOUBT:
            break
        if line[1]:
            in_doubt.append(before := line)
        if belongs:
            yield from in_doubt
            taken, in_doubt = [], []
    lines.put_back(*taken)


def _has_only_marks(text: str) -> bool:
    """Return whether `text` could be a row with no walls. A lone arrow points at a gap instead."""
    return only(text, _IN_A_BARE_ROW) and text.strip(" .") not in ("", "v", "^")


def ruled(uprights: str, line: Line, before: Line) -> bool | None:
    """It ends where a line of walls has no line of cells under it."""
    text = line[1].lstrip()
    if len(text) > 1 and text[0] in uprights and text[-1] in uprights:
        return True
    if is_any_rule(text):
        above = before[1].strip()
        return (len(above) > 1 and {above[0], above[-1]} <= set(uprights)) or not is_any_rule(above)
    has_a_wall = shapes.has_upright(text, uprights) or text[-2:].lstrip() in uprights
    return None if has_a_wall or _has_only_marks(text) else False


def with_blank_lines(lines: Iterator[Line]) -> Iterator[Line]:
    """Put back the blank lines of a ruled maze with no posts, which have no walls."""
    yield (before := next(lines))
    for line in lines:
        if line[0] == before[0] + 2 and not any(level in line[1] + before[1] for level in LEVELS):
            yield before[0] + 1, ""
        yield (before := line)


def underscored(line: Line, before: Line) -> bool | None:
    is_stray = line[1].lstrip() == "|" and len(line[1]) < len(before[1])
    return None if is_stray else shapes.has_upright(line[1].lstrip())


def compact(spacing: int, line: Line, before: Line) -> bool:
    """It ends at two bottom corners, or where its lines are more than `spacing` apart."""
    is_apart = line[0] > before[0] + spacing
    return only(line[1], shapes.BOXES) and not (is_apart or shapes.is_bottom_of_a_box(before[1]))


class Solid:
    """It ends where the lines are no tiles, or a rule or another maze follows a border."""

    def __init__(self, top: Line, wall: str, ahead: Callable[[int], list[Line]]) -> None:
        self._top, self._wall, self._ahead = top[1], wall, ahead
        ((number, second),) = ahead(1)
        self._spacing, self._count, self._has_cells = number - top[0], 0, True
        # In a maze of cells, no line of cells has walls side by side: one that does is a new top.
        self._run = wall * (3 if wall * 2 in second else 2)

    def __call__(self, line: Line, before: Line) -> bool | None:
        (number, text), top, wall, above = line, self._top, self._wall, before[1].strip()
        self._count, inside = self._count + 1, text.strip()
        is_thick = self._has_cells and self._count % 2 == 1 and self._run in text
        is_apart = number - before[0] > self._spacing or len(text) > len(top)
        is_under_a_border = len(above) >= len(top.strip()) - 1 and is_solid(above, wall)
        if (is_thick or is_apart) and is_under_a_border and self._count > 2:
            if self._has_cells and only(inside, wall) and len(text) != len(top):
                return False  # it is a rule
            is_joined = any(wall not in pair for pair in zip(above, inside, strict=False))
            is_new = is_apart or len(above) != len(inside) or not is_joined
            below = [line for _, line in self._ahead(2)]
            if is_new and is_solid(inside, wall) and shapes.begins_solid(text, below, wall):
                return False
        self._has_cells &= not is_thick
        if shapes.is_tiles(text, wall, top) and not (inside == wall and is_under_a_border):
            return True
        is_a_row = wall in text or len(text) == len(top) or _has_only_marks(text)
        return None if is_a_row and shapes.may_be_tiles(text, wall) else False
