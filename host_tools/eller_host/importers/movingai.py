"""The .map files of the Moving AI pathfinding benchmarks."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..errors import EllerError, Unclear
from .readers import Request
from .sheet import AT_ONCE, OPEN, WALL, Codes, Sheet
from .text.lines import Lines

_HEADER_LINES = 4
_HEADER = re.compile(r"type \w+ (?=.*height (\d{1,9}) )(?=.*width (\d{1,9}) )(?:\w+ \d+ ){2}map")
# S is swamp and G is ground here, not ends. Water cannot be entered from land.
_TERRAIN = bytes.maketrans(b".GS@OTW", bytes([OPEN] * 3 + [WALL] * 4))


def map_header(lines: Lines) -> re.Match[str] | None:
    words = (word for _, text in lines.head[:_HEADER_LINES] for word in text[:99].lower().split())
    return _HEADER.fullmatch(" ".join(words))


def read_map(lines: Lines, request: Request) -> Sheet:
    header, name, rows = map_header(lines), request.name, islice(lines, _HEADER_LINES, None)
    assert header
    height, width = map(int, header.groups())

    def pieces() -> Iterator[Codes]:
        count = 0
        while some := list(islice(rows, max(1, AT_ONCE // (width or 1)))):
            for number, text in some:
                if len(text.strip()) != width:
                    raise Unclear(name, number, f"it is not {width} tiles wide, as the header says")
            data = "".join(text.strip() for _, text in some).encode("ascii", "replace")
            yield np.frombuffer(data.translate(_TERRAIN), np.uint8).reshape(-1, width)
            count += len(some)
        if count != height:
            raise EllerError(f"{name} has {count} lines of tiles, but its header says {height}")

    form = "a Moving AI map, with no diagonal steps"
    return Sheet(form, pieces(), notes=[f"{width} by {height}"])
