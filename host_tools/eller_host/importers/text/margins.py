"""What stands around a drawn maze. Labels and arrows are passed over, but walls never are."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from .lines import Line, Lines
from .shapes import FLOORS, LEVELS, STROKES, UPRIGHTS, WORD, is_underscored, solid_wall

_ANY_STROKE = frozenset(STROKES)
_ARROW = re.compile(r"(?<![-=+])[-=]+>|<[-=]++(?!\+)")
_NO_SHAFT = str.maketrans("-=", "  ")
_LEFT_OF_A_TOP = re.compile(r" *\d+[:.)]? ")
_RIGHT_OF_A_TOP = re.compile(r" ([\d(<←/]|([A-Za-z])(?!\2)[A-Za-z])")
_MAY_TOUCH_THE_MAZE = " 0123456789<>←→SE"
_MOST_LINES_OF_LABELS = 8  # that are looked past


class Frame(NamedTuple):
    """The columns that a maze takes up, and the characters that could be its walls."""

    left: int
    right: int
    strokes: str

    @classmethod
    def under(cls, top: str) -> "Frame":
        """Return the frame of a maze with this `top` border, which has no labels."""
        text = top.strip()
        strokes = solid_wall(text)
        if is_underscored(text) or not _ANY_STROKE.isdisjoint(text):
            strokes = STROKES + "+_" + strokes.strip("oO")  # which are posts, and in many words
        return cls(len(top) - len(text), len(top), strokes or "#")

    def widened(self, texts: list[str]) -> "Frame":
        """Return it as wide as the side walls in `texts`, for a top that has no corners."""
        texts = list(takewhile(lambda text: not (is_underscored(text) or WORD.search(text)), texts))
        texts = [text for text in texts if len(text.strip()) > 1]  # one stroke may be a stray
        lefts = [len(text) - len(text.lstrip()) for text in texts if text.lstrip()[0] in UPRIGHTS]
        rights = [len(text) for text in texts if text[-1] in UPRIGHTS]
        return self._replace(left=min([self.left, *lefts]), right=max([self.right, *rights]))

    def inside(self, text: str) -> str:
        """Return `text` without its labels. A margin with a wall in it stays, to be refused."""
        if "\t" in text:
            text = text.expandtabs()
        if ">" in text or "<" in text:
            text = _ARROW.sub(lambda arrow: arrow[0].translate(_NO_SHAFT), text).rstrip()
        if after := text[self.right :]:
            text = text[: self.right] + self._without_label(after)
        if self.left and (before := text[: self.left].ljust(self.left)).strip():
            text = self._without_label(before[::-1])[::-1].rjust(self.left) + text[self.left :]
        return text.rstrip()

    def ahead(self, lines: Lines, count: int) -> list[Line]:
        """Return the next `count` of `lines` that have something inside, without taking them."""
        insides = ((n, self.inside(text)) for n, text in lines.peek(count + _MOST_LINES_OF_LABELS))
        return list(islice((line for line in insides if line[1]), count))

    def _without_label(self, margin: str) -> str:
        """Return `margin`, which is given from the maze outwards, up to its last wall."""
        walls = margin[: max(map(margin.rfind, self.strokes), default=-1) + 1]
        label = margin[len(walls) :]
        return walls if label[:1] in _MAY_TOUCH_THE_MAZE else margin

    def stray_walls(self, border: Line, has_gaps: bool, nearby: Sequence[Line]) -> Line | None:
        """Return a line that seems to go on with the maze, beyond its top or bottom `border`.

        `nearby` has the lines beyond it, the nearest first. Nothing leads through a border that
        has no gaps, so there it takes two such lines.
        """
        insides = ((number, self.inside(text)) for number, text in nearby)
        found = [line for line in insides if self._looks_like_walls(line, border)]
        return found[0] if len(found) >= (1 if has_gaps else 2) else None

    def _looks_like_walls(self, line: Line, border: Line) -> bool:
        (number, text), edge = line, border[1]
        drawn = text.replace(" ", "")
        columns = zip(text[self.left :], edge[self.left :], strict=False)
        pairs = [(a, b) for a, b in columns if a in self.strokes]
        # One upright that is in line with a gap is the shaft of an arrow.
        is_shaft = len(pairs) == 1 and pairs[0][0] in UPRIGHTS and pairs[0][1] == " "
        if not pairs or is_shaft or WORD.search(text[: self.right]):
            return False
        if len(drawn) == 1:  # an upright may be all that is left of a line that was cut
            return abs(number - border[0]) == 1 and drawn not in LEVELS + FLOORS + "+"
        if len(set(text.strip())) == 1:  # an underline, unless it could be the border
            needs_no_post = f"{drawn[0]} " in f"{edge} " or f" {drawn[0]}" in edge or "|" in edge
            is_alike = needs_no_post or drawn[0] == "_" or not drawn.isascii()
            return is_alike and abs(len(text) - self.right) <= 1
        is_as_wide = len(drawn) == self.right - self.left
        return is_as_wide or 2 * sum(map(drawn.count, self.strokes)) >= len(drawn)


def unlabelled_top(text: str) -> str:
    """Return what may be a top border without a number on its left or a label on its right."""
    text = text.expandtabs()
    if number := _LEFT_OF_A_TOP.match(text):
        text = text[number.end() :].rjust(len(text))
    label = _RIGHT_OF_A_TOP.search(text)
    if label and (border := text[: label.start()].rstrip()):
        return border if Frame.under(border).inside(text) == border else text
    return text
