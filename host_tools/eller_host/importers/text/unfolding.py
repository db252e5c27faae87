"""Two styles put a row's cells and walls on one line. This gives each a line of its own."""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from .lines import Line
from .shapes import BOX


def _with_an_arm(*words: str) -> set[str]:
    return {letter for letter in BOX if set(words) & set(unicodedata.name(letter).split())}


_UP, _DOWN = _with_an_arm("UP", "VERTICAL"), _with_an_arm("DOWN", "VERTICAL")
_LEFT, _RIGHT = _with_an_arm("LEFT", "HORIZONTAL"), _with_an_arm("RIGHT", "HORIZONTAL")


def unfold_underscores(lines: Iterator[Line]) -> Iterator[Line]:
    """Yield ruled lines for a maze in which an underscore is the floor of its cell."""
    floors = str.maketrans({chr(code): " " for code in range(128)} | {"_": "-", ".": "+", "|": "|"})
    number, top = next(lines)
    yield number, top.translate(floors)
    for number, text in lines:
        yield number, text.replace("_", " ")
        yield number, text.translate(floors)


def unfold_boxes(lines: Iterator[Line]) -> Iterator[Line]:
    """Yield ruled lines for compact box drawing, where a wall is two arms that meet."""
    above = ""
    for number, text in lines:
        if above:
            sides = (up in _DOWN and down in _UP for up, down in zip(above, text, strict=False))
            yield number, " ".join("│" if wall else " " for wall in sides)
        links = ("─" if a in _RIGHT and b in _LEFT else " " for a, b in pairwise(text + " "))
        yield number, "".join(map(str.__add__, text, links)).rstrip()
        above = text
