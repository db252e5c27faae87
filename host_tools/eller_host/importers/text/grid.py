"""Turns the characters of one maze into tiles, on the lattice that its first lines show."""

from collections.abc import Iterator
from itertools import chain, islice, product

import numpy as np

from ...errors import Unclear
from ..lattice import Axis, Lattice, axes, divisors, has_cells, tile_size
from ..sheet import AT_ONCE, FIRST_NAMED, LABEL, OPEN, WALL, Codes, Mask, Piece, Sheet
from .blocks import Block
from .lines import Line
from .shapes import FLOORS, JOINTS, LEVELS, path_strokes
from .unfolding import unfold_boxes, unfold_underscores

# Codes for the strokes of a ruled maze. No mark has them, as they are not printable.
_LEVEL, _UPRIGHT, _JOINT, _POST, _DOT = range(3, 8)
_WORDS = {"S": ("Start", "START", "start"), "E": ("End", "END", "Exit", "EXIT", "Finish", "Goal")}
_UNFOLD = {"underscores": unfold_underscores, "compact": unfold_boxes}
_FEWEST_LINES = 9  # from which a lattice is judged, however long they are
_MOST_TRIES = 200
_MOST_FILLING = 10  # times the characters that there are
_USUAL_BOX_PITCH = 3
_NARROWEST_WITH_JAMBS = 4  # a post, a jamb, the door and a jamb
_ROW_NUMBER = " 0123456789"  # which may stand to the left of the maze
_OUT_OF_LINE = "a wall is out of line with the corners"
_PARTLY_DRAWN = "a wall is only partly drawn"
_CUT = "the maze stops in mid-cell on the right: were its lines cut short?"

# A stroke that leads out of the drawing shows that it was cut there.
_LEADS_UP, _LEADS_DOWN, _LEADS_RIGHT = "├┣╠└┗╚╵", "├┣╠┌┏╔╷", "┬┳╦"


class _Misfit(Exception):
    """A line does not fit the grid. The arguments are its index, and what is wrong."""


class _Alphabet:
    """Gives each character a code. `names` has the marks that are not ASCII."""

    def __init__(self, *meanings: tuple[str, int]) -> None:
        self.names: dict[int, str] = {}
        self._table = np.full(0x110000, LABEL, np.uint8)
        self._table[ord("!") : ord("~") + 1] = range(ord("!"), ord("~") + 1)
        for letters, code in meanings:
            self._table[list(map(ord, letters))] = code
        self._ascii = self._table[:256].tobytes()

    def codes(self, lines: list[str], width: int) -> Codes:
        text = "".join([line.ljust(width) for line in lines])
        for mark, words in _WORDS.items():
            for word in words:
                if word[0] in text:
                    text = text.replace(word, mark.ljust(len(word)))
        if text.isascii():
            flat = np.frombuffer(bytearray(text, "ascii").translate(self._ascii), np.uint8)
        else:
            points = np.frombuffer(text.encode("utf-32-le"), "<u4")
            flat = self._table[points]
            if len(new := np.unique(points[flat == LABEL])):
                for point, code in zip(
                    new, range(FIRST_NAMED + len(self.names), 256), strict=False
                ):
                    self._table[point], self.names[code] = code, _quoted(chr(point))
                flat = self._table[points]
        return flat.reshape(-1, width)


def _quoted(letter: str) -> str:
    return f"'{letter}'" if letter.isprintable() else f"U+{ord(letter):04X}"


def _refuse(wrong: Mask, problem: str, first: int = 0, step: int = 1) -> None:
    """Raise a _Misfit if any of `wrong` is set. It covers every `step`th line from `first`."""
    if wrong.any():
        raise _Misfit(first + step * int(wrong.any(1).argmax()), problem)


def _without_jambs(rules: Codes, pitch: int) -> Codes:
    """Open fully any door that is narrower than its cell, as in "+- -+" or "+-S-+"."""
    if pitch < _NARROWEST_WITH_JAMBS:
        return rules
    end = (rules.shape[1] - 1) // pitch * pitch  # of the last whole cell
    posts = np.isin(rules[:, : end + 1 : pitch], (_JOINT, _POST, _DOT))
    level = (rules[:, :end] == _LEVEL).reshape(len(rules), -1, pitch)
    jambs = posts[:, :-1] & level[:, :, 1] & level[:, :, -1] & posts[:, 1:]
    line, cell = np.nonzero(jambs & ~level[:, :, 2:-1].any(2))
    opened = rules.copy()
    opened[line, cell * pitch + 1] = opened[line, (cell + 1) * pitch - 1] = OPEN
    return opened


