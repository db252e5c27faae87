"""Mazes with one line for each row and one hex digit for each cell, alone or in a terminal log."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

import numpy as np

from eller.draw.digits import EAST, NORTH, SOUTH, WEST

from ..errors import Advice, EllerError, Unclear
from .cells import draw_cells
from .sheet import AT_ONCE, Piece, Sheet
from .text.lines import Line, Lines

_ROW = re.compile(r"[0-9a-fA-F]+")
_TOP_ROW = re.compile(r"[89a-fA-F]([0-9a-fA-F]*[2367abefABEF])?")  # with a wall at each side
_DRAWING = re.compile(r"\+--|-[.o:]-|##|──|_\|")
_SIDES = NORTH, EAST, SOUTH, WEST
_LINES_OF_ONE_ROW = 3
_VALUES = bytes.maketrans(b"0123456789abcdefABCDEF", bytes([*range(16), *range(10, 16)]))


def has_digits(head: list[Line]) -> bool:
    first_row = next((text for _, text in head if _ROW.fullmatch(text)), "")
    return bool(_TOP_ROW.fullmatch(first_row)) and not any(_DRAWING.search(t) for _, t in head)


def read_digits(lines: Lines, name: str, nth: int | None) -> Sheet:
    """Read the only run of rows in `lines`, or else the `nth`, counted from 1."""
    groups = groupby(lines, lambda line: bool(_ROW.fullmatch(line[1])))
    mazes = (rows for are_rows, rows in groups if are_rows)

    def pieces() -> Iterator[Piece]:
        for count, rows in enumerate(mazes, 1):
            if count == (nth or 1):
                yield from _tiles(rows, name)
                if nth is None and (more := sum(1 for _ in mazes)):
                    raise EllerError(f"{name} holds {1 + more} mazes", Advice.PICK_A_MAZE)
                return
        raise EllerError(f"{name} has no maze number {nth}: it holds {count}")

    return Sheet("hex digits", pieces())


def _tiles(rows: Iterator[Line], name: str) -> Iterator[Piece]:
    some, drawn = [next(rows)], 0
    width = len(some[0][1])
    while some:
        for number, text in some:
            if len(text) != width:
                raise Unclear(name, number, f"it has {len(text)} digits, and the first row {width}")
        data = "".join(text for _, text in some).encode().translate(_VALUES)
        cells = np.frombuffer(data, np.uint8).reshape(-1, width)
        tiles, differs = draw_cells(np.array([cells & side > 0 for side in _SIDES]))
        if differs.any():
            y, x = np.argwhere(differs)[0]
            raise Unclear(name, some[y][0], f"digit {x + 1} and its neighbour differ about a wall")
        numbers = [some[0][0], *(number for number, _ in some for _ in range(2))]
        yield Piece(numbers[drawn:], tiles[drawn:])
        # The last row is drawn again, so that the next one is checked against it.
        more = list(islice(rows, max(1, AT_ONCE // width)))
        some, drawn = more and [some[-1], *more], _LINES_OF_ONE_ROW
