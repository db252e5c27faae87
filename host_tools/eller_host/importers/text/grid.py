"""Turns the characters of one maze into tiles, on the lattice that its first lines show."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np

from ...errors import Unclear
from ..lattice import has_cells
from ..sheet import AT_ONCE, OPEN, WALL, Codes, Mask, Piece, Sheet
from .alphabet import alphabet_of
from .blocks import Block
from .lines import LINES_TO_JUDGE, Line
from .margins import Frame
from .redrawing import Misfit, ruled_axes, ruled_tiles, solid_axes, solid_tiles
from .shapes import BOX, FLOORS, LEVELS
from .unfolding import unfold_boxes, unfold_underscores

_FORMS = {
    "solid": "text with '{walls}' for walls, {size}",
    "ruled": "ruled text, {size}",
    "underscores": "text with underscores, {size}",
    "compact": "compact box drawing",
}
_UNFOLD = {"underscores": unfold_underscores, "compact": unfold_boxes}
_FEWEST_LINES = 9  # from which a lattice is judged, however long they are
_LINES_OF_ONE_ROW = 3
_FREE_FILLING = 20 * AT_ONCE  # spaces that may be added to the short lines of any file
_MOST_FILLING = 10  # beyond those, as a multiple of the characters that there are
_NO_BOTTOM = "the maze stops here, with no bottom border"
_CUT = "the maze stops in mid-cell on the right: were its lines cut short?"

# A stroke that leads out of the drawing shows that it was cut there.
_LEADS_UP, _LEADS_DOWN, _LEADS_RIGHT = tuple("├┣╠└┗╚╵"), tuple("├┣╠┌┏╔╷"), tuple("┬┳╦")


def _has_a_rule_above(lines: list[Line], walls: Mask) -> bool:
    """Return whether the first line only underlines a title. A blank after it might be a row."""
    is_rule = len(lines) > 3 and walls[0].all() and has_cells(walls[1:])
    return bool(is_rule and (walls[1].all() or _first_skipped(lines[:3]) is None))


def _first_skipped(lines: list[Line]) -> int | None:
    """Return the first line between `lines` that was passed over, unless they are evenly spaced."""
    numbers = np.unique([number for number, _ in lines])  # unfolding gives each number twice
    steps = np.diff(numbers)
    wider = np.flatnonzero(steps > steps.min()) if len(steps) else steps
    return int(numbers[wider[0]]) + 1 if len(wider) else None


def _take(lines: Iterator[Line], size: int) -> list[Line]:
    head, width = [], 0
    for line in lines:
        head.append(line)
        width = max(width, len(line[1]))
        if len(head) * width > size and len(head) >= _FEWEST_LINES:
            break
    return head


class _Reader:
    def __init__(self, block: Block, name: str) -> None:
        self._block, self._name, self._solid = block, name, block.kind == "solid"
        lines = _UNFOLD[block.kind](block.lines) if block.kind in _UNFOLD else block.lines
        head = _take(lines, AT_ONCE)
        if len(head) < _LINES_OF_ONE_ROW and not self._solid:
            raise Unclear(name, head[-1][0], _NO_BOTTOM)
        texts = [text for _, text in head]
        self._measure(texts, block)
        self._alphabet = alphabet_of(block, texts)
        self._step, self._spare = 1, _FREE_FILLING
        codes = self._codes(head)
        if self._solid and self._is_spaced(texts[0], codes == WALL):
            self._step = 2
            codes = self._codes(head)
        if self._solid and _has_a_rule_above(head, codes == WALL):
            head, codes = head[1:], codes[1:]
        self._lines = chain(head, lines)
        try:
            self._axes = solid_axes(codes) if self._solid else ruled_axes(codes, block.kind)
        except Misfit as misfit:
            raise self._unclear(head, misfit) from None
        across, down = self._axes
        cut = not self._solid and (self._width - 1) % across.pitch
        if cut or texts[0].endswith(_LEADS_RIGHT) or not across.ends_a_tile(codes.shape[1]):
            raise Unclear(name, block.first, _CUT)
        if texts[0].lstrip().startswith(_LEADS_UP):
            raise Unclear(name, block.first, "walls lead up from here: is the top missing?")

        size = f"passages {across.cell * self._step} by {down.cell} characters"
        form = _FORMS[block.kind].format(walls=block.walls, size=size)
        self.sheet = Sheet(form, self._pieces(), self._alphabet.names)

    def _measure(self, texts: list[str], block: Block) -> None:
        """Take the indent and the width from the top border, unless that has no corners."""
        self._indent, end, _ = block.frame
        if block.kind != "solid" and (block.kind != "ruled" or texts[0].lstrip()[0] in LEVELS):
            sample = texts[:1] if block.kind == "compact" else texts
            starts = (*block.frame.strokes, *block.uprights, ".")  # and not a label beside a gap
            walled = [text for text in sample if text.lstrip().startswith(starts)]
            self._indent = min(len(text) - len(text.lstrip()) for text in walled)
            end = max(len(text.rstrip()) for text in sample)
        self._width = end - self._indent
        # Near the maze, only what it is drawn with itself looks like walls.
        used = (
            "_|." if block.kind == "underscores" else "".join(texts[:LINES_TO_JUDGE] + texts[-1:])
        )
        possible = {*block.frame.strokes, *block.uprights, *block.walls, *FLOORS} - {" "}
        strokes = [letter for letter in possible if letter in used]
        boxes = BOX.keys() if BOX.keys() & strokes else ()
        left, right = block.frame[:2] if block.kind == "compact" else (self._indent, end)
        self._frame = Frame(left, right, "".join({*strokes, *boxes}))

    def _is_spaced(self, top: str, walls: Mask) -> bool:
        """Return whether there is a space after each tile."""
        has_spaces = top[self._indent + 1 :: 2].isspace() and walls[0].sum() > 1
        return bool(has_spaces and self._width > 3 and not walls[:, 1::2].any())

    def _codes(self, lines: list[Line]) -> Codes:
        indent, end = self._indent, self._indent + self._width
        # Short lines are filled out with spaces, which must not make a small file a vast one.
        self._spare += _MOST_FILLING * sum(len(text) for _, text in lines) - len(lines) * end
        if self._spare < 0:
            raise Unclear(self._name, lines[0][0], "the lines from here on are far too short")
        texts = [text for _, text in lines]
        if indent or max(map(len, texts)) > end:
            for (number, _), text in zip(lines, texts, strict=True):
                if text[end:].strip() or text[:indent].strip():
                    problem = "not a line of this maze: it does not line up with the top border"
                    raise Unclear(self._name, number, problem)
            texts = [text[indent:end] for text in texts]
        codes = self._alphabet.codes(texts, self._width)
        if self._step == 2:
            between = codes[:, 1::2] != OPEN
            if between.any():
                number = lines[int(between.any(1).argmax())][0]
                raise Unclear(self._name, number, "something stands between two spaced tiles")
        return codes[:, :: self._step]

    def _pieces(self) -> Iterator[Piece]:
        across, down = self._axes
        read = solid_tiles if self._solid else ruled_tiles
        size, count = down.pitch * max(1, AT_ONCE // (down.pitch * self._width)), 0
        while lines := list(islice(self._lines, size)):
            try:
                tiles = read(self._codes(lines), across, down)
            except Misfit as misfit:
                raise self._unclear(lines, misfit) from None
            # Only a pattern of walls and cells on alternate lines shows that no row was lost.
            skipped = self._block.kind != "ruled" and _first_skipped(lines)
            if skipped and not (self._solid and has_cells(tiles == WALL)):
                raise Unclear(self._name, skipped, "it has no tiles: is it a row with no walls?")
            if not count:
                self._require_no_walls(lines[0], tiles[0], self._block.above)
            count, last = count + len(lines), lines[-1]
            yield Piece([lines[at][0] for at in down.bounds(len(lines))[:-1].tolist()], tiles)
        self._require_no_walls(last, tiles[-1], self._block.below())
        if last[1].lstrip().startswith(_LEADS_DOWN) or not down.ends_a_tile(count):
            raise Unclear(self._name, last[0], _NO_BOTTOM)

    def _require_no_walls(self, border: Line, tiles: Codes, nearby: Sequence[Line]) -> None:
        """Refuse the maze if it seems to go on beyond `border`, which was read as `tiles`."""
        if stray := self._frame.stray_walls(border, bool((tiles != WALL).any()), nearby):
            side = "top" if stray[0] < border[0] else "bottom"
            problem = f"this looks like part of the maze, but its {side} seems to be line"
            raise Unclear(self._name, stray[0], f"{problem} {border[0]}")

    def _unclear(self, lines: list[Line], misfit: Misfit) -> Unclear:
        number = lines[min(misfit.line, len(lines) - 1)][0]
        column = self._indent + misfit.column * self._step
        if self._block.kind == "compact":
            column //= 2  # as it was unfolded
        problem = f"not a line of this maze: {misfit.problem} at column {column + 1}"
        return Unclear(self._name, number, problem)


def read_block(block: Block, name: str) -> Sheet:
    if block.problem:
        raise Unclear(name, block.first, block.problem)
    return _Reader(block, name).sheet
