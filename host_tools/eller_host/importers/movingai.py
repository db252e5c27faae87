"""The .map files of the Moving AI pathfinding benchmarks."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..errors import EllerError, Unclear
from .sheet import AT_ONCE, OPEN, WALL, Piece, Sheet
from .text.lines import Line, Lines

_HEADER_LINES = 4
_HEADER = re.compile(r"type \w+ (height|width) (\d{1,9}) (?!\1)(?:height|width) (\d{1,9}) map")
# S is swamp and G is ground here, not ends. Water cannot be entered from land.
_TERRAIN = bytes.maketrans(b".GS@OTW", bytes([OPEN] * 3 + [WALL] * 4))


def _header(head: list[Line]) -> re.Match[str] | None:
    words = (word for _, text in head[:_HEADER_LINES] for word in text[:99].lower().split())
    return _HEADER.fullmatch(" ".join(words))


def has_map_header(head: list[Line]) -> bool:
    return _header(head) is not None


def read_map(lines: Lines, name: str) -> Sheet:
    header = _header(list(islice(lines, _HEADER_LINES)))
    assert header
    height, width = int(header[2]), int(header[3])
    if header[1] == "width":
        height, width = width, height

    def pieces() -> Iterator[Piece]:
        count = 0
        while some := list(islice(lines, max(1, AT_ONCE // (width or 1)))):
            for number, text in some:
                if len(text.strip()) != width:
                    raise Unclear(name, number, f"it is not {width} tiles wide, as the header says")
            data = "".join(text.strip() for _, text in some).encode("ascii", "replace")
            tiles = np.frombuffer(data.translate(_TERRAIN), np.uint8).reshape(-1, width)
            yield Piece([number for number, _ in some], tiles)
            count += len(some)
        if count != height:
            raise EllerError(f"{name} has {count} lines of tiles, but its header says {height}")

    return Sheet("a Moving AI map, with no diagonal steps", pieces(), is_whole=True)