def _ruled_tiles(codes: Codes, across: Axis, down: Axis) -> Codes:
    """Return the tiles of `codes`, which begins with a line of walls. Posts are not judged."""
    wide, tall = across.pitch, down.pitch
    between = np.ones(codes.shape[1], bool)  # the columns with no upright walls
    between[::wide] = False
    side_by_side = between[1:] & between[:-1]

    rules = _without_jambs(codes[::tall], wide)
    level = rules == _LEVEL
    _refuse((rules >= _UPRIGHT) & (rules <= _POST) & between, _OUT_OF_LINE, 0, tall)
    _refuse((level[:, 1:] != level[:, :-1]) & side_by_side, _PARTLY_DRAWN, 0, tall)
    sides = codes[1::tall, ::wide] == _UPRIGHT
    for first in range(1, min(tall, len(codes))):
        cells = codes[first::tall]
        edges = cells[:, ::wide]
        _refuse((cells == _UPRIGHT) & between, _OUT_OF_LINE, first, tall)
        _refuse((edges == _UPRIGHT) != sides[: len(cells)], _PARTLY_DRAWN, first, tall)
        _refuse((edges == _JOINT) | (edges == _POST), "it has posts among its cells", first, tall)
        if (dashes := cells == _LEVEL).any():  # one alone may be part of an arrow
            _refuse(dashes[:, 1:] & dashes[:, :-1], "a wall crosses a cell", first, tall)

    floors = level[:, 1::wide]
    walls = np.zeros((len(rules) + len(sides), floors.shape[1] + sides.shape[1]), bool)
    walls[::2, ::2], walls[::2, 1::2], walls[1::2, ::2] = True, floors, sides
    if codes.max() <= _DOT:
        return walls.view(np.uint8)
    return Lattice.over(codes.shape, across, down).tiles(walls, codes * (codes > _DOT))


def _solid_tiles(codes: Codes, across: Axis, down: Axis) -> Codes:
    if across == down == Axis.of_tiles(1):
        return codes
    lattice, ink = Lattice.over(codes.shape, across, down), codes == WALL
    walls = lattice.middles(ink)
    _refuse(lattice.drawn(walls) != ink, _PARTLY_DRAWN)
    return lattice.tiles(walls, codes)


def _require_a_reason(codes: Codes, wide: int, tall: int) -> None:
    """Refuse a grid of half cells that fits only because of one stray stroke."""
    uprights = np.flatnonzero((codes[1::tall] == _UPRIGHT).any(0))
    shown = int(np.gcd.reduce(uprights))
    if shown > wide:
        blank = np.pad(codes[::tall] == OPEN, ((0, 0), (1, 1)))
        in_the_open = blank[:, :-2] & blank[:, 1:-1] & blank[:, 2:]
        in_the_open[:, ::shown] = False
        if in_the_open[:, ::wide].any():
            raise _Misfit(0, "the strokes in its lines of walls do not fit the size of its cells")


def _ruled_axes(codes: Codes, kind: str) -> tuple[Axis, Axis]:
    """Return the coarsest spacings that fit, or raise the misfit of the likeliest."""
    height, width = codes.shape
    joints = (codes == _JOINT) | (codes == _POST)
    walled = joints[0] if kind == "ruled" and joints[0, 1:].any() else (codes == _UPRIGHT).any(0)
    widest = int(np.gcd.reduce(np.flatnonzero(walled))) or width - 1
    rules = joints[1:, 0] | ((codes[1:] == _LEVEL).sum(1) > 1) & (kind == "ruled")
    # Dashes in the first line of cells are arrows or a trail, so a cell is never lower than this.
    tallest = max(2, int(rules.argmax()) + 1) if kind == "ruled" and rules.any() else 2
    pitches = [(x, y) for y in divisors(tallest) for x in divisors(widest) if min(x, y) > 1]
    # One corridor with no posts shows no cells, so the usual size is the best guess.
    if codes[0, 0] != _POST and height == 3:
        usual = _USUAL_BOX_PITCH if kind == "ruled" else 2
        pitches.sort(key=lambda pitch: pitch[0] != usual)
    if codes[0, 0] != _POST and widest == width - 1 == _USUAL_BOX_PITCH:
        pitches.sort(key=lambda pitch: pitch[1] != 2)

    misfits = []
    for x, y in pitches[:_MOST_TRIES]:
        try:
            _ruled_tiles(codes, Axis(1, x), Axis(1, y))
            _require_a_reason(codes, x, y)
        except _Misfit as misfit:
            misfits.append(misfit)
        else:
            return Axis(1, x), Axis(1, y)
    raise max(misfits, key=lambda misfit: misfit.args[0], default=_Misfit(1, "it is on no grid"))


def _solid_axes(codes: Codes) -> tuple[Axis, Axis]:
    """Return the spacings of a maze of cells if any fit, or else those of a tile map."""
    ink, single = codes == WALL, Axis.of_tiles(1)
    if has_cells(ink):
        return single, single
    doubled = Axis.of_tiles(2) if tile_size(ink) % 2 == 0 else single
    tries = [(doubled, single), *product(axes(ink), axes(ink.T))]
    for across, down in tries:
        walls = Lattice.over(ink.shape, across, down).middles(ink)
        if has_cells(walls) and (down == single or min(walls.shape) > 3):
            return across, down
    return doubled if tile_size(ink.T) % 2 else single, single


