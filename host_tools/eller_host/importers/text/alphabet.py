"""Turns the characters of a drawing into codes: walls, floor, kinds of stroke and marks."""

import numpy as np

from ..sheet import FIRST_NAMED, LABEL, OPEN, WALL, Codes
from .blocks import Block
from .redrawing import DOT, JOINT, LEVEL, POST, UPRIGHT
from .shapes import FLOORS, JOINTS, LEVELS, path_strokes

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
                    self._table[point], self.names[code] = code, _quoted(chr(point))
                flat = self._table[points]
        return flat.reshape(-1, width)


def _quoted(letter: str) -> str:
    return f"'{letter}'" if letter.isprintable() else f"U+{ord(letter):04X}"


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
    return Alphabet((" \u3000", OPEN), (dots, DOT), *strokes, (path, LABEL))
