"""Turns the characters of a drawing into codes: walls, floor, kinds of stroke and marks.

Two styles put a row's cells and walls on one line, and are first unfolded into ruled lines.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..sheet import FIRST_NAMED, LABEL, OPEN, TRAILS, WALL, Codes
from .blocks import Block
from .lines import OPEN_ROW, Line
from .redrawing import DOT, JOINT, LEVEL, POST, UPRIGHT
from .shapes import BOX, FLOORS, JOINTS, LEVELS, path_strokes

_WORDS = {"S": ("Start", "START", "start"), "E": ("End", "END", "Exit", "EXIT", "Finish", "Goal")}


class Alphabet:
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
                free_codes = range(FIRST_NAMED + len(self.names), 256)
                for point, code in zip(new, free_codes, strict=False):
                    self._table[point], self.names[code] = code, repr(chr(point))
                flat = self._table[points]
        return flat.reshape(-1, width)


def _is_pacman(texts: list[str]) -> bool:
    """Return whether it is a Berkeley Pac-Man layout, where a dot is the goal and not floor."""
    tiles = "".join(text.strip() for text in texts)
    return "%%" in texts[0] and "P" in tiles and " " in tiles


def alphabet_of(block: Block, texts: list[str]) -> Alphabet:
    """Return the alphabet of `block`, whose first lines are `texts`."""
    if block.kind == "solid":
        walls = "#█" if block.walls in "#█" else block.walls
        floors = FLOORS.replace(".", "") if _is_pacman(texts) else FLOORS
        return Alphabet((floors, OPEN), (walls, WALL))
    # A dot or a star may be a post in a line of walls, and a trail in any other.
    posts = (block.walls or "+").translate(str.maketrans("", "", ".*"))
    dots = ".*" if "*" in block.walls else "."
    strokes = (LEVELS, LEVEL), (block.uprights, UPRIGHT), (JOINTS, JOINT), (posts, POST)
    path = path_strokes(texts[0]) if block.kind == "ruled" else ""
    return Alphabet((" \u3000" + OPEN_ROW, OPEN), (dots, DOT), *strokes, (path, TRAILS[0]))


def _with_an_arm(*words: str) -> set[str]:
    return {letter for letter in BOX if set(words) & set(BOX[letter])}


_UP, _DOWN = _with_an_arm("UP", "VERTICAL"), _with_an_arm("DOWN", "VERTICAL")
_LEFT, _RIGHT = _with_an_arm("LEFT", "HORIZONTAL"), _with_an_arm("RIGHT", "HORIZONTAL")


def _underscores(lines: Iterator[Line]) -> Iterator[Line]:
    """Yield ruled lines for a maze in which an underscore is the floor of its cell."""
    floors = str.maketrans({chr(code): " " for code in range(128)} | {"_": "-", ".": "+", "|": "|"})
    number, top = next(lines)
    yield number, top.translate(floors)
    for number, text in lines:
        yield number, text.replace("_", " ")
        yield number, text.translate(floors)


def _boxes(lines: Iterator[Line]) -> Iterator[Line]:
    """Yield ruled lines for compact box drawing, where a wall is two arms that meet."""
    above = ""
    for number, text in lines:
        if above:
            sides = (up in _DOWN and down in _UP for up, down in zip(above, text, strict=False))
            yield number, " ".join("│" if wall else " " for wall in sides)
        links = ("─" if a in _RIGHT and b in _LEFT else " " for a, b in pairwise(text + " "))
        yield number, "".join(map(str.__add__, text, links)).rstrip()
        above = text


UNFOLD = {"underscores": _underscores, "compact": _boxes}
