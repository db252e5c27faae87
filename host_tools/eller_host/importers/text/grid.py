"""Turns the characters of one maze into tiles, on the lattice that its first lines show."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from ...errors import Unclear
from ..lattice import has_cells
from ..sheet import AT_ONCE, LINES_OF_ONE_ROW, MOST_GAPS, OPEN, WALL, Codes, Sheet
from .alphabet import UNFOLD, alphabet_of
from .blocks import Block
from .lines import LINES_TO_JUDGE, Line
from .redrawing import Misfit, ruled_axes, ruled_tiles, solid_axes, solid_tiles
from .shapes import BOX, FLOORS, LEVELS

_FORMS = {
    "solid": "text with '{walls}' for walls, {size}",
    "ruled": "ruled text, {size}",
    "underscores": "text with underscores, {size}",
    "compact": "compact box drawing",
}
_FREE_FILLING = 20 * AT_ONCE  # spaces that may be added to the short lines of any file
_MOST_FILLING = 10  # beyond those, as a multiple of the characters that there are
_NO_BOTTOM = "the maze stops here, with no bottom border"
_CUT = "the maze stops in mid-cell on the right: were its lines cut short?"

# A stroke that leads out of the drawing shows that it was cut there.
_LEADS_UP, _LEADS_DOWN, _LEADS_RIGHT = tuple("├┣╠└┗╚╵"), tuple("├┣╠┌┏╔╷"), tuple("┬┳╦")


def _first_skipped(lines: list[Line]) -> int | None:
    """Return the first line between `lines` that was passed over, unless they are evenly spaced."""
    numbers = np.unique([number for number, _ in lines])  # unfolding gives each number twice
    steps = np.diff(numbers)
    wider = np.flatnonzero(steps > steps.min()) if len(steps) else steps
    return int(numbers[wider[0]]) + 1 if len(wider) else None


class Drawing:
    """The maze in `block`, in the file `name`. Making one finds its lattice, or refuses it."""

    def __init__(self, block: Block, name: str, lengths: dict[int, int]) -> None:
        self._block, self._name, self._solid = block, name, block.kind == "solid"
        if block.problem:
            raise Unclear(name, block.first, block.problem)
        self._scale = 2 if block.kind == "compact" else 1  # as it is unfolded
        self._indent = self._scale * block.frame.left
        self._width = self._scale * (block.frame.right - 1) + 1 - self._indent
        lines = UNFOLD.get(block.kind, iter)(block.lines)
        head = list(islice(lines, max(LINES_TO_JUDGE, AT_ONCE // self._width)))
        if len(head) < LINES_OF_ONE_ROW and not self._solid:
            raise Unclear(name, head[-1][0], _NO_BOTTOM)
        texts = [text for _, text in head]
        self._has_posts = block.kind == "ruled" and texts[0].lstrip()[0] not in LEVELS
        # Near the maze, only what it is drawn with itself looks like walls.
        used = "_|." if block.kind == "underscores" else "".join(texts[:LINES_TO_JUDGE]) + texts[-1]
        strokes = {*block.frame.strokes, *block.uprights, *block.walls, *FLOORS} & {*used} - {" "}
        boxes = BOX.keys() if BOX.keys() & strokes else ()
        self._frame = block.frame._replace(strokes="".join({*strokes, *boxes}))
        self._alphabet, self._step, self._spare = alphabet_of(block, texts), 1, _FREE_FILLING
        if self._solid:
            self._fit_columns(head, {lengths.get(n, 0) for n, _ in head[:LINES_TO_JUDGE]})
        walls = (codes := self._codes(head)) == WALL
        # The first line may only underline a title. A blank after it might be a row, though.
        is_a_rule = self._solid and len(head) > 4 and walls[0].all() and has_cells(walls[1:])
        gaps = np.count_nonzero(~walls[1:2])
        if is_a_rule and gaps <= MOST_GAPS and not (gaps and _first_skipped(head[:3])):
            head, codes = head[1:], codes[1:]
        self._lines = chain(head, lines)
        try:
            dots = "·" in "".join(texts)
            self._axes = solid_axes(codes) if self._solid else ruled_axes(codes, block.kind, dots)
        except Misfit as misfit:
            raise self._unclear(head, misfit) from None
        cut = not self._solid and (self._width - 1) % self._axes[0].pitch
        if cut or texts[0].endswith(_LEADS_RIGHT) or not self._axes[0].ends_a_tile(codes.shape[1]):
            raise Unclear(name, block.first, _CUT)
        if texts[0].lstrip().startswith(_LEADS_UP):
            raise Unclear(name, block.first, "walls lead up from here: is the top missing?")

    def _fit_columns(self, head: list[Line], lengths: set[int]) -> None:
        """Find which columns are solid tiles. `lengths` are those of the untrimmed lines."""
        walls, end = self._codes(head) == WALL, self._indent + self._width
        top = np.frombuffer(head[0][1].ljust(end).encode("ascii", "replace"), "S1")[self._indent :]
        step = int(np.gcd.reduce(np.flatnonzero(walls.any(0) | (top[: self._width] != b" "))))
        if 1 < step < self._width - 1 and " " in head[0][1].strip():
            self._step = step  # there are spaces after each tile
        elif len(lengths) == 1 and max(lengths) >= end and not any("." in text for _, text in head):
            # Spaces that fill the lines out to one length are floor, on a side with no border.
            sides = walls[:, [0, -1]]
            left, right = (sides.mean(0) < 1 / 2) & ~(sides[0] & sides[-1])
            self._indent = 0 if left else self._indent
            self._width = (max(lengths) if right else end) - self._indent

    def _codes(self, lines: list[Line]) -> Codes:
        indent, end = self._indent, self._indent + self._width
        # Short lines are filled out with spaces, which must not make a small file a vast one.
        self._spare += _MOST_FILLING * sum(len(text) for _, text in lines) - len(lines) * end
        if self._spare < 0:
            raise Unclear(self._name, lines[0][0], "the lines from here on are far too short")
        for number, text in lines:
            if text[end:].strip() or text[:indent].strip():
                problem = "not a line of this maze: it does not line up with the top border"
                raise Unclear(self._name, number, problem)
        codes = self._alphabet.codes([text[indent:end] for _, text in lines], self._width)
        if (between := (codes[:, np.arange(self._width) % self._step > 0] != OPEN).any(1)).any():
            number = lines[int(np.argmax(between))][0]
            raise Unclear(self._name, number, "something stands between two spaced tiles")
        return codes[:, :: self._step]

    def read_into(self, sheet: Sheet) -> Iterator[Codes]:
        """Yield its tiles, and tell `sheet` how they were read and what is round them."""
        (across, down), block = self._axes, self._block
        passages = f"passages {across.cell * self._step} by {down.cell} characters"
        sheet.form = _FORMS[block.kind].format(walls=block.walls, size=passages)
        sheet.names, read = self._alphabet.names, solid_tiles if self._solid else ruled_tiles
        size, count = down.pitch * max(1, AT_ONCE // (down.pitch * self._width)), 0
        while lines := list(islice(self._lines, size)):
            try:
                tiles = read(self._codes(lines), across, down)
            except Misfit as misfit:
                raise self._unclear(lines, misfit) from None
            # Only posts, or solid walls and cells on alternate lines, show that no row was lost.
            skipped = not self._has_posts and _first_skipped(lines)
            if skipped and not (self._solid and has_cells(tiles == WALL)):
                problem = "if it is a row with no walls, fill it with spaces, and if not, delete it"
                raise Unclear(self._name, skipped, problem)
            if not count:
                self._require_no_walls(lines[0], tiles[0], block.above)
            count, last = count + len(lines), lines[-1]
            yield tiles
        self._require_no_walls(last, tiles[-1], block.below)
        if last[1].lstrip().startswith(_LEADS_DOWN) or not down.ends_a_tile(count):
            raise Unclear(self._name, last[0], _NO_BOTTOM)
        sheet.notes += [text for _, text in (*reversed(block.above), *block.below)]

    def _require_no_walls(self, border: Line, tiles: Codes, nearby: list[Line]) -> None:
        """Refuse the maze if it seems to go on beyond `border`, which was read as `tiles`."""
        if stray := self._frame.stray_walls(border, bool((tiles != WALL).any()), nearby):
            side = "top" if stray[0] < border[0] else "bottom"
            problem = f"this looks like part of the maze, but its {side} seems to be line"
            raise Unclear(self._name, stray[0], f"{problem} {border[0]}")

    def _unclear(self, lines: list[Line], misfit: Misfit) -> Unclear:
        number = lines[min(misfit.line, len(lines) - 1)][0]
        column = (self._indent + misfit.column * self._step) // self._scale
        problem = f"not a line of this maze: {misfit.problem} at column {column + 1}"
        return Unclear(self._name, number, problem)