def _is_pacman(texts: list[str]) -> bool:
    """Return whether it is a Berkeley Pac-Man layout, where a dot is the goal and not floor."""
    tiles = "".join(text.strip() for text in texts)
    return "%%" in texts[0] and "P" in tiles and " " in tiles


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
        self._name, self._solid = name, block.kind == "solid"
        lines = _UNFOLD[block.kind](block.lines) if block.kind in _UNFOLD else block.lines
        head = _take(lines, AT_ONCE)
        texts = [text.expandtabs() for _, text in head]
        self._measure(texts, block)
        self._alphabet = self._alphabet_for(block, texts)
        self._step, self._spare = 1, 20 * AT_ONCE
        codes = self._codes(head)
        if self._solid and not (codes[:, 1::2] == WALL).any() and self._width > 3:
            self._step = 2  # there is a space after each tile
            codes = self._codes(head)
        if self._solid and (codes[0] == WALL).all() and has_cells(codes[1:] == WALL):
            head, codes = head[1:], codes[1:]  # a rule above the maze
        self._lines = chain(head, lines)
        try:
            self._axes = _solid_axes(codes) if self._solid else _ruled_axes(codes, block.kind)
        except _Misfit as misfit:
            raise self._unclear(head, misfit) from None
        across, down = self._axes
        cut = not self._solid and (self._width - 1) % across.pitch
        if cut or texts[0][-1] in _LEADS_RIGHT or not across.ends_a_tile(codes.shape[1]):
            raise Unclear(name, block.first, _CUT)
        if texts[0].lstrip()[0] in _LEADS_UP:
            raise Unclear(name, block.first, "walls lead up from here: is the top missing?")

        forms = {
            "solid": f"text with '{block.walls}' for walls",
            "ruled": "ruled text",
            "underscores": "text with underscores",
        }
        size = f"passages {across.cell * self._step} by {down.cell} characters"
        form = f"{forms[block.kind]}, {size}" if block.kind in forms else "compact box drawing"
        self.sheet = Sheet(form, self._pieces(), self._alphabet.names)

    def _measure(self, texts: list[str], block: Block) -> None:
        """Take the indent and the width from the top border, unless that has no corners."""
        cornered = self._solid or texts[0].lstrip()[0] not in LEVELS
        sample = texts[:1] if cornered and block.kind != "underscores" else texts
        self._indent = min(len(text) - len(text.lstrip(" ")) for text in sample if text.strip())
        self._width = max(len(text.rstrip()) for text in sample) - self._indent

    def _alphabet_for(self, block: Block, texts: list[str]) -> _Alphabet:
        if self._solid:
            walls = "#█" if block.walls in "#█" else block.walls
            floors = FLOORS.replace(".", "") if _is_pacman(texts) else FLOORS
            return _Alphabet((floors, OPEN), (walls, WALL))
        # A dot or a star may be a post in a line of walls, and a trail in any other.
        posts = (block.walls or "+").translate(str.maketrans("", "", ".*"))
        dots = ".*" if "*" in block.walls else "."
        strokes = (LEVELS, _LEVEL), (block.uprights, _UPRIGHT), (JOINTS, _JOINT), (posts, _POST)
        path = path_strokes(texts[0]) if block.kind == "ruled" else ""
        return _Alphabet((" \u3000", OPEN), (dots, _DOT), *strokes, (path, LABEL))

    def _codes(self, lines: list[Line]) -> Codes:
        indent, end = self._indent, self._indent + self._width
        # Short lines are filled out with spaces, which must not make a small file a vast one.
        self._spare += _MOST_FILLING * sum(len(text) for _, text in lines) - len(lines) * end
        if self._spare < 0:
            raise Unclear(self._name, lines[0][0], "the lines from here on are far too short")
        texts = [text.expandtabs() if "\t" in text else text for _, text in lines]
        if indent or max(map(len, texts)) > end:
            for (number, _), text in zip(lines, texts, strict=True):
                if text[end:].strip() or text[:indent].strip(_ROW_NUMBER):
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
        read = _solid_tiles if self._solid else _ruled_tiles
        size, count = down.pitch * max(1, AT_ONCE // (down.pitch * self._width)), 0
        while lines := list(islice(self._lines, size)):
            count, last = count + len(lines), lines[-1]
            try:
                tiles = read(self._codes(lines), across, down)
            except _Misfit as misfit:
                raise self._unclear(lines, misfit) from None
            yield Piece([lines[at][0] for at in down.bounds(len(lines))[:-1].tolist()], tiles)
        open_below = not self._solid and last[1].lstrip()[:1] in tuple(_LEADS_DOWN)
        if open_below or not down.ends_a_tile(count):
            raise Unclear(self._name, last[0], "the maze stops here, with no bottom border")

    def _unclear(self, lines: list[Line], misfit: _Misfit) -> Unclear:
        index, problem = misfit.args
        number = lines[min(index, len(lines) - 1)][0]
        return Unclear(self._name, number, f"not a line of this maze: {problem}")


def read_block(block: Block, name: str) -> Sheet:
    if block.problem:
        raise Unclear(name, block.first, block.problem)
    return _Reader(block, name).sheet
